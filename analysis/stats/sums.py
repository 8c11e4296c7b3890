"""An edition's summaries: its units added up by teacher, course, department and so on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Literal, get_args

from django.db.models import F, Q

from analysis.bulk import insert_rows
from analysis.models import Edition, Summary, Unit
from analysis.stats.tally import Tally, add, dump, load, score_of

Level = Literal["teacher", "course", "course_type", "department", "questionnaire", "university"]
LEVELS: tuple[Level, ...] = get_args(Level)
# All that a release needs: its readers' other sums are of few units, and made as they read.
BENCHMARKS: tuple[Level, ...] = ("department", "questionnaire", "university")


def keys_at(level: Level, unit: Any) -> list[str]:
    """The groups that a unit counts in, always whole. A team's unit counts for each teacher."""
    if level == "university":
        return [""]
    if level == "teacher":
        return unit.team.split()
    key = getattr(unit, level if level == "course_type" else f"{level}_id")
    return [str(key)] if key else []


def _levels(edition: Edition) -> Sequence[Level]:
    is_shown = edition.number or edition.state == Edition.State.PREVIEW
    return BENCHMARKS if is_shown else LEVELS


def _grouped(edition: Edition, parts: Iterable[tuple[Unit, Tally]]) -> dict[tuple[str, str], Tally]:
    groups: dict[tuple[str, str], Tally] = defaultdict(dict)
    for unit, tally in parts:
        for level in _levels(edition):
            for key in keys_at(level, unit):
                add(groups[level, key], tally)
    return groups


def _insert(edition: Edition, groups: dict[tuple[str, str], Tally]) -> None:
    insert_rows(
        Summary,
        ("edition_id", "level", "key", "responses", "score", "tally"),
        (
            (edition.pk, level, key, tally["responses"], score_of(tally), dump(tally))
            for (level, key), tally in groups.items()
            if tally.get("responses")
        ),
    )


def write_sums(edition: Edition) -> None:
    units = Unit.objects.filter(placements__edition=edition).defer("signatures").iterator()
    _insert(edition, _grouped(edition, ((unit, load(unit.tally)) for unit in units)))


def adjust_sums(edition: Edition, changes: Iterable[tuple[Unit, Tally]]) -> None:
    """Add each change to the groups that its unit counts in."""
    groups = _grouped(edition, changes)
    if not groups:
        return
    affected = Q()
    for level in _levels(edition):
        affected |= Q(edition=edition, level=level, key__in=[k for at, k in groups if at == level])
    stored = Summary.objects.filter(affected)
    for summary in stored:
        add(groups[summary.level, summary.key], load(summary.tally))
    stored.delete()
    _insert(edition, groups)
    Edition.objects.filter(pk=edition.pk).update(revision=F("revision") + 1)
