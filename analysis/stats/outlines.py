"""The small part of a unit's tally that lists, ranks and the attention list read of every class."""

from analysis.stats.tally import Tally, dump
from ml.labels import SENTIMENTS
from ml.themes.catalogue import THEMES

KEPT = frozenset(
    {
        *("classes", "responses", "enrolled", "responded", "rated", "score_sum", "score_weight"),
        *("total_sum", "total_squares", "status:counted"),
        *(f"sentiment:{name}" for name in SENTIMENTS),
        *(f"theme_total:{key}" for key, theme in THEMES.items() if theme.kind == "problem"),
    }
)


def outline_of(tally: Tally) -> str:
    return dump({key: tally[key] for key in sorted(KEPT.intersection(tally))})
