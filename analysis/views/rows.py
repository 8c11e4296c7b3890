"""How a class or a group is named in a list, and where it leads."""

from typing import Any, NamedTuple

from analysis.lists import with_commas
from analysis.stats.rows import ClassResult, Group
from analysis.views.dashboard import Dashboard


class Row(NamedTuple):
    group: Group
    note: str
    url: str
    narrowed: dict[str, Any]  # the scope of just this row's figures


def team_of(result: ClassResult) -> str:
    return with_commas(teacher.name for teacher in result.teachers)


def class_label(result: ClassResult) -> str:
    return f"{team_of(result)} {result.code}"


def row_of(board: Dashboard, level: str, group: Group, **narrowed: Any) -> Row:
    if isinstance(group, ClassResult):
        return Row(group, class_label(group), board.url("class", group.key), {"unit": group.key})
    page = board.url(level, group.key) if level != "course_type" else ""
    narrowed = {**board.given, level: group.key, **narrowed}
    return Row(group, group.code, page or board.url("classes", **narrowed), narrowed)


def parts_of(board: Dashboard) -> tuple[str, list[Group]]:
    """The next level down: departments, their teachers, and those teachers' classes."""
    if board.is_personal:
        return "class", list(board.classes)
    if board.kind == "course":
        return "class", list(board.results.classes(board.scope))
    if board.viewer.office and board.kind != "department":
        return "department", board.results.groups("department", board.scope)
    return "teacher", board.results.groups("teacher", board.scope)
