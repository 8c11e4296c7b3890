"""Gives a role to each column whose header names one."""

import re

from django.utils.translation import gettext as _

from analysis.importing.answers import read_answer
from analysis.importing.choices import ColumnChoice
from analysis.importing.headers import recognise
from analysis.importing.limits import MAX_COLUMNS
from analysis.importing.problems import Refused, Report
from analysis.importing.tables import Array, Table, group

Roles = dict[str, str]  # by label; "" until the cells have been looked at
CLASS_ROLES = (
    *("semester", "year", "department", "course_code", "course", "course_type"),
    *("class", "section", "teacher_id", "teacher", "enrolled"),
)
STUDENT_ROLES = ("student_id", "student_name", "respondent", "private")
ITEM_ROW_ROLES = ("item_name", "item_value", "item_group", "item_weight", "item_maximum")
CHOOSABLE_ROLES = ("rating", "comment", "ignore", *CLASS_ROLES, *STUDENT_ROLES, *ITEM_ROW_ROLES)


def labels_in(roles: Roles, *wanted: str) -> list[str]:
    return [label for role in wanted for label, found in roles.items() if found == role]


def label_of(roles: Roles, *wanted: str) -> str:
    return next(iter(labels_in(roles, *wanted)), "")


def classes_of(table: Table, roles: Roles) -> tuple[Array, Array]:
    """Each class's first row and each row's class, going by the text of the cells."""
    naming = set(CLASS_ROLES) - {"department", "course_type", "enrolled"}
    keys = [table.columns[label].identities for label in labels_in(roles, *naming)]
    return group(keys, len(table))


def is_constant(table: Table, label: str, classes: tuple[Array, Array]) -> bool:
    """Whether nearly every row agrees with the first row of its class."""
    identities = table.columns[label].identities
    return bool((identities != identities[classes[0]][classes[1]]).sum() <= 0.02 * len(table))


def name_columns(table: Table, chosen: dict[str, ColumnChoice], report: Report) -> Roles:
    roles = {label: recognise(label)[0] for label in table.columns}
    stated = {label: c["role"] for label, c in chosen.items() if label in roles and "role" in c}
    for label, role in stated.items():
        if roles[label] in ("student_id", "student_name") and role not in STUDENT_ROLES:
            if role == "ignore":
                continue
            message = _("“%(column)s”列是学生的身份信息，不能改作他用。如果不是，请修改列名。")
            raise Refused(message % {"column": label})
        roles[label] = role
    for label in labels_in(roles, *CLASS_ROLES, "some_class", "some_department"):
        if not table.columns[label].filled.any():
            roles[label] = "ignore"
    _keep_best(table, roles, stated, report)
    _settle_names(table, roles)
    _settle_classes(table, roles, report)
    _complete_item_rows(table, roles)
    if not _has_row_per_item(table, roles, stated):
        for label in labels_in(roles, *ITEM_ROW_ROLES):
            roles[label] = "" if roles[label] in ("item_name", "item_value") else "ignore"
    for role in ITEM_ROW_ROLES:
        for label in _ranked(roles, role, stated)[1:]:
            is_maximum = role == "item_value" and "分值" in label
            roles[label] = "item_maximum" if is_maximum else "ignore"
    return roles


def _ranked(roles: Roles, role: str, stated: Roles) -> list[str]:
    return sorted(labels_in(roles, role), key=lambda c: -1 if c in stated else recognise(c)[1])


def _keep_best(table: Table, roles: Roles, stated: Roles, report: Report) -> None:
    for role in CLASS_ROLES:
        best, *others = _ranked(roles, role, stated) or [""]
        for label in others:
            tied = (label in stated) == (best in stated) and (
                label in stated or recognise(label)[1] == recognise(best)[1]
            )
            if tied and role.startswith("teacher") and (label in stated or _is_member(label, best)):
                continue
            roles[label] = "ignore"
            cell = next(iter(table.columns[label].counts(1)))
            if role == "teacher" and cell.isdigit() and "teacher_id" not in roles.values():
                roles[label] = "teacher_id"
            elif tied and role in ("teacher", "teacher_id", "class"):
                keys = [table.columns[best].identities, table.columns[label].identities]
                if len(group(keys, len(table))[0]) > len(group(keys[:1], len(table))[0]):
                    text = _("“%(first)s”和“%(second)s”两列用途相同而内容不同，请忽略其中一列。")
                    report.ask(
                        text % {"first": best, "second": label}, f'--column "{label}=ignore"'
                    )


def _is_member(label: str, other: str) -> bool:
    """As 教师2 is beside 教师1."""
    return bool(re.search(r"\D\d", label)) and re.sub(r"\d", "", label) == re.sub(r"\d", "", other)


def _settle_names(table: Table, roles: Roles) -> None:
    """A bare 姓名 is the teacher's only if it goes with the staff number, row after row."""
    labels = list(roles)
    number = label_of(roles, "teacher_id")
    for label in labels_in(roles, "some_name"):
        roles[label] = "student_name"
        if number and "teacher" not in roles.values():
            teachers = group([table.columns[number].identities], len(table))
            beside = abs(labels.index(label) - labels.index(number)) == 1
            if is_constant(table, label, teachers) and (
                beside or len(table) > 2 * len(teachers[0])
            ):
                roles[label] = "teacher"


def _settle_classes(table: Table, roles: Roles, report: Report) -> None:
    for label in _ranked(roles, "some_class", {}):
        if label_of(roles, "class", "section"):
            roles[label] = "private"
        elif _names_teaching_classes(table, roles, label):
            roles[label] = "class"
        else:
            roles[label] = "private"
            text = _("“%(column)s”列看来是学生的行政班，未使用；同一课程和教师算作一个教学班。")
            report.note(text % {"column": label})
    for label in _ranked(roles, "some_department", {}):
        is_courses = "department" not in roles.values() and is_constant(
            table, label, classes_of(table, roles)
        )
        roles[label] = "department" if is_courses else "private"


def _names_teaching_classes(table: Table, roles: Roles, label: str) -> bool:
    column, course = table.columns[label], label_of(roles, "course_code", "course")
    names = column.counts(2000)
    if re.search("上课|授课|任课", label) or all(re.fullmatch(r"\d\d?班?", n) for n in names):
        return True
    courses = [table.columns[c] for c in labels_in(roles, "course_code", "course")]
    if any(c[0] and c[0] in column[0] for c in courses):
        return True
    if any(re.search(r"[\u4e00-\u9fff]\(?\d{2}|\d{2}级", name) for name in names):
        return False
    classes = group([column.identities], len(table))
    return not course or is_constant(table, course, classes)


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
    student = label_of(roles, "student_id", "respondent", "student_name")
    if student and "item_name" not in roles.values():
        keys = [classes_of(table, roles)[1], table.columns[student].identities]
        first, students = group(keys, len(table))
        for label in unknown if len(first) <= len(table) * 0.6 else []:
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
    for label in _ranked(roles, "item_name", stated):
        column = table.columns[label]
        names = column.counts(50_000)
        fits = 0 < len(names) <= MAX_COLUMNS
        if fits and label not in stated and re.search("(评[价估教]内容|问题)$", label):
            fits = column.filled.mean() > 0.98 and min(names.values()) > 1
            if fits and (student := label_of(roles, "student_id", "respondent", "student_name")):
                keys = [classes_of(table, roles)[1], table.columns[student].identities]
                fits = len(group(keys, len(table))[0]) <= len(table) * 0.6
        if not fits:
            roles[label] = ""
        found |= fits
    return found
