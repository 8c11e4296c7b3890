"""The first page of each subject, which answers its reader's question."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from analysis.charts import plots
from analysis.insights import changes, comparison, ranks, themes, university
from analysis.insights.attention import attention
from analysis.stats.rows import ClassResult, names_at
from analysis.views.dashboard import Dashboard, dashboard
from analysis.views.rows import class_label

HEAT_ROWS = 12
MOST_DOTS = 40


def _trends(board: Dashboard) -> dict[str, Any]:
    history = board.results.trend(board.scope)
    if len(history) < 2:
        return {"history": history}
    series = [(board.names[0].name, history)] + [
        (name, board.results.trend(scope, benchmark=True))
        for name, scope in board.benchmark_scopes.items()
    ]
    return {
        "history": history,
        "previous": history[-2],
        "score_trend": plots.score_trend(series, board.front_page),
        "sentiment_trend": plots.sentiment_trend(
            history,
            lambda semester, name: board.within("comments", semester=semester, sentiment=name),
        ),
    }


def _indicators(board: Dashboard) -> list[comparison.IndicatorRow]:
    return comparison.indicator_rows(board.figures, list(board.benchmarks.values()))


def _side_by_side(
    board: Dashboard, classes: list[ClassResult], most: int, line: float | None = None
) -> plots.Chart:
    """Of too many classes, the best and the worst."""
    shown = classes if len(classes) <= most else classes[: most // 2] + classes[-most // 2 :]
    dots = [plots.Dot(class_label(c), c.figures, board.url("class", c.key)) for c in shown]
    return plots.scores_compared(dots, line)


@dashboard
def teaching(board: Dashboard) -> HttpResponse:
    """A teacher's, a course's or a class's page."""
    trends = _trends(board)
    before = trends.get("previous")
    classes = sorted(board.classes, key=lambda result: -(result.score or 0))
    compared = board.kind == "course" and len(classes) > 1
    return board.render(
        "teaching",
        ["theme", "indicator", "trend"],
        digest=themes.digest(board.results, board.scope, board.figures),
        followed=changes.follow_problems(before[1], board.figures) if before else [],
        indicators=_indicators(board),
        classes=classes[:12],
        sections_chart=compared and _side_by_side(board, classes, MOST_DOTS, board.figures.score),
        spread=[plots.Bar(*band) for band in comparison.spread(board.figures)],
        **trends,
    )


@dashboard
def department(board: Dashboard) -> HttpResponse:
    if board.is_personal or board.is_partial:
        return redirect(board.within("classes"))
    results, fewest = board.results, board.results.edition.min_ranked
    listed, followed = attention(results, board.scope, board.classes)
    ranked = ranks.teacher_ranks(board.classes, fewest)
    lowest = sorted(ranked, key=lambda entry: entry.adjusted or 101)[:HEAT_ROWS]
    best = ranks.standouts(ranked, listed)
    groups = results.some_teachers({int(entry.group.key) for entry in lowest + best}, board.scope)
    praise = {group.key: themes.points(group.figures).strengths for group in groups}
    low = {entry.group.key for entry in lowest}
    teachers = sorted((g for g in groups if g.key in low), key=lambda group: group.score or 0)
    courses = comparison.sections(board.classes, fewest)[:4]
    by_comments = not any(row.score for row in board.figures.indicators.values())
    own = names_at("department", map(str, board.viewer.departments))
    return board.render(
        "department",
        ["attention", "follow_up", "theme", "trend"],
        listed=listed,
        followed=followed,
        standouts=[(entry, praise[entry.group.key][:3]) for entry in best],
        heat=comparison.heat_map(
            teachers, board.figures, by_comments=by_comments, min_ranked=fewest
        ),
        by_comments=by_comments,
        sections=[(course, _side_by_side(board, course.classes, 10)) for course in courses],
        digest=themes.points(board.figures),
        indicators=_indicators(board),
        departments=list(own.values()) if len(own) > 1 else [],
        **_trends(board),
    )


@dashboard
def overview(board: Dashboard) -> HttpResponse:
    if board.given or not board.viewer.office:
        return redirect(board.front_page())
    results, trends = board.results, _trends(board)
    departments = sorted(results.groups("department"), key=lambda group: -(group.score or 0))
    earlier = results.earlier()[:1]
    former = {group.key: group.score for r in earlier for group in r.groups("department")}
    before = trends.get("previous")
    rising = []
    if before:
        rising = changes.rising(before[1], board.figures)
        rising += changes.rising(before[1], board.figures, "strength", 3)
    bands = university.score_bands(board.classes)[::-1]
    dots = [plots.Dot(d.name, d.figures, board.url("department", d.key)) for d in departments]
    return board.render(
        "overview",
        ["department", "course_type", "band", "facility", "theme", "trend"],
        departments=[(group, former.get(group.key)) for group in departments],
        departments_chart=plots.scores_compared(dots, board.figures.score),
        bands=[plots.Bar(b.name, b.share, board.url("classes", band=b.edge)) for b in bands],
        course_types=results.groups("course_type"),
        rising=rising,
        facilities=university.facility_complaints(departments),
        digest=themes.points(board.figures),
        indicators=_indicators(board),
        **trends,
    )
