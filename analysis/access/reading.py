"""A semester's figures and comments, as one viewer sees them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from analysis.access.queries import (
    benchmarks,
    editions_for,
    editions_with,
    is_storable,
    questionnaire_sums,
    recused_units,
    totals,
    units_for,
    with_aliases,
)
from analysis.access.viewers import EVERYTHING, Scope, Viewer
from analysis.models import Comment, Edition, Semester, Unit
from analysis.publication import releases
from analysis.publication.plan import Change, make_plan
from analysis.stats.figures import Figures
from analysis.stats.rows import (
    UNIT_COLUMNS,
    ClassResult,
    Comments,
    Group,
    UnitRow,
    class_results,
    names_at,
)
from analysis.stats.scores import RatedItem
from analysis.stats.sums import Level, keys_at
from analysis.stats.tally import Tally, add, load, score_of


@dataclass(frozen=True)
class Results:
    """One semester as one viewer sees it. Each method takes a fixed number of queries."""

    viewer: Viewer
    edition: Edition

    @property
    def semester(self) -> Semester:
        return self.edition.semester

    @cached_property
    def items(self) -> dict[int, RatedItem]:
        return {item["id"]: RatedItem(**item) for item in self.edition.items}

    def total(self, scope: Scope = EVERYTHING) -> Figures | None:
        """The sum of all that the viewer may read in the scope."""
        return self._figures(totals(self.viewer, [self.edition], scope))

    def benchmark(self, scope: Scope = EVERYTHING) -> Figures | None:
        """The whole university, or a whole department or questionnaire the viewer is part of."""
        return self._figures(benchmarks(self.viewer, [self.edition], scope))

    def _figures(self, sums: dict[int, Tally]) -> Figures | None:
        return Figures(sums[self.edition.pk], self.items) if self.edition.pk in sums else None

    def norms(self) -> dict[int, Figures]:
        """Each questionnaire's benchmark. A dean's have theme counts, to judge by and not show."""
        sums = questionnaire_sums(self.viewer, self.edition)
        return {key: Figures(tally, self.items) for key, tally in sums.items()}

    def earlier(self, scope: Scope = EVERYTHING) -> list["Results"]:
        """The semesters before this one with results in the scope, newest first."""
        before = editions_with(self.viewer, scope).filter(semester__name__lt=self.semester.name)
        return [Results(self.viewer, edition) for edition in before.order_by("-semester__name")]

    def trend(
        self, scope: Scope = EVERYTHING, *, benchmark: bool = False
    ) -> list[tuple[Semester, Figures]]:
        """Each semester's total, or benchmark, oldest first and ending with this one."""
        before = editions_for(self.viewer).filter(semester__name__lt=self.semester.name)
        editions = [*before.order_by("semester__name"), self.edition]
        return _trend(self.viewer, editions, scope, benchmark)

    def classes(self, scope: Scope = EVERYTHING, *, outline: bool = False) -> list[ClassResult]:
        """With `outline`, which is much quicker, figures have only what stats.outlines keeps."""
        return class_results(self._unit_rows(scope, outline), self.items)

    def _unit_rows(self, scope: Scope, outline: bool, narrow: Q | None = None) -> list[UnitRow]:
        units = units_for(self.viewer, [self.edition], scope).filter(narrow or Q())
        columns = ["outline" if outline and name == "tally" else name for name in UNIT_COLUMNS]
        return list(map(UnitRow._make, units.values_list(*columns)))

    def some_classes(self, keys: Collection[str]) -> list[ClassResult]:
        """The outlines of the classes and pools with these keys."""
        return class_results(self._unit_rows(EVERYTHING, True, Q(key__in=keys)), self.items)

    def some_teachers(self, ids: Collection[int], scope: Scope = EVERYTHING) -> list[Group]:
        """The part of `groups("teacher", scope)` that one page of a long list needs."""
        taught = Unit.teachers.through.objects.filter(teacher__in=ids).values("unit_id")
        groups = self._grouped("teacher", {}, self._unit_rows(scope, False, Q(pk__in=taught)), 1)
        return [group for group in groups if int(group.key) in ids]

    def groups(self, level: Level, scope: Scope = EVERYTHING) -> list[Group]:
        """The classes in the scope, added up by teacher, course and so on."""
        if not (self.viewer.office and scope == EVERYTHING):
            return self._grouped(level, {}, self._unit_rows(scope, outline=False), 1)
        rows = self.edition.summaries.filter(level=level)
        stored = {row[0]: row[1:] for row in rows.values_list("key", "responses", "score", "tally")}
        return self._grouped(level, stored, recused_units(self.viewer, [self.edition]), -1)

    def _grouped(
        self, level: Level, stored: dict[str, Any], units: Sequence[Any], sign: int
    ) -> list[Group]:
        """Stored (responses, score, tally) by key, with the units added or taken away."""
        changed: dict[str, Tally] = {}
        for unit in units:
            for key in keys_at(level, unit):
                if key not in changed:
                    changed[key] = load(str(stored[key][2])) if key in stored else {}
                add(changed[key], load(unit.tally), sign)
        stored |= {key: (t["responses"], score_of(t), t) for key, t in changed.items()}
        names = names_at(level, stored)
        groups = [
            Group(*names[key], responses, score, Figures(tally, self.items))
            for key, (responses, score, tally) in stored.items()
            if responses > 0
        ]
        return sorted(groups, key=lambda group: (group.code, group.name, group.key))

    def comments(
        self,
        scope: Scope = EVERYTHING,
        *,
        search: str = "",
        sentiment: str = "",
        indicator: str = "",
        polarity: str = "",
        theme: str = "",
        emotion: str = "",
        status: str = "",
        any_theme: Collection[str] = (),
    ) -> Comments:
        """In a random, stable order. A filter on the verdict gives the comments behind a figure."""
        viewer = self.viewer
        found = Comment.objects.filter(unit__in=units_for(viewer, [self.edition], scope))
        if not viewer.unrestricted:
            found = found.exclude(status=Comment.Status.HELD)
        if not is_storable(search + sentiment + indicator + polarity + theme + emotion + status):
            found = found.none()
        if sentiment or indicator or polarity or theme or emotion or any_theme:
            status = status or Comment.Status.COUNTED
            themed = Q(*(_tagged("", "", key) for key in any_theme), _connector=Q.OR)
            found = found.filter(_tagged(indicator, polarity, theme), themed)
        exact = {"status": status, "sentiment": sentiment, "emotion": emotion}
        found = found.filter(**{name: value for name, value in exact.items() if value})
        for word in search.split()[:10]:
            found = found.filter(text__icontains=word[:200])
        # Within a unit, ids follow the random order; so the whole university needs no sorting.
        whole = viewer.office and scope.given().keys() <= {"course_type", "questionnaire"}
        return Comments(
            found.order_by(*(("unit_id", "pk") if whole else ("position",))),
            for_office=viewer.office or viewer.by_office,
            originals=viewer.unrestricted,
        )


