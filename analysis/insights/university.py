"""How the university did: the spread of its classes' scores, and where facilities fall short."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analysis.insights.themes import Point, commonest, is_condition, theme_share
from analysis.insights.wording import theme_title
from analysis.stats.rows import Group
from analysis.stats.shares import Share

EDGES = (95, 90, 85, 80, 70, 60, 0)


@dataclass(frozen=True, slots=True)
class Band:
    edge: int  # the lowest score in it
    share: Share

    @property
    def name(self) -> str:
        return band_name(self.edge)


def band_name(edge: int) -> str:
    at = EDGES.index(edge)
    if at == 0:
        return f"≥ {edge}"
    return f"{edge}–{EDGES[at - 1]}" if edge else f"< {EDGES[at - 1]}"


def band_of(score: float) -> int:
    """By the score as it is shown, so that 90.00 is never in the band below 90."""
    shown = round(score, 2)
    return next((edge for edge in EDGES if shown >= edge), 0)


def score_bands(classes: Iterable[Group]) -> list[Band]:
    counts = Counter(band_of(group.score) for group in classes if group.score is not None)
    return [Band(edge, Share(counts[edge], counts.total())) for edge in EDGES]


@dataclass(frozen=True, slots=True)
class Facilities:
    department: Group
    share: Share  # counted comments that fault the teaching conditions
    wishes: Share  # and those that suggest a change to them
    points: list[Point]  # each counts both kinds


def facility_complaints(departments: Sequence[Group]) -> list[Facilities]:
    """Ordered by the interval's lower end, so that a few comments cannot top the list."""
    found = []
    for department in departments:
        figures = department.figures
        said = figures.indicator("conditions").polarities
        faults, wishes = (Share(said[p].count, figures.counted) for p in ("negative", "suggestion"))
        points = [
            Point(key, theme_title(key), "negative", theme_share(figures, key))
            for key in [key for key in commonest(figures, "problem") if is_condition(key)][:3]
        ]
        if faults.count or wishes.count or points:
            found.append(Facilities(department, faults, wishes, points))
    return sorted(found, key=lambda entry: -entry.share.interval[0])
