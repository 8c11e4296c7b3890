"""Importing files and following their analysis. For administrators."""

from dataclasses import asdict
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import SAFE_METHODS, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from analysis import access
from analysis.api.base import (
    SEMESTER,
    Endpoint,
    Input,
    PageQuery,
    checked,
    described,
    nothing_found,
)
from analysis.api.errors import TooLarge
from analysis.api.shapes import Shape
from analysis.importing import limits, uploads
from analysis.importing.problems import Refused
from analysis.models import Run, State, Token, Upload, audit
from analysis.pipeline import runs

MOST_FILES = 100


class Office(BasePermission):
    message = _("只有管理员可以使用；导入和开始分析还需要允许导入的令牌。")

    def has_permission(self, request: Request, view: object) -> bool:
        read_only = isinstance(request.auth, Token) and not request.auth.may_import
        allowed = request.method in SAFE_METHODS or not read_only
        return allowed and access.is_administrator(request.user)


@extend_schema_field(OpenApiTypes.BINARY)
class FileField(s.FileField):
    pass


class Files(Input):
    files = s.ListField(child=FileField(), min_length=1, max_length=MOST_FILES)
    semester = s.CharField(
        default="", allow_blank=True, max_length=50, help_text=_("文件里没有学期时填写")
    )
    mode = s.ChoiceField(
        ["replace", "append"],
        default="",
        allow_blank=True,
        help_text=_("已导入过的教学班：替换，或追加"),
    )


class ImportState(Shape):
    id = s.IntegerField()
    state = s.ChoiceField(Upload.State.values, help_text=_("waiting 表示须由人在 page 上回答问题"))
    files = s.ListField(child=s.CharField())
    message = s.CharField()
    semesters = s.ListField(child=s.CharField())
    responses = s.IntegerField(allow_null=True)
    classes = s.IntegerField(allow_null=True)
    unchanged = s.BooleanField(help_text=_("文件里的答卷都已导入过"))
    notes = s.ListField(child=s.CharField())
    runs = s.ListField(child=s.IntegerField(), help_text=_("导入后开始的分析"))
    page = s.CharField()


class RunState(Shape):
    id = s.IntegerField()
    semester = s.CharField()
    state = s.ChoiceField(State.values)
    stage = s.CharField()
    done = s.IntegerField(help_text=_("已分析的不同评语数"))
    total = s.IntegerField()
    failed = s.IntegerField()
    errors = s.ListField(child=s.CharField())  # type: ignore[assignment]
    created_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)


class RunEntry(Shape):
    id = s.IntegerField()
    state = s.ChoiceField(State.values)
    created_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)


def _import_state(upload: Upload) -> Any:
    unknown = {"message": "", "semesters": [], "notes": [], "unchanged": False}
    own = {name: getattr(upload, name) for name in ("id", "state", "files", "runs")}
    page = reverse("import-upload", args=[upload.pk])
    return ImportState(unknown | upload.preview | own | {"page": page}).data


def _run_state(run: Run) -> Any:
    progress = asdict(runs.progress(run))
    own = {name: getattr(run, name) for name in ("id", "semester", "created_at", "finished_at")}
    return RunState(progress | own).data


class OfficeEndpoint(Endpoint):
    permission_classes = [IsAuthenticated, Office]
    post_rate = "import"


class Imports(OfficeEndpoint):
    parser_classes = [MultiPartParser]

    @described(
        "imports_create",
        _("导入文件，随后自动分析"),
        ImportState,
        status=202,
        request=Files,
        refusals=(413, 415),
    )
    def post(self, request: Request) -> Response:
        try:
            limits.check_bytes(int(request.META.get("CONTENT_LENGTH") or 0))
        except Refused as error:
            raise TooLarge(str(error)) from None
        try:
            upload = uploads.receive(user=self.user, **checked(Files, request.data))
        except Refused as error:
            raise ValidationError({"semester": [str(error)]}) from None
        location = reverse("api-import", args=[upload.pk])
        return Response(_import_state(upload), 202, headers={"Location": location})


class OneImport(OfficeEndpoint):
    @described("imports_read", _("导入的状态"), ImportState)
    def get(self, request: Request, id: int) -> Response:
        if (upload := Upload.objects.filter(pk=id).first()) is None:
            raise nothing_found()
        return Response(_import_state(upload))


class Runs(OfficeEndpoint):
    @described("runs_list", _("历次分析，最近的在前"), RunEntry(many=True), SEMESTER, PageQuery)
    def get(self, request: Request, semester: str) -> Response:
        self.read_query(PageQuery)
        return self.page_of(self.semester().runs.all(), RunEntry)

    @described("runs_start", _("分析尚未分析的评语"), RunState, SEMESTER, status=202, request=None)
    def post(self, request: Request, semester: str) -> Response:
        run = runs.start_run(self.semester(), self.user)
        audit(self.user, "start_analysis", semester)
        location = reverse("api-run", args=[run.pk])
        return Response(_run_state(run), 202, headers={"Location": location})


class OneRun(OfficeEndpoint):
    @described("runs_read", _("分析的进度"), RunState)
    def get(self, request: Request, id: int) -> Response:
        if (run := Run.objects.filter(pk=id).first()) is None:
            raise nothing_found()
        return Response(_run_state(run))
