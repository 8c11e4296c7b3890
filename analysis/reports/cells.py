"""The runs of columns that several exported tables have."""

from typing import Any

from analysis.stats.figures import Figures
from analysis.stats.rows import ClassResult
from analysis.stats.shares import Share
from ml.labels import INDICATORS, SENTIMENTS

CLASS_COLUMNS = ("class_id", "course", "department", "teacher_id", "teacher")
SHARE_COLUMNS = ("count", "n", "percent", "low", "high")
FIGURE_COLUMNS = (
    *("responses", "enrolled", "score", "comments", *SENTIMENTS, "noise", "boilerplate", "held"),
    *(f"{indicator}_score" for indicator in INDICATORS),
)


def rounded(score: float | None) -> float | None:
    return None if score is None else round(score, 2)


def class_cells(result: ClassResult) -> list[Any]:
    numbers = ",".join(teacher.code for teacher in result.teachers if teacher.code)
    names = ",".join(teacher.name for teacher in result.teachers)
    return [result.code, result.name, result.department.name, numbers, names]


def share_cells(share: Share) -> list[Any]:
    if share.value is None:
        return [0, 0, None, None, None]
    return [share.count, share.n, *(rounded(100 * p) for p in (share.value, *share.interval))]


def figure_cells(figures: Figures) -> list[Any]:
    return [
        figures.responses,
        figures.response_rate.n or None,
        rounded(figures.score),
        figures.comments,
        *(share.count for share in figures.sentiments.values()),
        *figures.left_out.values(),
        *(rounded(figures.indicator(indicator).score) for indicator in INDICATORS),
    ]
