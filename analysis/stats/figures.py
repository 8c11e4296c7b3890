"""What a tally says, in the terms that pages, the API and reports use."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from analysis.stats.scores import BAND_WIDTH, RatedItem
from analysis.stats.shares import Z_95, Share
from analysis.stats.tally import SCALE, Tally, load, mean, score_of
from ml.labels import EMOTIONS, INDICATORS, POLARITIES, SENTIMENTS


@dataclass(frozen=True, slots=True)
class ItemFigures:
    item: RatedItem
    answers: int
    score: float | None
    distribution: dict[float, int]  # by the rating as given


@dataclass(frozen=True, slots=True)
class IndicatorFigures:
    indicator: str
    score: float | None  # the mean of its items' answers, out of 100
    mentions: int  # comments with an opinion on it
    polarities: dict[str, Share]  # of those comments; one comment can have several polarities


@dataclass(frozen=True, slots=True)
class Theme:
    indicator: str
    polarity: str
    key: str
    comments: int


class Figures:
    """The figures of a class, a pool, or any sum of them."""

    def __init__(self, tally: Tally | str, items: Mapping[int, RatedItem]) -> None:
        self._source = tally
        self._items = items

    @cached_property
    def tally(self) -> Tally:
        return load(self._source) if isinstance(self._source, str) else self._source

    def _count(self, key: str) -> int:
        return self.tally.get(key, 0)

    def _family(self, name: str) -> dict[str, int]:
        prefix = f"{name}:"
        return {k[len(prefix) :]: n for k, n in self.tally.items() if n and k.startswith(prefix)}

    @property
    def classes(self) -> int:
        return self._count("classes")

    @property
    def responses(self) -> int:
        return self._count("responses")

    @property
    def response_rate(self) -> Share:
        """Among the classes whose enrolment is known."""
        return Share(self._count("responded"), self._count("enrolled"))

    @property
    def score(self) -> float | None:
        """The official score; for several classes, their scores weighted by responses."""
        return score_of(self.tally)

    @property
    def score_weight(self) -> int:
        """The responses of the classes that have a score."""
        return self._count("score_weight")

    @property
    def rated(self) -> int:
        """Responses that have a total."""
        return self._count("rated")

    @property
    def dropped(self) -> int:
        """Totals left out of the official score, half at each end."""
        return self._count("dropped")

    @property
    def mean_total(self) -> float | None:
        return mean(self.tally, "total_sum", "rated")

    @property
    def variance(self) -> float | None:
        """The sample variance of the responses' totals."""
        if self.rated < 2:
            return None
        total, squares = self._count("total_sum") / SCALE, self._count("total_squares") / SCALE
        return max(0.0, (squares - total**2 / self.rated) / (self.rated - 1))

    @property
    def margin(self) -> float | None:
        """Half the width of the score's 95% interval, taking it for a plain mean."""
        return None if self.variance is None else Z_95 * sqrt(self.variance / self.rated)

    @property
    def bands(self) -> dict[int, int]:
        """How many totals fall in each band, by its lower edge."""
        return {edge: self._count(f"band:{edge}") for edge in range(0, 100, BAND_WIDTH)}

    @cached_property
    def items(self) -> list[ItemFigures]:
        return [
            ItemFigures(
                item,
                answers,
                mean(self.tally, f"item_sum:{item.id}", f"item_count:{item.id}"),
                dict(sorted((float(v), n) for v, n in self._family(f"rating:{item.id}").items())),
            )
            for item in self._items.values()
            if (answers := self._count(f"item_count:{item.id}"))
        ]

    @property
    def counted(self) -> int:
        """Comments that enter the shares."""
        return self._count("status:counted")

    @property
    def left_out(self) -> dict[str, int]:
        return {why: self._count(f"status:{why}") for why in ("noise", "boilerplate", "held")}

    @property
    def comments(self) -> int:
        return self.counted + sum(self.left_out.values())

    def sentiment(self, name: str) -> Share:
        return Share(self._count(f"sentiment:{name}"), self.counted)

    @property
    def sentiments(self) -> dict[str, Share]:
        return {name: self.sentiment(name) for name in SENTIMENTS}

    @property
    def emotions(self) -> dict[str, Share]:
        counts = {name: self._count(f"emotion:{name}") for name in EMOTIONS}
        return {name: Share(count, sum(counts.values())) for name, count in counts.items()}

    def indicator(self, name: str) -> IndicatorFigures:
        mentions = self._count(f"mention:{name}")
        return IndicatorFigures(
            name,
            mean(self.tally, f"indicator_sum:{name}", f"indicator_count:{name}"),
            mentions,
            {p: Share(self._count(f"opinion:{name}:{p}"), mentions) for p in POLARITIES},
        )

    @cached_property
    def indicators(self) -> dict[str, IndicatorFigures]:
        return {name: self.indicator(name) for name in INDICATORS}

    @cached_property
    def theme_totals(self) -> dict[str, int]:
        """Comments by theme, each counted once whatever its indicators and polarities."""
        return self._family("theme_total")

    @cached_property
    def themes(self) -> list[Theme]:
        """By indicator and polarity, most mentioned first."""
        themes = []
        for tag, count in sorted(self._family("theme").items(), key=lambda t: (-t[1], t[0])):
            indicator, polarity, key = tag.split(":", 2)
            themes.append(Theme(indicator, polarity, key, count))
        return themes
