"""The comments behind any figure."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse

from analysis import labels
from analysis.insights.themes import commonest
from analysis.insights.wording import theme_title
from analysis.stats.figures import Figures
from analysis.stats.rows import ClassResult, ShownComment, ShownOpinion
from analysis.views.dashboard import Dashboard, dashboard
from ml.verdict import Span

FILTERS = ("search", "sentiment", "indicator", "polarity", "theme", "emotion", "status")
PAGE = 20


class Entry(NamedTuple):
    comment: ShownComment
    result: ClassResult | None
    marked: list[ShownOpinion]
    attended: list[Span]
    tags: list[tuple[str, str, str]]


@dashboard
def comments(board: Dashboard) -> HttpResponse:
    query = board.request.GET
    filters = {name: value for name in FILTERS if (value := query.get(name, "").strip())}
    found = board.results.comments(board.scope, any_theme=(), **filters)
    page = Paginator(found, PAGE).get_page(query.get("page"))
    shown = list(page.object_list)
    classes = {c.key: c for c in board.results.some_classes({comment.unit for comment in shown})}
    attended = bool(query.get("attended"))
    return board.render(
        "comments",
        ["comment"],
        page=page,
        comments=[_entry(c, classes.get(c.unit), filters, attended) for c in shown],
        filters=filters,
        choices=_choices(board.figures, filters.get("theme")),
        attended=attended,
    )


def _entry(
    comment: ShownComment, result: ClassResult | None, filters: Mapping[str, str], attended: bool
) -> Entry:
    """Only the opinions that were asked for are marked, so that they stand out of a long text."""
    opinions = comment.opinions if comment.status == "counted" else []
    asked = {name: filters[name] for name in ("indicator", "polarity", "theme") if name in filters}
    marked = [o for o in opinions if all(getattr(o, name) == asked[name] for name in asked)]
    tags = dict.fromkeys((o.indicator, o.polarity, o.theme) for o in marked)
    return Entry(comment, result, marked, comment.attended if attended else [], list(tags))


def _choices(figures: Figures, theme: str | None) -> dict[str, Mapping[str, Any]]:
    keys = [*commonest(figures, "problem"), *commonest(figures, "strength")]
    if theme and theme not in keys:
        keys.insert(0, theme)
    return {
        "sentiment": labels.SENTIMENT_NAMES,
        "indicator": labels.INDICATOR_NAMES,
        "polarity": labels.POLARITY_NAMES,
        "theme": {key: f"{theme_title(key)} ({figures.theme_totals.get(key, 0)})" for key in keys},
        "emotion": labels.EMOTION_NAMES if figures.emotions["none"].n else {},
        "status": {key: name for key, name in labels.STATUS_NAMES.items() if key != "held"},
    }
