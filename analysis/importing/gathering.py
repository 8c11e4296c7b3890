"""Turns a table with a row per item into one with a row per response."""

import numpy as np
from django.utils.translation import gettext as _

from analysis.importing import limits
from analysis.importing.headers import LEVEL, REPEAT, recognise
from analysis.importing.problems import Refused
from analysis.importing.roles import (
    ITEM_ROW_ROLES,
    STUDENT_KEYS,
    STUDENT_ROLES,
    Roles,
    classes_of,
    label_of,
    labels_in,
)
from analysis.importing.tables import Array, Column, ColumnBuilder, Table, group, occurrence


def gather(table: Table, roles: Roles) -> tuple[Table, Roles]:
    item_rows, items = _items(table, roles)
    first, responses = group([_responses(table, roles, items)], len(table))
    limits.check_shape(table.title, len(first), len(item_rows))
    wide = table.take(first)
    wide.spans = np.bincount(responses)
    gathered = {label: role for label, role in roles.items() if role not in ITEM_ROW_ROLES}
    for label in labels_in(roles, *ITEM_ROW_ROLES):
        del wide.columns[label]
    for label in labels_in(roles, "comment", ""):
        wide.columns[label] = _joined(table.columns[label], responses, len(first))
    values = table.columns[label_of(roles, "item_value")]
    for item in np.argsort(item_rows):
        rows = np.flatnonzero(items == item)
        codes, numbers = np.zeros(len(first), values.codes.dtype), wide.rows.copy()
        codes[responses[rows]], numbers[responses[rows]] = values.codes[rows], table.rows[rows]
        label = _label(table, roles, rows[0])
        label += f"{REPEAT}{len(gathered)}" if label in gathered else ""
        wide.columns[label] = Column(values.texts, codes, numbers)
        role = recognise(label)[0]
        gathered[label] = role if role in ("comment", "total", "summary", *STUDENT_ROLES) else ""
    return wide, gathered


def item_labels(table: Table, roles: Roles) -> list[str]:
    return [_label(table, roles, row) for row in _items(table, roles)[0]]


def _items(table: Table, roles: Roles) -> tuple[Array, Array]:
    # Two questionnaires may give one item different weights.
    naming = labels_in(roles, "item_name", "item_group", "item_weight", "item_maximum")
    return group([table.columns[label].identities for label in naming], len(table))


def _responses(table: Table, roles: Roles, items: Array) -> Array:
    classes = classes_of(table, roles)[1]
    student = label_of(roles, *STUDENT_KEYS)
    if student and table.columns[student].filled.all():
        students = group([classes, table.columns[student].identities], len(table))[1]
        turns = occurrence(group([students, items], len(table))[1])
        # Numbers masked as 322*** are shared, and then only the order of rows tells students apart.
        if not turns.any():
            return students
        classes = students
    responses = _runs(classes, items)
    # A student who skipped the first item must not take the next student's answer to it.
    places = np.bincount(items, occurrence(responses)) / np.bincount(items)
    starts = (np.diff(places[items], prepend=0) <= 0) | (np.diff(classes, prepend=0) != 0)
    if starts.sum() <= (responses[-1] + 1) * 1.2:
        responses = np.cumsum(starts) - starts[0]
    if items.any() and responses[-1] > len(table) * 0.6:
        message = _(
            "%(sheet)s：每行是一道题，但看不出哪些行属于同一份答卷。"
            "请导出学号或答卷编号，或按答卷排序。"
        )
        raise Refused(message % {"sheet": table.title})
    return responses


def _runs(owners: Array, items: Array) -> Array:
    """A response goes on until an item comes up again."""
    responses = np.empty(len(items), np.int64)
    number, current, seen = -1, -1, set[int]()
    for row, (owner, item) in enumerate(zip(owners, items, strict=True)):
        if owner != current or item in seen:
            number, current, seen = number + 1, owner, set()
        seen.add(item)
        responses[row] = number
    return responses


def _label(table: Table, roles: Roles, row: int) -> str:
    def cell(role: str) -> str:
        label = label_of(roles, role)
        return " ".join(table.columns[label][row].split())[:500] if label else ""

    label = LEVEL.join(filter(None, [cell("item_group"), cell("item_name")]))
    for word, role in (("满分", "item_maximum"), ("权重", "item_weight")):
        label += f"（{word}{cell(role)}）" if cell(role) else ""
    return label or "[ ]"


def _joined(column: Column, responses: Array, size: int) -> Column:
    """A comment may be on each of a response's rows, on one of them, or differ by item."""
    rows = np.flatnonzero(column.filled)
    rows = np.sort(rows[group([responses[rows], column.identities[rows]], len(rows))[0]])
    if len(rows) == len(np.unique(responses[rows])):
        codes = np.zeros(size, column.codes.dtype)
        codes[responses[rows]] = column.codes[rows]
        return Column(column.texts, codes)
    texts = [""] * size
    for row in rows.tolist():
        texts[responses[row]] += "\n" + column[row]
    builder = ColumnBuilder()
    builder.extend(texts)
    return builder.finish()
