"""Who sees what. Pages, the API and reports get figures and comments from here alone.

The office reads the draft, less the classes that they teach. Teachers and deans read the published
release, which has only whole shown units. Asking for more gives nothing, never an error.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from analysis.models import Comment, Edition, Semester, Summary, Teacher, Unit, User
from analysis.publication import releases
from analysis.publication.plan import Change, make_plan
from analysis.stats.figures import Figures
from analysis.stats.rows import UNIT_COLUMNS, ClassResult, Comments, Group, class_results, names_at
from analysis.stats.scores import RatedItem
from analysis.stats.sums import BENCHMARKS, Level, keys_at
from analysis.stats.tally import Tally, add, load, score_of


@dataclass(frozen=True, slots=True)
class Viewer:
    office: bool = False
    teacher: int | None = None
    departments: frozenset[int] = frozenset()
    # Set when the office looks through someone else's eyes; with `preview`, at the next release.
    by_office: bool = False
    preview: bool = False
    # The teacher whose classes are taken out of all that is unpublished, sums included.
    recused: int | None = None
    # Held comments and unmasked text. In the browser those come only by the audited review pages.
    unrestricted: bool = False


# Whoever runs a command can read the database anyway.
COMMAND_LINE = Viewer(office=True, unrestricted=True)


@dataclass(frozen=True, slots=True)
class Scope:
    """Narrows what a viewer may see, by id, or by a ClassResult's key for `unit`."""

    teacher: int | None = None
    course: int | None = None
    course_type: str | None = None
    department: int | None = None
    questionnaire: int | None = None
    unit: str | None = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


EVERYTHING = Scope()


def is_administrator(user: User | AnonymousUser) -> bool:
    return (
        isinstance(user, User) and user.is_active and (user.is_administrator or user.is_superuser)
    )


def own_teacher(user: User) -> int | None:
    """The teacher whose classes are the user's own, and which they may not review or correct."""
    return _survivor(user.teacher) if user.teacher else None


def viewer_for(user: User | AnonymousUser, *, office: bool = True) -> Viewer:
    """An administrator gets the office's view, or with office=False their other roles' view."""
    if not isinstance(user, User) or not user.is_active:
        return Viewer()
    if office and is_administrator(user):
        return Viewer(office=True, recused=own_teacher(user))
    departments = frozenset(user.departments.values_list("pk", flat=True))
    return Viewer(teacher=own_teacher(user), departments=departments)


def as_teacher(office: Viewer, teacher: Teacher, *, preview: bool = False) -> Viewer:
    return _through(office, preview, teacher=_survivor(teacher))


def as_dean(office: Viewer, department_ids: Iterable[int], *, preview: bool = False) -> Viewer:
    return _through(office, preview, departments=frozenset(department_ids))


def _through(office: Viewer, preview: bool, **role: Any) -> Viewer:
    if not office.office:
        raise PermissionDenied
    if preview:
        return Viewer(by_office=True, preview=True, recused=office.recused, **role)
    # A release includes the officer's own classes, on which they may learn no more than a teacher.
    return Viewer(by_office=not office.recused, **role)


def _survivor(teacher: Teacher) -> int:
    return teacher.merged_into_id or teacher.pk


def _with_aliases(teacher: int) -> QuerySet[Teacher]:
    return Teacher.objects.filter(Q(pk=teacher) | Q(merged_into=teacher))


def _taught_by(teacher: int) -> Q:
    taught = Unit.teachers.through.objects.filter(teacher__in=_with_aliases(teacher))
    return Q(pk__in=taught.values("unit_id"))


def _editions(viewer: Viewer) -> QuerySet[Edition]:
    if not (viewer.office or viewer.teacher or viewer.departments):
        return Edition.objects.none()
    state = Edition.State.DRAFT if viewer.office else Edition.State.PUBLISHED
    return Edition.objects.filter(state=state).select_related("semester")


def _units(viewer: Viewer, editions: Sequence[Edition], scope: Scope) -> QuerySet[Unit]:
    units = Unit.objects.filter(placements__edition__in=editions)
    if not viewer.office:
        own = _taught_by(viewer.teacher) if viewer.teacher else Q(pk__in=[])
        units = units.filter(own | Q(department__in=viewer.departments))
    if viewer.recused:
        units = units.exclude(_taught_by(viewer.recused))
    given = scope.given()
    if any(not _is_storable(value) for value in given.values()):
        return units.none()
    if "teacher" in given:
        units = units.filter(_taught_by(given.pop("teacher")))
    if "unit" in given:
        given["key"] = given.pop("unit")
    return units.filter(**given)


def _is_storable(value: int | str) -> bool:
    """A value from a URL that the database would refuse matches nothing."""
    return "\0" not in value if isinstance(value, str) else abs(value) < 2**63


def _recused_units(viewer: Viewer, editions: Sequence[Edition]) -> list[Any]:
    if not viewer.recused:
        return []
    own = Unit.objects.filter(_taught_by(viewer.recused), placements__edition__in=editions)
    return list(own.values_list(*UNIT_COLUMNS, "placements__edition", named=True))


