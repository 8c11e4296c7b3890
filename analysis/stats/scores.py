"""From ratings to the official score. Sentiment never enters it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from analysis.stats.tally import SCALE, Tally, add

Ratings = Sequence[float | None]
BAND_WIDTH = 5


@dataclass(frozen=True, slots=True)
class RatedItem:
    """A questionnaire's item as it stood when an edition was made."""

    id: int
    questionnaire_id: int
    position: int
    text: str
    indicator: str
    minimum: float
    maximum: float
    reversed: bool
    weight: float

    def score(self, value: float) -> float:
        if self.reversed:
            value = self.minimum + self.maximum - value
        return value / self.maximum * 100


def response_total(items: Sequence[RatedItem], ratings: Ratings) -> float | None:
    """The weighted mean of the items that were answered."""
    points = weight = 0.0
    for item in items:
        if item.position < len(ratings) and (value := ratings[item.position]) is not None:
            points += item.weight * item.score(value)
            weight += item.weight
    return points / weight if weight else None


def official_score(totals: Sequence[float]) -> float:
    dropped = len(totals) // 10
    kept = sorted(totals)[dropped : len(totals) - dropped]
    return fsum(kept) / len(kept)


def rating_tally(items: Sequence[RatedItem], responses: Sequence[Ratings]) -> Tally:
    """The tally of one class's ratings."""
    totals = [t for ratings in responses if (t := response_total(items, ratings)) is not None]
    tally = _totals_tally(totals, len(responses)) if totals else {}
    for item in items:
        at = item.position
        answers = Counter(ratings[at] for ratings in responses if at < len(ratings))
        values = {value: answers[value] for value in sorted(v for v in answers if v is not None)}
        points = round(fsum(item.score(value) * count for value, count in values.items()) * SCALE)
        tally.update({f"rating:{item.id}:{value:g}": count for value, count in values.items()})
        add(tally, {f"item_sum:{item.id}": points, f"item_count:{item.id}": sum(values.values())})
        if item.indicator:
            add(tally, {f"indicator_sum:{item.indicator}": points})
            add(tally, {f"indicator_count:{item.indicator}": sum(values.values())})
    return tally


def _totals_tally(totals: Sequence[float], responses: int) -> Tally:
    # Rounding first keeps 79.99999999 out of the band below 80, and 100 joins the top band.
    bands = Counter(int(min(round(total, 6), 99) // BAND_WIDTH) * BAND_WIDTH for total in totals)
    return {
        "rated": len(totals),
        "dropped": len(totals) // 10 * 2,
        "score_sum": round(official_score(totals) * SCALE) * responses,
        "score_weight": responses,
        "total_sum": round(fsum(totals) * SCALE),
        "total_squares": round(fsum(total * total for total in totals) * SCALE),
        **{f"band:{band}": bands[band] for band in sorted(bands)},
    }
