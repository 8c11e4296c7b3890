"""What every results page has: a reader, a semester, a subject, and links that keep them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Any, cast
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from analysis import access
from analysis.access import Results, Scope, Viewer
from analysis.models import Semester
from analysis.reports.headings import TITLES
from analysis.stats.figures import Figures
from analysis.stats.rows import ClassResult, Named, names_at
from analysis.stats.sums import Level
from analysis.views.menu import Entry
from analysis.views.reading import scope_of, viewer_of

# The narrowest part of a scope is what its pages are about.
NARROWEST_FIRST = ("unit", "teacher", "course", "department", "course_type", "questionnaire")
FRONT_PAGES = {
    "unit": "class",
    "teacher": "teacher",
    "course": "course",
    "department": "department",
}


@dataclass(frozen=True)
class Dashboard:
    request: HttpRequest
    results: Results
    scope: Scope
    figures: Figures

    @property
    def viewer(self) -> Viewer:
        return self.results.viewer

    @cached_property
    def given(self) -> dict[str, Any]:
        given = self.scope.given()
        return {name: given[name] for name in NARROWEST_FIRST if name in given}

    @property
    def kind(self) -> str:
        return next(iter(self.given), "university")

    @property
    def is_personal(self) -> bool:
        return self.kind in ("unit", "teacher") or not (
            self.viewer.office or self.viewer.departments
        )

    @property
    def is_partial(self) -> bool:
        """Whether the subject may have classes that are not the reader's to see."""
        viewer, scope = self.viewer, self.scope
        own = scope.department in viewer.departments or (viewer.teacher or 0) == scope.teacher
        return not (viewer.office or own or scope.unit or not self.given)

    @cached_property
    def classes(self) -> list[ClassResult]:
        return self.results.classes(self.scope, outline=not self.is_personal)

    @cached_property
    def names(self) -> list[Named]:
        """The subject's, then those of whatever narrows it."""
        whole = _("全校") if self.viewer.office else _("我可以查看的全部结果")
        return [self._name(*part) for part in self.given.items()] or [Named("", whole)]

    def _name(self, level: str, key: Any) -> Named:
        if level == "unit":
            return Named(key, self.classes[0].name, self.classes[0].code)
        return names_at(cast(Level, level), [str(key)])[str(key)]

    @cached_property
    def department(self) -> Named | None:
        """The one to compare with: where most of the subject's students were."""
        if self.kind not in ("unit", "teacher", "course"):
            return None
        responses: dict[Named, int] = {}
        for result in self.classes:
            responses[result.department] = responses.get(result.department, 0) + result.responses
        return max(responses, key=responses.__getitem__)

    @cached_property
    def benchmark_scopes(self) -> dict[str, Scope]:
        scopes = {}
        if self.department:
            scopes[self.department.name] = Scope(department=int(self.department.key))
        if self.given or not self.viewer.office:
            scopes[_("全校")] = Scope()
        return scopes

    @cached_property
    def benchmarks(self) -> dict[str, Figures]:
        found = {name: self.results.benchmark(s) for name, s in self.benchmark_scopes.items()}
        return {name: figures for name, figures in found.items() if figures}

    def url(self, page: str, *args: Any, semester: Semester | None = None, **query: Any) -> str:
        path = reverse(page, args=[(semester or self.results.semester).name, *args])
        query = {**query, "as": self.request.GET.get("as")}
        query = {name: value for name, value in query.items() if value not in (None, "")}
        return f"{path}?{urlencode(query)}" if query else path

    def within(self, page: str, *args: Any, **query: Any) -> str:
        """Another page about the same subject, perhaps narrowed."""
        return self.url(page, *args, **{**self.given, **query})

    def front_page(self, semester: Semester | None = None) -> str:
        if self.kind not in FRONT_PAGES:
            page = "overview" if self.viewer.office and not self.given else "classes"
            return self.within(page, semester=semester)
        key = self.given[self.kind]
        return self.within(FRONT_PAGES[self.kind], key, semester=semester, **{self.kind: None})

    def tabs(self) -> list[Entry]:
        has_front = self.kind in FRONT_PAGES or (self.viewer.office and not self.given)
        lists = not self.is_personal and self.kind != "course"
        pages = [
            (has_front, pgettext("tab", "概览"), self.front_page()),
            (lists, pgettext("tab", "教师"), self.within("teachers")),
            (lists, pgettext("tab", "课程"), self.within("courses")),
            (self.kind != "unit", pgettext("tab", "教学班"), self.within("classes")),
            (
                self.kind != "unit" and self.figures.classes > 1,
                pgettext("tab", "热力图"),
                self.within("heat-map"),
            ),
            (True, pgettext("tab", "指标"), self.within("indicators")),
            (True, pgettext("tab", "评分"), self.within("ratings")),
            (True, pgettext("tab", "评语"), self.within("comments")),
        ]
        here = self.request.path
        tabs = [(label, url, url.partition("?")[0]) for shown, label, url in pages if shown]
        current = max((path for *_, path in tabs if here.startswith(path)), key=len, default="")
        return [Entry(label, url, path == current) for label, url, path in tabs]

    def semesters(self) -> list[Entry]:
        if self.viewer.preview:
            return []
        return [
            Entry(semester.name, self.front_page(semester), semester == self.results.semester)
            for semester in access.semesters(self.viewer, self.scope)
        ]

    def _reports(self) -> list[Entry]:
        if self.viewer.office and not self.given:
            everything = Entry(_("全部报告和文件"), self.url("reports"))
            return [Entry(_("全校报告（PDF）"), self.url("report-university")), everything]
        key = self.given.get(self.kind)
        if self.kind == "department" and not self.is_personal:
            return [Entry(_("学院报告（PDF）"), self.url("report-department", key))]
        if self.kind == "teacher":
            one = self.url("report-teacher", key)
            several = self.url("report-teacher", key, since="all")
            return [Entry(_("本学期报告（PDF）"), one), Entry(_("历学期报告（PDF）"), several)]
        return []

    def render(self, template: str, tables: Iterable[str], **context: Any) -> HttpResponse:
        """`tables` are those on the page that can be downloaded, with the page's `filters`."""
        filters = context.get("filters", {})
        files = [
            Entry(f"{TITLES[by]} ({name})", self.within("download", by, form, **filters))
            for by in tables
            for form, name in (("xlsx", "Excel"), ("csv", "CSV"))
        ]
        shared = {
            "downloads": [*self._reports(), *files],
            "board": self,
            "figures": self.figures,
            "viewer": self.viewer,
            "section": _section(self.viewer, self.scope),
        }
        return render(self.request, f"results/{template}.html", shared | context)


def _section(viewer: Viewer, scope: Scope) -> str:
    if viewer.office or viewer.by_office:
        return "office-home"
    own = scope.teacher and scope.teacher == viewer.teacher
    return "teacher-home" if own or not viewer.departments else "dean-home"


def dashboard(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """What the reader may not see is not found, just as what does not exist."""

    @wraps(view)
    @require_safe
    def opened(request: HttpRequest, name: str, **path: Any) -> HttpResponse:
        viewer = viewer_of(request)
        subject = {part: path.pop(part) for part in FRONT_PAGES if part in path}
        scope = replace(scope_of(request), **subject)
        results = access.results(viewer, get_object_or_404(Semester, name=name))
        if results and (figures := results.total(scope)):
            return view(Dashboard(request, results, scope, figures), **path)
        own = [Scope(teacher=viewer.teacher)] if viewer.teacher else []
        if scope in [*own, *(Scope(department=key) for key in viewer.departments)]:
            return nothing_yet(request, viewer, _section(viewer, scope))
        raise Http404

    return opened


def nothing_yet(request: HttpRequest, viewer: Viewer, section: str) -> HttpResponse:
    return render(request, "results/nothing.html", {"viewer": viewer, "section": section})
