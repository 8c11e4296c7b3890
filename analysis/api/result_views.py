"""Results at each level. All of them come through analysis.access."""

from dataclasses import fields
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from analysis import access
from analysis.api import queries, shapes
from analysis.api.base import SEMESTER, Endpoint, Input, described, nothing_found
from analysis.importing.staff import staff_key
from analysis.insights.attention import attention
from analysis.insights.ranks import rank_teachers
from analysis.insights.themes import digest
from analysis.models import Teacher, digest_of
from analysis.reports.exports import COMMENT_FILTERS
from analysis.stats.sums import Level


class Reading(Endpoint):
    def viewer(self) -> access.Viewer:
        return access.viewer_for(self.user, office="role" not in self.query)

    def scope(self) -> access.Scope:
        given = {field.name: self.query.get(field.name) for field in fields(access.Scope)}
        if number := self.query.get("staff_number"):
            if given["teacher"]:
                raise ValidationError({"staff_number": [_("不能与 teacher 同时使用。")]})
            teacher = Teacher.objects.filter(key=staff_key(number)).first()
            # No teacher has id 0, so an unknown number looks like someone else's.
            given["teacher"] = (teacher.merged_into_id or teacher.pk) if teacher else 0
        return access.Scope(**given)

    def read(self, query: type[Input]) -> tuple[access.Results, access.Scope]:
        self.read_query(query)
        results = access.results(self.viewer(), self.semester())
        if results is None:
            raise nothing_found()
        return results, self.scope()

    def read_as_manager(self) -> tuple[access.Results, access.Scope]:
        results, scope = self.read(queries.ListQuery)
        if not (results.viewer.office or results.viewer.departments):
            raise PermissionDenied(_("只有院长和管理员可以查看。"))
        return results, scope


def listing(name: str, summary: Any, shape: type[shapes.Shape], query: type[Input]) -> Any:
    return described(f"results_{name}", summary, shape(many=True), SEMESTER, query)


class Semesters(Reading):
    @described(
        "results_semesters", _("有结果的学期"), shapes.Semester(many=True), queries.SemesterQuery
    )
    def get(self, request: Request) -> Response:
        self.read_query(queries.SemesterQuery)
        return self.page_of(access.semesters(self.viewer()), shapes.Semester)


class Summary(Reading):
    @described(
        "results_summary",
        _("汇总结果，与学院和全校对照"),
        shapes.Summary,
        SEMESTER,
        queries.ScopeQuery,
    )
    def get(self, request: Request, semester: str) -> Response:
        results, scope = self.read(queries.ScopeQuery)
        if (figures := results.total(scope)) is None:
            raise nothing_found()
        department = access.Scope(department=scope.department)
        summary = {
            "semester": semester,
            "release": results.edition.number,
            "figures": figures,
            "department": scope.department and results.benchmark(department),
            "university": results.benchmark(),
        }
        return Response(shapes.Summary(summary).data)


class Trend(Reading):
    @described("results_trend", _("历学期的结果"), shapes.Term(many=True), queries.ListQuery)
    def get(self, request: Request) -> Response:
        self.read_query(queries.ListQuery)
        trend = access.trend(self.viewer(), self.scope())
        terms = [{"semester": semester, "figures": figures} for semester, figures in trend]
        return self.page_of(terms, shapes.Term)


class Classes(Reading):
    @listing("classes", _("各教学班"), shapes.ClassResult, queries.ListQuery)
    def get(self, request: Request, semester: str) -> Response:
        results, scope = self.read(queries.ListQuery)
        return self.page_of(results.classes(scope), shapes.ClassResult)


def groups(level: Level, summary: Any, shape: type[shapes.Shape]) -> type[Reading]:
    class Groups(Reading):
        @listing(f"{level}s", summary, shape, queries.ListQuery)
        def get(self, request: Request, semester: str) -> Response:
            results, scope = self.read(queries.ListQuery)
            return self.page_of(results.groups(level, scope), shape)

    return Groups


Teachers = groups("teacher", _("各教师"), shapes.TeacherResult)
Courses = groups("course", _("各课程"), shapes.CourseResult)
Departments = groups("department", _("各学院"), shapes.DepartmentResult)
CourseTypes = groups("course_type", _("各课程类型"), shapes.CourseTypeResult)


class Comments(Reading):
    @listing("comments", _("评语，不含暂缓显示的"), shapes.Comment, queries.CommentQuery)
    def get(self, request: Request, semester: str) -> Response:
        results, scope = self.read(queries.CommentQuery)
        filters = {name: self.query.get(name, "") for name in COMMENT_FILTERS}
        return self.page_of(results.comments(scope, **filters), shapes.Comment)


class Themes(Reading):
    @described("results_themes", _("主题及学生原话"), shapes.Themes, SEMESTER, queries.ThemeQuery)
    def get(self, request: Request, semester: str) -> Response:
        results, scope = self.read(queries.ThemeQuery)
        if (figures := results.total(scope)) is None:
            raise nothing_found()
        return Response(shapes.Themes(digest(results, scope, figures, self.query["most"])).data)


_recent = LocMemCache("api-attention", {"TIMEOUT": 300, "OPTIONS": {"MAX_ENTRIES": 50}})


def _attention(results: access.Results, scope: access.Scope) -> Any:
    """It reads every class of four semesters, which is too much to do again for each page."""
    editions = [term.edition for term in (results, *results.earlier(scope))]
    versions = [(edition.pk, edition.revision, edition.changed_at) for edition in editions]
    key = digest_of(repr([results.viewer, scope, get_language(), versions]))
    return _recent.get_or_set(key, lambda: attention(results, scope))


class Attention(Reading):
    @listing("attention", _("需要关注的教学班"), shapes.Concern, queries.ListQuery)
    def get(self, request: Request, semester: str) -> Response:
        return self.page_of(_attention(*self.read_as_manager()).listed, shapes.Concern)


class FollowUp(Reading):
    @listing("follow_up", _("上学期关注名单的后续"), shapes.Outcome, queries.ListQuery)
    def get(self, request: Request, semester: str) -> Response:
        return self.page_of(_attention(*self.read_as_manager()).followed, shapes.Outcome)


class Ranks(Reading):
    @listing("ranks", _("教师在同一问卷内的排名"), shapes.Rank, queries.ListQuery)
    def get(self, request: Request, semester: str) -> Response:
        return self.page_of(rank_teachers(*self.read_as_manager()), shapes.Rank)
