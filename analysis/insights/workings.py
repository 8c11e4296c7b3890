"""The arithmetic of the official score, laid out so that a teacher can check it."""

from collections.abc import Iterable
from dataclasses import dataclass

from analysis.stats.rows import ClassResult


@dataclass(frozen=True, slots=True)
class Working:
    """A pool's score is that of its classes, weighted, so its `kept_sum` means nothing."""

    result: ClassResult
    trimmed: int  # at each end
    kept: int
    kept_sum: float
    weight: int


def workings(classes: Iterable[ClassResult]) -> list[Working]:
    found = []
    for result in classes:
        figures = result.figures
        if result.score is not None:
            kept = figures.rated - figures.dropped
            found.append(
                Working(
                    result, figures.dropped // 2, kept, result.score * kept, figures.score_weight
                )
            )
    return found
