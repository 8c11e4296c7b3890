"""Indicators against benchmarks, teachers against indicators, and sections against each other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, inf

from analysis.insights.university import EDGES, band_name, band_of
from analysis.labels import INDICATOR_NAMES
from analysis.stats.chance import binomial_tail
from analysis.stats.figures import Figures, IndicatorFigures, ItemFigures
from analysis.stats.rows import ClassResult, Group
from analysis.stats.shares import Share
from ml.labels import INDICATORS

# The gaps in points, and in the share of praise, at which a heat map's colour deepens.
SCORE_STEPS = (2, 5, 10)
PRAISE_STEPS = (0.1, 0.2, 0.35)


@dataclass(frozen=True, slots=True)
class IndicatorRow:
    own: IndicatorFigures
    benchmarks: list[IndicatorFigures]

    @property
    def key(self) -> str:
        return self.own.indicator

    @property
    def name(self) -> str:
        return str(INDICATOR_NAMES[self.key])


def indicator_rows(own: Figures, benchmarks: Sequence[Figures] = ()) -> list[IndicatorRow]:
    """Those that were rated or mentioned, with teaching conditions last."""
    return [
        IndicatorRow(figures, [benchmark.indicator(name) for benchmark in benchmarks])
        for name in sorted(INDICATORS, key=lambda name: name == "conditions")
        if (figures := own.indicator(name)).score is not None or figures.mentions
    ]


def spread(figures: Figures) -> list[tuple[str, Share]]:
    """The responses' totals by band, lowest first."""
    counts: Counter[int] = Counter()
    for edge, count in figures.bands.items():
        counts[band_of(edge)] += count
    return [(band_name(edge), Share(counts[edge], figures.rated)) for edge in reversed(EDGES)]


def item_shares(figures: ItemFigures) -> list[tuple[str, Share]]:
    """Each option of a short scale, chosen or not; a long scale, in fifths."""
    low, high, given = figures.item.minimum, figures.item.maximum, figures.distribution
    steps = range(ceil(low), floor(high) + 1)
    if len(steps) <= 10 and all(value in steps for value in given):
        return [(str(value), Share(given.get(value, 0), figures.answers)) for value in steps]
    if len(given) <= 7:
        return [(f"{value:g}", Share(count, figures.answers)) for value, count in given.items()]
    fifths: Counter[int] = Counter()
    for value, count in given.items():
        fifths[min(4, int(value * 5 / high))] += count
    return [
        (f"{at * high / 5:g}–{(at + 1) * high / 5:g}", Share(fifths[at], figures.answers))
        for at in range(5)
    ]


def weakest_first(groups: Sequence[Group], indicator: str, *, by_comments: bool) -> list[Group]:
    """By one indicator, or else the official score. A few comments cannot put a group first."""

    def standing(group: Group) -> float:
        if indicator not in INDICATORS:
            return group.score or inf
        own = group.figures.indicator(indicator)
        return own.polarities["positive"].interval[1] if by_comments else own.score or inf

    return sorted(groups, key=standing)


@dataclass(frozen=True, slots=True)
class Cell:
    figures: IndicatorFigures
    heat: int  # from -3, well below the benchmark, to 3; 0 also where the data are too few


def heat_map(
    groups: Sequence[Group], whole: Figures, *, by_comments: bool, min_ranked: int
) -> tuple[list[str], list[tuple[Group, list[Cell]]]]:
    """The indicators, and each group's rating or share of praise on them, against `whole`."""
    usual = [
        figures
        for name, figures in whole.indicators.items()
        if name != "conditions" and (figures.mentions if by_comments else figures.score is not None)
    ]

    def cell(group: Group, norm: IndicatorFigures) -> Cell:
        own = group.figures.indicator(norm.indicator)
        if by_comments:
            return Cell(own, _praise_heat(own, norm))
        if own.score is None or group.figures.rated < min_ranked:
            return Cell(own, 0)
        return Cell(own, _steps(own.score - (norm.score or 0), SCORE_STEPS))

    rows = [(group, [cell(group, norm) for norm in usual]) for group in groups]
    return [norm.indicator for norm in usual], rows


def _praise_heat(own: IndicatorFigures, norm: IndicatorFigures) -> int:
    share, usual = own.polarities["positive"], norm.polarities["positive"].value or 0
    if share.value is None or not 0 < usual < 1:
        return 0
    above = binomial_tail(share.count, share.n, usual)
    below = binomial_tail(share.n - share.count, share.n, 1 - usual)
    return _steps(share.value - usual, PRAISE_STEPS) if min(above, below) < 0.05 else 0


def _steps(gap: float, steps: Sequence[float]) -> int:
    return sum(abs(gap) >= step for step in steps) * (1 if gap > 0 else -1)


@dataclass(frozen=True, slots=True)
class Sections:
    """One course's classes on one questionnaire, best first."""

    classes: list[ClassResult]

    @property
    def course_id(self) -> int | None:
        return self.classes[0].course_id

    @property
    def name(self) -> str:
        return self.classes[0].name

    @property
    def gap(self) -> float:
        return (self.classes[0].score or 0) - (self.classes[-1].score or 0)


def sections(classes: Sequence[ClassResult], min_ranked: int = 0) -> list[Sections]:
    """The courses with several classes of `min_ranked` responses, widest gap first."""
    courses = defaultdict(list)
    for result in classes:
        if result.course_id and result.score is not None and result.responses >= min_ranked:
            courses[result.course_id, result.questionnaire_id].append(result)
    found = [
        Sections(sorted(some, key=lambda result: -(result.score or 0)))
        for some in courses.values()
        if len(some) > 1
    ]
    return sorted(found, key=lambda course: -course.gap)
