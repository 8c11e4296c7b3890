"""Checks on a table's rows. Each kind of fault is reported once, with its first row and count."""

import numpy as np
from django.utils.translation import gettext as _

from analysis.importing.answers import read_answer
from analysis.importing.choices import ColumnChoice, choice_for
from analysis.importing.contents import numbers_in
from analysis.importing.limits import MAX_COMMENT
from analysis.importing.masking import MASK, shown
from analysis.importing.problems import Report
from analysis.importing.roles import (
    CLASS_ROLES,
    STUDENT_KEYS,
    Roles,
    classes_of,
    label_of,
    labels_in,
)
from analysis.importing.scales import Scale
from analysis.importing.tables import Array, Column, Table


def fill_merged(table: Table, roles: Roles, report: Report) -> None:
    """Saved as CSV, a merged cell leaves its text in the first row and blanks below."""
    teachers = [table.columns[label] for label in labels_in(roles, "teacher", "teacher_id")]
    if not teachers:
        return
    named = np.logical_or.reduce([column.filled for column in teachers])
    classes = classes_of(table, roles)[1]
    repeats = named[1:] & named[:-1] & (classes[1:] == classes[:-1])
    if not named[0] or named.mean() > 0.5 or repeats.any():
        return
    coursed = np.zeros(len(table), bool)
    for label in labels_in(roles, "course", "course_code"):
        coursed |= table.columns[label].filled
    students = STUDENT_KEYS if "item_name" in roles.values() else ()
    for label in labels_in(roles, *CLASS_ROLES, *students):
        column = table.columns[label]
        # A new teacher without a number does not get the number of the one above.
        starts = {"teacher": named, "course": coursed}.get(roles[label].split("_")[0], False)
        above = np.maximum.accumulate(np.where(column.filled | starts, np.arange(len(table)), 0))
        table.columns[label] = Column(column.texts, column.codes[above])
    text = _("%(sheet)s：教师和课程只写在每组的第一行，已沿用到下面的空格。")
    report.note(text % {"sheet": table.title})


def is_averaged(table: Table, roles: Roles) -> bool:
    if label_of(roles, *STUDENT_KEYS):
        return False
    # A column for each option holds how many chose it.
    if sum(read_answer(label).kind == "word" for label in roles) > 2:
        return True
    if len(classes_of(table, roles)[0]) < len(table) * 0.9:
        return False
    numbers = [numbers_in(table.columns[c], 500) for c in labels_in(roles, "rating", "numbers")]
    given = np.concatenate([[], *numbers])
    given = given[~np.isnan(given)]
    if len(given) and (given % 0.5 != 0).mean() > 0.3:
        return len(table) > 1 or "summary" in roles.values()
    return "summary" in roles.values() and (len(table) > 2 or not len(given))


def off_scale(
    table: Table, roles: Roles, label: str, scale: Scale, bad: Array, report: Report
) -> Array:
    if bad.any():
        row = int(bad.argmax())
        cell = table.columns[label][row]
        own = [table.columns[c][row] for c in labels_in(roles, "student_id", "student_name")]
        about = {
            "place": table.place(row, label),
            "column": label,
            "value": MASK if cell in own and len(cell) > 2 else shown(cell),
            "low": scale.minimum,
            "high": scale.maximum,
        }
        if read_answer(cell).kind == "number":
            text = _("%(place)s“%(column)s”列：%(value)s 不在 %(low)g 到 %(high)g 分之间。")
            option = '--points "0=" | --scale 0-5' if cell == "0" else "--scale MIN-MAX"
        else:
            text = _("%(place)s“%(column)s”列：“%(value)s”不是这道题的分数或选项。")
            option = '--points "OPTION=POINTS,…"'
        report.fault(f"rating {label}", text % about, int(bad.sum()), option)
    return bad


def too_long(table: Table, label: str, report: Report) -> Array:
    column = table.columns[label]
    bad = (np.strings.str_len(column.texts) > MAX_COMMENT)[column.codes]
    if bad.any():
        text = _("%(place)s“%(column)s”列：评语超过 %(limit)d 字。")
        about = {"place": table.place(int(bad.argmax())), "column": label, "limit": MAX_COMMENT}
        report.fault("long", text % about, int(bad.sum()))
    return bad


def same_scale_throughout(
    table: Table, scales: dict[str, Scale], chosen: dict[str, ColumnChoice], report: Report
) -> None:
    """Files with the same headers are read together, yet one may be on a smaller scale."""
    inferred = {
        label: scale
        for label, scale in scales.items()
        if scale.maximum >= 10 and not scale.points and "scale" not in choice_for(chosen, label)
    }
    size = len(table.sources)
    if size < 2 or not inferred:
        return
    given, high = np.zeros(size), np.zeros(size)
    for label, scale in inferred.items():
        values = table.columns[label].map(scale.value, float)
        given += np.bincount(table.source, np.isfinite(values), size)
        high += np.bincount(table.source, values > (5 if scale.maximum == 10 else 10), size)
    for source in np.flatnonzero((given >= 10) & (high == 0))[:1]:
        text = _("%(sheet)s 的分数比其他表低得多，可能是另一种分制。请分开导入，或确认分制。")
        report.ask(text % {"sheet": table.sources[source].title}, "--scale MIN-MAX")


def against_the_rest(table: Table, scales: dict[str, Scale]) -> list[str]:
    """The items whose answers fall as the others' rise."""
    if len(scales) < 3:
        return []
    step = len(table) // 5000 + 1
    shares = np.column_stack(
        [
            Column(table.columns[label].texts, table.columns[label].codes[::step]).map(
                scale.value, float
            )
            / scale.maximum
            for label, scale in scales.items()
        ]
    )
    given = np.isfinite(shares)
    shares[~given] = 0
    found = []
    for index, label in enumerate(scales):
        rows = given[:, index] & (given.sum(axis=1) > 2)
        own = shares[rows, index]
        rest = (shares[rows].sum(axis=1) - own) / (given[rows].sum(axis=1) - 1)
        if len(own) >= 30 and own.std() > 1e-9 and rest.std() > 1e-9:
            is_low = own.mean() < rest.mean() - 0.15
            if is_low and np.corrcoef(own, rest)[0, 1] < -0.4:
                found.append(label)
    return found
