"""The editions, units and sums that a viewer may read."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from analysis.access.viewers import EVERYTHING, Scope, Viewer
from analysis.models import Edition, Summary, Teacher, Unit
from analysis.stats.rows import UNIT_COLUMNS
from analysis.stats.sums import BENCHMARKS, Level, keys_at
from analysis.stats.tally import Tally, add, load


def with_aliases(teacher: int) -> QuerySet[Teacher]:
    return Teacher.objects.filter(Q(pk=teacher) | Q(merged_into=teacher))


def _taught_by(teacher: int) -> Q:
    taught = Unit.teachers.through.objects.filter(teacher__in=with_aliases(teacher))
    return Q(pk__in=taught.values("unit_id"))


def editions_for(viewer: Viewer) -> QuerySet[Edition]:
    if not (viewer.office or viewer.teacher or viewer.departments):
        return Edition.objects.none()
    state = Edition.State.DRAFT if viewer.office else Edition.State.PUBLISHED
    return Edition.objects.filter(state=state).select_related("semester")


def editions_with(viewer: Viewer, scope: Scope) -> QuerySet[Edition]:
    """Those in which the viewer has something to read in the scope."""
    placed = Unit.objects.filter(placements__edition=OuterRef("pk"))
    return editions_for(viewer).filter(Exists(_narrowed(placed, viewer, scope)))


def units_for(viewer: Viewer, editions: Sequence[Edition], scope: Scope) -> QuerySet[Unit]:
    return _narrowed(Unit.objects.filter(placements__edition__in=editions), viewer, scope)


def _narrowed(units: QuerySet[Unit], viewer: Viewer, scope: Scope) -> QuerySet[Unit]:
    if not viewer.office:
        own = _taught_by(viewer.teacher) if viewer.teacher else Q(pk__in=[])
        units = units.filter(own | Q(department__in=viewer.departments))
    if viewer.recused:
        units = units.exclude(_taught_by(viewer.recused))
    given = scope.given()
    if any(not is_storable(value) for value in given.values()):
        return units.none()
    if "teacher" in given:
        units = units.filter(_taught_by(given.pop("teacher")))
    if "unit" in given:
        given["key"] = given.pop("unit")
    return units.filter(**given)


def is_storable(value: int | str) -> bool:
    """A value from a URL that the database would refuse matches nothing."""
    return "\0" not in value if isinstance(value, str) else abs(value) < 2**63


def recused_units(viewer: Viewer, editions: Sequence[Edition]) -> list[Any]:
    if not viewer.recused:
        return []
    own = Unit.objects.filter(_taught_by(viewer.recused), placements__edition__in=editions)
    return list(own.values_list(*UNIT_COLUMNS, "placements__edition", named=True))


def _stored_sums(
    viewer: Viewer, editions: Sequence[Edition], level: Level, key: str
) -> dict[int, Tally]:
    stored = Summary.objects.filter(edition__in=editions, level=level, key=key)
    sums = {edition: load(tally) for edition, tally in stored.values_list("edition", "tally")}
    for unit in recused_units(viewer, editions):
        if key in keys_at(level, unit) and unit.placements__edition in sums:
            add(sums[unit.placements__edition], load(unit.tally), -1)
    return {edition: tally for edition, tally in sums.items() if tally["responses"]}


def _as_group(scope: Scope) -> tuple[Any, str] | None:
    """The level and key of the stored sum that covers just this scope, if there could be one."""
    given = scope.given()
    if len(given) > 1 or scope.unit is not None or not all(map(is_storable, given.values())):
        return None
    return next(((level, str(key)) for level, key in given.items()), ("university", ""))


def totals(viewer: Viewer, editions: Sequence[Edition], scope: Scope) -> dict[int, Tally]:
    group = _as_group(scope)
    if group and (viewer.office or scope.department in viewer.departments):
        return _stored_sums(viewer, editions, *group)
    sums: dict[int, Tally] = defaultdict(dict)
    units = units_for(viewer, editions, scope)
    if scope == EVERYTHING and viewer.departments:
        for department in viewer.departments:
            for edition, whole in _stored_sums(
                viewer, editions, "department", str(department)
            ).items():
                add(sums[edition], whole)
        units = units.exclude(department__in=viewer.departments)
    for edition, tally in units.values_list("placements__edition", "tally"):
        add(sums[edition], load(tally))
    return dict(sums)


def benchmarks(viewer: Viewer, editions: Sequence[Edition], scope: Scope) -> dict[int, Tally]:
    group = _as_group(scope)
    if group is None or group[0] not in BENCHMARKS:
        return {}
    if (
        not viewer.office
        and scope != EVERYTHING
        and not units_for(viewer, editions, scope).exists()
    ):
        return {}
    sums = _stored_sums(viewer, editions, *group)
    return {edition: _without_themes(tally) for edition, tally in sums.items()}


def questionnaire_sums(viewer: Viewer, edition: Edition) -> dict[int, Tally]:
    stored = edition.summaries.filter(level="questionnaire").values_list("key", "tally")
    sums = {int(key): load(tally) for key, tally in stored}
    for unit in recused_units(viewer, [edition]):
        add(sums[unit.questionnaire_id], load(unit.tally), -1)
    if not viewer.office:
        used = set(units_for(viewer, [edition], EVERYTHING).values_list("questionnaire", flat=True))
        sums = {key: tally for key, tally in sums.items() if key in used}
    if viewer.office or viewer.departments:
        return sums
    return {key: _without_themes(tally) for key, tally in sums.items()}


def _without_themes(tally: Tally) -> Tally:
    """Themes are other people's words, so a benchmark has none."""
    return {key: count for key, count in tally.items() if not key.startswith("theme")}
