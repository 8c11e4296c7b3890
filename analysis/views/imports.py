"""The office's import page: uploading, the history, the template, and mending teachers."""

import io

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analysis import access
from analysis.importing import limits, uploads
from analysis.importing.problems import Refused
from analysis.importing.teachers import find_teacher, merge_teachers, rename_teacher
from analysis.importing.template import write_template
from analysis.importing.undoing import undo
from analysis.models import Import, Teacher, Upload, User, shown_name
from analysis.views.accounts import for_administrators


def _typed(request: HttpRequest, name: str) -> str:
    given = request.POST if request.method == "POST" else request.GET
    return given.get(name, "").replace("\0", "").strip()[:200]


@for_administrators
def overview(request: HttpRequest, user: User) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            if not (files := request.FILES.getlist("files")):
                raise Refused(_("请选择要导入的文件。"))
            upload = uploads.receive(files, user, _typed(request, "semester"), unattended=False)
            return redirect("import-upload", upload.pk)
        except Refused as refusal:
            error = str(refusal)
    history = Import.objects.select_related("created_by").order_by("-pk")
    unfinished = Upload.objects.filter(state__in=[Upload.State.WAITING, *uploads.BUSY])
    context = {
        "error": error,
        "semester": _typed(request, "semester"),
        "page": Paginator(history, 20).get_page(request.GET.get("page")),
        "unfinished": unfinished.defer("preview").order_by("-pk")[:20],
        "max_bytes": limits.MAX_BYTES,
        "max_megabytes": limits.MAX_BYTES // limits.MB,
        "max_rows": f"{limits.MAX_ROWS:,}",
    }
    return render(request, "imports/overview.html", context, status=400 if error else 200)


@require_POST
@for_administrators
def undo_import(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    try:
        undo(get_object_or_404(Import, pk=pk), user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        text = _("已撤销第 %(number)d 次导入。已发布的结果不变。")
        messages.success(request, text % {"number": pk})
    return redirect("imports")


@for_administrators
def template(request: HttpRequest, user: User) -> FileResponse:
    file = io.BytesIO()
    write_template(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=_("评教导入模板") + ".xlsx")


@for_administrators
def teachers(request: HttpRequest, user: User) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            _change_teacher(request, user)
            messages.success(request, _("已修改，汇总结果已更新。"))
            return redirect("import-teachers")
        except Refused as refusal:
            error = str(refusal)
    current = Teacher.objects.filter(merged_into=None)
    if search := _typed(request, "search"):
        found = current.filter(Q(name__icontains=search) | Q(number__icontains=search))
    else:
        namesakes = current.values("name").annotate(count=Count("pk")).filter(count__gt=1)
        found = current.filter(name__in=namesakes.values("name"))
    listed = found.order_by("name", "key").prefetch_related("aliases")
    page = Paginator(listed, 30).get_page(request.GET.get("page"))
    departments: dict[int, list[str]] = {teacher.pk: [] for teacher in page}
    taught = Teacher.objects.filter(pk__in=departments, classes__isnull=False)
    for pk, name in taught.values_list("pk", "classes__department__name").distinct():
        departments[pk].append(shown_name(name))
    context = {
        "error": error,
        "search": search,
        "page": page,
        "rows": [(teacher, sorted(departments[teacher.pk])) for teacher in page],
        "typed": {name: _typed(request, name) for name in ("teacher", "name", "duplicate", "kept")},
    }
    return render(request, "imports/teachers.html", context, status=400 if error else 200)


def _change_teacher(request: HttpRequest, user: User) -> None:
    if "duplicate" not in request.POST:
        rename_teacher(find_teacher(_typed(request, "teacher")), _typed(request, "name"), user)
        return
    pair = [find_teacher(_typed(request, name)) for name in ("duplicate", "kept")]
    # It would move classes into, or out of, what they may not see as the office.
    if access.own_teacher(user) in [teacher.pk for teacher in pair]:
        raise Refused(_("不能合并自己的教师记录。请另一位管理员操作。"))
    merge_teachers(pair[0], pair[1], user)
