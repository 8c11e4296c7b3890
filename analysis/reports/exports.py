"""The tables that can be exported, of whatever a viewer may see."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from analysis.access import EVERYTHING, Results, Scope
from analysis.reports.tables import Table
from analysis.stats.figures import Figures
from analysis.stats.rows import ClassResult
from analysis.stats.sums import Level
from ml.labels import INDICATORS, POLARITIES, SENTIMENTS

CLASS_COLUMNS = ("class_id", "course", "department", "teacher_id", "teacher")
FIGURE_COLUMNS = (
    *("responses", "enrolled", "score", "comments", *SENTIMENTS, "noise", "boilerplate", "held"),
    *(f"{indicator}_score" for indicator in INDICATORS),
)


def _rounded(score: float | None) -> float | None:
    return None if score is None else round(score, 2)


def _class_cells(result: ClassResult) -> list[Any]:
    numbers = ",".join(teacher.code for teacher in result.teachers if teacher.code)
    names = ",".join(teacher.name for teacher in result.teachers)
    return [result.code, result.name, result.department.name, numbers, names]


def _figure_cells(figures: Figures) -> list[Any]:
    return [
        figures.responses,
        figures.response_rate.n or None,
        _rounded(figures.score),
        figures.comments,
        *(share.count for share in figures.sentiments.values()),
        *figures.left_out.values(),
        *(_rounded(figures.indicator(indicator).score) for indicator in INDICATORS),
    ]


def _by_class(results: Results, scope: Scope) -> Table:
    rows = ([*_class_cells(c), *_figure_cells(c.figures)] for c in results.classes(scope))
    return Table("class", (*CLASS_COLUMNS, *FIGURE_COLUMNS), rows)


def _by_group(level: Level, results: Results, scope: Scope) -> Table:
    names = [level] if level == "department" else [f"{level}_id", level]
    rows = (
        [*[g.code, g.name][-len(names) :], g.figures.classes, *_figure_cells(g.figures)]
        for g in results.groups(level, scope)
    )
    return Table(level, (*names, "classes", *FIGURE_COLUMNS), rows)


def _by_indicator(results: Results, scope: Scope) -> Table:
    total = results.total(scope)
    rows = (
        [i.indicator, _rounded(i.score), i.mentions, *(s.count for s in i.polarities.values())]
        for i in (total.indicators.values() if total else ())
    )
    return Table("indicator", ("indicator", "score", "mentions", *POLARITIES), rows)


def _by_comment(results: Results, scope: Scope) -> Table:
    classes = {result.key: _class_cells(result) for result in results.classes(scope)}

    def rows() -> Iterator[list[Any]]:
        for c in results.comments(scope):
            opinions = [
                {
                    "indicator": o.indicator,
                    "polarity": o.polarity,
                    "clause": o.clause,
                    "term": o.term,
                }
                for o in c.opinions
            ]
            verdict = [c.sentiment, c.emotion, opinions, c.status, c.hold, c.corrected, c.model]
            yield [*classes[c.unit], c.text, *verdict]

    verdict_columns = ("sentiment", "emotion", "opinions", "status", "hold", "corrected", "model")
    return Table("comment", (*CLASS_COLUMNS, "text", *verdict_columns), rows())


TABLES: dict[str, Callable[[Results, Scope], Table]] = {
    "class": _by_class,
    "teacher": partial(_by_group, "teacher"),
    "course": partial(_by_group, "course"),
    "department": partial(_by_group, "department"),
    "indicator": _by_indicator,
    "comment": _by_comment,
}


def export_table(results: Results, by: str, scope: Scope = EVERYTHING) -> Table:
    return TABLES[by](results, scope)
