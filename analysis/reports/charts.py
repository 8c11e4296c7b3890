"""The reports' charts, with every position as a fraction. typst/charts.typ draws them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Any

from analysis.insights.wording import score_text
from analysis.reports.blocks import Block, Cell

Scores = Sequence[float | None]


@dataclass(frozen=True, slots=True)
class Scale:
    low: int
    high: int
    step: int

    @classmethod
    def around(cls, scores: Iterable[float | None]) -> "Scale":
        """At least ten points wide, so that a trifle does not look like a gulf."""
        known = [score for score in scores if score is not None] or [100]
        step = next(step for step in (5, 10, 20, 25) if max(known) - min(known) <= 4 * step)
        high = max(2 * step, min(100, ceil(max(known) / step) * step))
        return cls(max(0, min(floor(min(known) / step) * step, high - 2 * step)), high, step)

    def at(self, score: float | None) -> float | None:
        if score is None:
            return None
        return max(0.0, min(1.0, (score - self.low) / (self.high - self.low)))

    @property
    def ticks(self) -> list[tuple[float | None, str]]:
        return [(self.at(tick), str(tick)) for tick in range(self.low, self.high + 1, self.step)]


def axis(scale: Scale) -> Cell:
    return {"kind": "axis", "ticks": scale.ticks}


def dots(scale: Scale, scores: Scores, interval: tuple[float, float] | None = None) -> Cell:
    """The reader's own score first, then up to two benchmarks."""
    ends = interval and [scale.at(end) for end in interval]
    return {"kind": "dots", "at": [scale.at(score) for score in scores], "interval": ends}


def stacked(parts: Iterable[tuple[str, int]], full: int = 0) -> Cell:
    """A count for each tone, labelled where it fits. The bar's length stands for `full` or more."""
    counts = [(tone, count) for tone, count in parts if count]
    total = max(full, sum(count for _tone, count in counts))
    drawn = [
        {"tone": tone, "size": n / total, "label": str(n) * (n / total > 0.035 * (len(str(n)) + 1))}
        for tone, n in counts
    ]
    return {"kind": "stacked", "parts": drawn}


def bars(counts: Mapping[str, int]) -> Block:
    most = max(*counts.values(), 1)
    drawn = [{"label": label, "count": str(n), "size": n / most} for label, n in counts.items()]
    return {"kind": "bars", "bars": drawn}


def lines(labels: Sequence[str], series: Sequence[Scores]) -> Block:
    scale = Scale.around(score for scores in series for score in scores)
    return {
        "kind": "lines",
        "labels": list(zip(labels, map(score_text, series[0]), strict=True)),
        "ticks": scale.ticks,
        "series": [[scale.at(score) for score in scores] for scores in series],
    }


def legend(series: Sequence[str] = (), tones: Mapping[str, Any] | None = None) -> Block:
    entries: list[Block] = [{"series": at, "name": name} for at, name in enumerate(series) if name]
    entries += [{"tone": tone, "name": str(name)} for tone, name in (tones or {}).items()]
    return {"kind": "legend", "entries": entries}
