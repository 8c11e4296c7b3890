"""What the endpoints share: checked input, pages, and their entry in the schema."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response

from analysis.models import Semester, User

LARGEST_PAGE = 200
SEMESTER = OpenApiParameter(
    "semester",
    location="path",
    pattern=r"^[0-9]{4}-[0-9]{4}-[1-3]$",
    description=gettext_lazy("学期，如 2025-2026-1"),
)


class Input(serializers.Serializer[Any]):
    """A misspelt filter is refused: ignoring it would give figures of the wrong group."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := sorted(set(data) - set(self.fields))):
            names = [name.encode(errors="replace").decode()[:50] for name in unknown[:10]]
            raise serializers.ValidationError({name: [_("没有这个参数。")] for name in names})
        return super().to_internal_value(data)


class PageQuery(Input):
    page = serializers.IntegerField(min_value=1, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=LARGEST_PAGE, default=50)


class Paging(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    invalid_page_message = gettext_lazy("没有这一页。")  # type: ignore[assignment]

    def get_page_size(self, request: Any) -> int:
        return request.parser_context["view"].query["page_size"]


class Refusal(serializers.Serializer[Any]):
    detail = serializers.CharField()
    errors = serializers.DictField(required=False, help_text=gettext_lazy("每个参数的错误"))  # type: ignore[assignment]


class Endpoint(GenericAPIView[Any]):
    pagination_class = Paging
    query: dict[str, Any]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def read_query(self, kind: type[Input]) -> None:
        self.query = checked(kind, self.request.query_params.dict())

    def semester(self) -> Semester:
        semester = Semester.objects.filter(name=self.kwargs["semester"]).first()
        if semester is None:
            raise nothing_found()
        return semester

    def page_of(self, rows: Any, shape: type[serializers.Serializer[Any]]) -> Response:
        return self.get_paginated_response(shape(self.paginate_queryset(rows), many=True).data)


def checked(kind: type[Input], data: Any) -> dict[str, Any]:
    form = kind(data=data)
    form.is_valid(raise_exception=True)
    return form.validated_data


def nothing_found() -> NotFound:
    """The same for what does not exist and what is someone else's."""
    return NotFound(_("没有找到结果，或者您无权查看。"))


def described(
    name: str,
    summary: Any,
    answer: Any,
    *parameters: Any,
    status: int = 200,
    refusals: tuple[int, ...] = (),
    **more: Any,
) -> Callable[..., Any]:
    """`name` is the operation's id, and begins with its tag."""
    refused = dict.fromkeys(sorted((400, 401, 403, 404, 429, *refusals)), Refusal)
    return extend_schema(
        operation_id=name,
        tags=[name.partition("_")[0]],
        summary=summary,
        parameters=list(parameters),
        responses={status: answer, **refused},
        **more,
    )
