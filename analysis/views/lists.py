"""Teachers, courses and classes, as lists to search and sort."""

from collections.abc import Callable, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse

from analysis.insights import ranks, university
from analysis.insights.ranks import Ranked
from analysis.stats.rows import ClassResult, Group, Named
from analysis.views.dashboard import Dashboard, dashboard
from analysis.views.rows import class_label, row_of

PAGE = 40
# Shares sort by the lower end of their interval, so that one comment of one does not come first.
ORDERS: dict[str, Callable[[Group], Any]] = {
    "name": lambda group: (group.code, group.name),
    "responses": lambda group: group.responses,
    "score": lambda group: group.score or 0,
    "rate": lambda group: group.figures.response_rate.value or 0,
    "positive": lambda group: group.figures.sentiment("positive").interval[0],
    "negative": lambda group: group.figures.sentiment("negative").interval[0],
}


@dashboard
def teachers(board: Dashboard) -> HttpResponse:
    return _listed(board, "teacher", ranks.teacher_ranks(board.classes, _fewest(board)))


@dashboard
def classes(board: Dashboard) -> HttpResponse:
    ranked = ranks.class_ranks(board.classes, _fewest(board))
    bands = {str(edge): edge for edge in university.EDGES}
    if (edge := bands.get(board.request.GET.get("band", ""))) is None:
        return _listed(board, "class", ranked)
    scored = [(entry, entry.group.score) for entry in ranked]
    within = [e for e, score in scored if score is not None and university.band_of(score) == edge]
    return _listed(board, "class", within, band=university.band_name(edge))


@dashboard
def courses(board: Dashboard) -> HttpResponse:
    groups = ranks.by_course(board.classes)
    return _listed(board, "course", [Ranked(group, Named("", ""), 0) for group in groups])


def _fewest(board: Dashboard) -> int:
    return board.results.edition.min_ranked


def _listed(
    board: Dashboard, level: str, entries: Sequence[Ranked], **context: Any
) -> HttpResponse:
    query = board.request.GET
    several_forms = len({entry.questionnaire for entry in entries}) > 1
    words = query.get("search", "").casefold().split()
    if words:
        entries = [entry for entry in entries if _matches(entry.group, words)]
    sort = query.get("sort", "")
    if order := ORDERS.get(sort.removeprefix("-")):
        entries = sorted(entries, key=lambda entry: order(entry.group), reverse=sort[0] == "-")
    page = Paginator(entries, PAGE).get_page(query.get("page"))
    rows = []
    for entry in page:
        form = entry.questionnaire.key if several_forms else board.scope.questionnaire
        rows.append((entry, row_of(board, level, entry.group, questionnaire=form)))
    return board.render(
        "list",
        [level, "rank"] if level == "teacher" and not board.is_personal else [level],
        level=level,
        page=page,
        rows=rows,
        with_ranks=level != "course" and not board.is_personal,
        several_forms=several_forms,
        **context,
    )


def _matches(group: Group, words: Sequence[str]) -> bool:
    note = class_label(group) if isinstance(group, ClassResult) else group.code
    text = f"{group.name} {note}".casefold()
    return all(word in text for word in words)