def _tagged(indicator: str, polarity: str, theme: str) -> Q:
    if indicator and theme and not polarity:
        return Q(tags__regex=rf"\|{re.escape(indicator)}:[a-z]+:{re.escape(theme)}\|")
    parts = (indicator and f"|{indicator}", polarity, theme and f"{theme}|")
    tag = ":".join(parts).replace("::", ":")
    return Q(tags__contains=tag) if any(parts) else Q()


def semesters(viewer: Viewer, scope: Scope | None = None) -> list[Semester]:
    """Those with results for the viewer's role, or for the viewer in a scope, newest first."""
    editions = editions_for(viewer) if scope is None else editions_with(viewer, scope)
    return [edition.semester for edition in editions.order_by("-semester__name")]


def results(viewer: Viewer, semester: Semester) -> Results | None:
    if viewer.preview:
        try:
            return Results(viewer, releases.preview(semester))
        except releases.PublicationError:
            return None
    edition = editions_for(viewer).filter(semester=semester).first()
    return Results(viewer, edition) if edition else None


def trend(
    viewer: Viewer, scope: Scope = EVERYTHING, *, benchmark: bool = False
) -> list[tuple[Semester, Figures]]:
    """Each semester's total, or benchmark, oldest first. A preview's trend has only releases."""
    return _trend(viewer, list(editions_for(viewer).order_by("semester__name")), scope, benchmark)


def _trend(
    viewer: Viewer, editions: Sequence[Edition], scope: Scope, benchmark: bool
) -> list[tuple[Semester, Figures]]:
    sums = (benchmarks if benchmark else totals)(viewer, editions, scope)
    return [
        (edition.semester, Figures(sums[edition.pk], Results(viewer, edition).items))
        for edition in editions
        if edition.pk in sums
    ]


def difference(office: Viewer, semester: Semester) -> tuple[list[Change], str]:
    """How the next release would differ from the last, and the `basis` to publish just that."""
    if not office.office:
        raise PermissionDenied
    draft = releases.draft_of(semester)
    own = set(with_aliases(office.recused).values_list("pk", flat=True) if office.recused else ())
    changes = [c for c in make_plan(draft).changes if own.isdisjoint(c.unit.teacher_ids)]
    return changes, releases.basis_of(draft)
