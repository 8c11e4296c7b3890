"""Results by indicator: one at a time, all in a heat map, and the ratings behind them."""

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpResponse

from analysis.charts import plots
from analysis.insights import comparison, themes
from analysis.insights.workings import workings
from analysis.labels import EMOTION_NAMES
from analysis.stats.rows import Group
from analysis.views.dashboard import Dashboard, dashboard
from analysis.views.rows import parts_of, row_of
from ml.labels import INDICATORS

PAGE = 30


def _weakest_first(
    board: Dashboard, groups: list[Group], key: str, by_comments: bool
) -> "Page[Group]":
    ordered = comparison.weakest_first(groups, key, by_comments=by_comments)
    return Paginator(ordered, PAGE).get_page(board.request.GET.get("page"))


@dashboard
def indicator(board: Dashboard, key: str = "") -> HttpResponse:
    rows = comparison.indicator_rows(board.figures)
    key = key or (rows[0].key if rows else INDICATORS[0])
    if key not in INDICATORS:
        raise Http404
    own = board.figures.indicator(key)
    level, groups = parts_of(board)
    page = _weakest_first(board, groups, key, by_comments=own.score is None)
    digest = (
        themes.digest(board.results, board.scope, board.figures, indicator=key)
        if board.is_personal or board.kind == "course"
        else themes.points(board.figures, indicator=key)
    )
    history = board.results.trend(board.scope)
    chart = None
    if own.score is not None and len(history) > 1:
        chart = plots.score_trend(
            [(board.names[0].name, history)],
            lambda semester: board.within("indicator", key, semester=semester),
            lambda figures: figures.indicator(key).score,
        )
    return board.render(
        "indicator",
        ["indicator"],
        key=key,
        keys=INDICATORS,
        own=own,
        benchmarks={name: figures.indicator(key) for name, figures in board.benchmarks.items()},
        items=[item for item in board.figures.items if item.item.indicator == key],
        digest=digest,
        chart=chart,
        level=level,
        page=page,
        parts=[(row_of(board, level, group), group.figures.indicator(key)) for group in page],
    )


@dashboard
def heat_map(board: Dashboard) -> HttpResponse:
    query = board.request.GET
    rated = any(figures.score is not None for figures in board.figures.indicators.values())
    by_comments = query.get("by") == "comments" or not rated
    level, groups = parts_of(board)
    page = _weakest_first(board, groups, query.get("sort", ""), by_comments)
    fewest = board.results.edition.min_ranked
    heat = comparison.heat_map(
        list(page), board.figures, by_comments=by_comments, min_ranked=fewest
    )
    return board.render(
        "heat_map", [level], heat=heat, level=level, page=page, by_comments=by_comments, rated=rated
    )


@dashboard
def ratings(board: Dashboard) -> HttpResponse:
    emotions = [
        plots.Bar(str(EMOTION_NAMES[name]), share, board.within("comments", emotion=name))
        for name, share in board.figures.emotions.items()
        if share.n
    ]
    return board.render(
        "ratings",
        ["item"],
        spread=[plots.Bar(*band) for band in comparison.spread(board.figures)],
        emotions=emotions,
        workings=workings(board.classes) if board.is_personal else [],
    )