def _stored_sums(
    viewer: Viewer, editions: Sequence[Edition], level: Level, key: str
) -> dict[int, Tally]:
    stored = Summary.objects.filter(edition__in=editions, level=level, key=key)
    sums = {edition: load(tally) for edition, tally in stored.values_list("edition", "tally")}
    for unit in _recused_units(viewer, editions):
        if key in keys_at(level, unit) and unit.placements__edition in sums:
            add(sums[unit.placements__edition], load(unit.tally), -1)
    return {edition: tally for edition, tally in sums.items() if tally["responses"]}


def _as_group(scope: Scope) -> tuple[Any, str] | None:
    """The level and key of the stored sum that covers just this scope, if there could be one."""
    given = scope.given()
    if len(given) > 1 or scope.unit is not None or not all(map(_is_storable, given.values())):
        return None
    return next(((level, str(key)) for level, key in given.items()), ("university", ""))


def _totals(viewer: Viewer, editions: Sequence[Edition], scope: Scope) -> dict[int, Tally]:
    group = _as_group(scope)
    if group and (viewer.office or scope.department in viewer.departments):
        return _stored_sums(viewer, editions, *group)
    sums: dict[int, Tally] = defaultdict(dict)
    for edition, tally in _units(viewer, editions, scope).values_list(
        "placements__edition", "tally"
    ):
        add(sums[edition], load(tally))
    return dict(sums)


def _benchmarks(viewer: Viewer, editions: Sequence[Edition], scope: Scope) -> dict[int, Tally]:
    group = _as_group(scope)
    if group is None or group[0] not in BENCHMARKS:
        return {}
    if not viewer.office and scope != EVERYTHING and not _units(viewer, editions, scope).exists():
        return {}
    # Themes are other people's words, so a benchmark has none.
    return {
        edition: {key: count for key, count in tally.items() if not key.startswith("theme")}
        for edition, tally in _stored_sums(viewer, editions, *group).items()
    }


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
        return self._figures(_totals(self.viewer, [self.edition], scope))

    def benchmark(self, scope: Scope = EVERYTHING) -> Figures | None:
        """The whole university, or a whole department or questionnaire the viewer is part of."""
        return self._figures(_benchmarks(self.viewer, [self.edition], scope))

    def _figures(self, sums: dict[int, Tally]) -> Figures | None:
        return Figures(sums[self.edition.pk], self.items) if self.edition.pk in sums else None

    def classes(self, scope: Scope = EVERYTHING) -> list[ClassResult]:
        return class_results(self._unit_rows(scope), self.items)

    def _unit_rows(self, scope: Scope) -> list[Any]:
        units = _units(self.viewer, [self.edition], scope)
        return list(units.values_list(*UNIT_COLUMNS, named=True))

    def groups(self, level: Level, scope: Scope = EVERYTHING) -> list[Group]:
        """The classes in the scope, added up by teacher, course and so on."""
        stored: dict[str, tuple[int, float | None, Tally | str]] = {}
        if self.viewer.office and scope == EVERYTHING:
            rows = self.edition.summaries.filter(level=level)
            for key, responses, score, text in rows.values_list(
                "key", "responses", "score", "tally"
            ):
                stored[key] = responses, score, text
            units, sign = _recused_units(self.viewer, [self.edition]), -1
        else:
            units, sign = self._unit_rows(scope), 1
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
        status: str = "",
    ) -> Comments:
        """In a random, stable order. A filter on the verdict gives the comments behind a figure."""
        viewer = self.viewer
        found = Comment.objects.filter(unit__in=_units(viewer, [self.edition], scope))
        if not viewer.unrestricted:
            found = found.exclude(status=Comment.Status.HELD)
        if not _is_storable(search + sentiment + indicator + polarity + theme + status):
            found = found.none()
        if sentiment or indicator or polarity or theme:
            status = status or Comment.Status.COUNTED
            found = found.filter(_tagged(indicator, polarity, theme))
        exact = {"status": status, "sentiment": sentiment}
        found = found.filter(**{name: value for name, value in exact.items() if value})
        for word in search.split()[:10]:
            found = found.filter(text__icontains=word[:200])
        # Within a unit, ids follow the random order; so the whole university needs no sorting.
        whole = viewer.office and scope == EVERYTHING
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


def semesters(viewer: Viewer) -> list[Semester]:
    """Those with results for the viewer's role, newest first."""
    return [edition.semester for edition in _editions(viewer).order_by("-semester__name")]


def results(viewer: Viewer, semester: Semester) -> Results | None:
    if viewer.preview:
        try:
            return Results(viewer, releases.preview(semester))
        except releases.PublicationError:
            return None
    edition = _editions(viewer).filter(semester=semester).first()
    return Results(viewer, edition) if edition else None


def trend(
    viewer: Viewer, scope: Scope = EVERYTHING, *, benchmark: bool = False
) -> list[tuple[Semester, Figures]]:
    """Each semester's total, or benchmark, oldest first. A preview's trend has only releases."""
    editions = list(_editions(viewer).order_by("semester__name"))
    sums = (_benchmarks if benchmark else _totals)(viewer, editions, scope)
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
    own = set(_with_aliases(office.recused).values_list("pk", flat=True) if office.recused else ())
    changes = [c for c in make_plan(draft).changes if own.isdisjoint(c.unit.teacher_ids)]
    return changes, releases.basis_of(draft)
