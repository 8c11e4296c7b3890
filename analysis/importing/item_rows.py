"""Recognises a table with a row per item."""

import re

from analysis.importing.answers import read_answer
from analysis.importing.limits import MAX_COLUMNS
from analysis.importing.roles import (
    ITEM_ROW_ROLES,
    Roles,
    labels_in,
    ranked,
    students_of,
)
from analysis.importing.tables import Array, Table, group


def settle_item_rows(table: Table, roles: Roles, stated: Roles) -> None:
    _complete_item_rows(table, roles)
    if not _has_row_per_item(table, roles, stated):
        for label in labels_in(roles, *ITEM_ROW_ROLES):
            roles[label] = "" if roles[label] in ("item_name", "item_value") else "ignore"
    for role in ITEM_ROW_ROLES:
        for label in ranked(roles, role, stated)[1:]:
            is_maximum = role == "item_value" and "分值" in label
            roles[label] = "item_maximum" if is_maximum else "ignore"


def _recur(students: Array) -> bool:
    return bool(students.max() + 1 <= len(students) * 0.6)


def _complete_item_rows(table: Table, roles: Roles) -> None:
    """Taking a row per item for a row per response would multiply the responses."""
    unknown = {label: table.columns[label].counts(500) for label in labels_in(roles, "")}
    rated = [
        label
        for label, cells in unknown.items()
        if sum(n for cell, n in cells.items() if read_answer(cell).is_rating) * 2 > cells.total()
    ]
    values = labels_in(roles, "item_value") or rated
    if len(values) != 1 or set(rated) - set(values):
        return
    students = None if "item_name" in roles.values() else students_of(table, roles)
    if students is not None and _recur(students):
        for label in unknown:
            column = table.columns[label]
            is_once_each = len(group([students, column.identities], len(table))[0]) == len(table)
            if label not in rated and is_once_each and len(unknown[label]) * 2 <= len(table):
                roles[label] = "item_name"
                break
    if "item_name" in roles.values():
        roles[values[0]] = "item_value"


def _has_row_per_item(table: Table, roles: Roles, stated: Roles) -> bool:
    """评价内容 beside 评分 may name the item that is rated, or be a comment."""
    if "item_value" not in roles.values():
        return False
    found = False
    for label in ranked(roles, "item_name", stated):
        column = table.columns[label]
        names = column.counts(50_000)
        fits = 0 < len(names) <= MAX_COLUMNS
        if fits and label not in stated and re.search("(评[价估教]内容|问题)$", label):
            fits = column.filled.mean() > 0.98 and min(names.values()) > 1
            if fits and (students := students_of(table, roles)) is not None:
                fits = _recur(students)
        if not fits:
            roles[label] = ""
        found |= fits
    return found
