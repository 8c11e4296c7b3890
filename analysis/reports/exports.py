"""The tables that can be exported, of whatever a viewer may see."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from analysis.access import EVERYTHING, Results, Scope
from analysis.reports import insight_tables
from analysis.reports.cells import CLASS_COLUMNS, FIGURE_COLUMNS, class_cells, figure_cells, rounded
from analysis.reports.tables import Table
from analysis.stats.sums import Level
from ml.labels import POLARITIES


def _by_class(results: Results, scope: Scope) -> Table:
    rows = ([*class_cells(c), *figure_cells(c.figures)] for c in results.classes(scope))
    return Table("class", (*CLASS_COLUMNS, *FIGURE_COLUMNS), rows)


def _by_group(level: Level, results: Results, scope: Scope) -> Table:
    names = [f"{level}_id", level] if level in ("teacher", "course") else [level]
    rows = (
        [*[g.code, g.name][-len(names) :], g.figures.classes, *figure_cells(g.figures)]
        for g in results.groups(level, scope)
    )
    return Table(level, (*names, "classes", *FIGURE_COLUMNS), rows)


def _by_semester(results: Results, scope: Scope) -> Table:
    rows = ([term.name, sums.classes, *figure_cells(sums)] for term, sums in results.trend(scope))
    return Table("trend", ("semester", "classes", *FIGURE_COLUMNS), rows)


def _by_indicator(results: Results, scope: Scope) -> Table:
    total = results.total(scope)
    rows = (
        [i.indicator, rounded(i.score), i.mentions, *(s.count for s in i.polarities.values())]
        for i in (total.indicators.values() if total else ())
    )
    return Table("indicator", ("indicator", "score", "mentions", *POLARITIES), rows)


def _by_item(results: Results, scope: Scope) -> Table:
    items = total.items if (total := results.total(scope)) else []
    ratings = sorted({rating for entry in items for rating in entry.distribution}, reverse=True)
    rows = (
        [
            *(entry.item.text, entry.item.indicator, rounded(entry.score), entry.answers),
            *(entry.distribution.get(rating, 0) for rating in ratings),
        ]
        for entry in items
    )
    counts = (f"{rating:g}" for rating in ratings)
    return Table("item", ("item", "indicator", "score", "responses", *counts), rows)


def _by_comment(results: Results, scope: Scope, **filters: Any) -> Table:
    classes = {result.key: class_cells(result) for result in results.classes(scope, outline=True)}

    def rows() -> Iterator[list[Any]]:
        for c in results.comments(scope, **filters):
            opinions = [
                {
                    "indicator": o.indicator,
                    "polarity": o.polarity,
                    "clause": o.clause,
                    "term": o.term,
                    "theme": o.theme,
                }
                for o in c.opinions
            ]
            verdict = [c.sentiment, c.emotion, opinions, c.status, c.hold, c.corrected, c.model]
            yield [*classes[c.unit], c.text, *verdict]

    verdict_columns = ("sentiment", "emotion", "opinions", "status", "hold", "corrected", "model")
    return Table("comment", (*CLASS_COLUMNS, "text", *verdict_columns), rows())


TABLES: dict[str, Callable[..., Table]] = {
    "class": _by_class,
    "teacher": partial(_by_group, "teacher"),
    "course": partial(_by_group, "course"),
    "department": partial(_by_group, "department"),
    "course_type": partial(_by_group, "course_type"),
    "indicator": _by_indicator,
    "item": _by_item,
    "trend": _by_semester,
    "comment": _by_comment,
    "theme": insight_tables.by_theme,
    "band": insight_tables.by_band,
    "facility": insight_tables.by_facility,
    "attention": insight_tables.by_attention,
    "follow_up": insight_tables.by_follow_up,
    "rank": insight_tables.by_rank,
}
COMMENT_FILTERS = ("search", "sentiment", "indicator", "polarity", "theme", "emotion", "status")
# These compare teachers with each other.
NOT_FOR_TEACHERS = frozenset({"attention", "follow_up", "rank"})


def export_table(results: Results, by: str, scope: Scope = EVERYTHING, **filters: str) -> Table:
    """The filters are those of Results.comments, and only comments take them."""
    return TABLES[by](results, scope, **filters)
