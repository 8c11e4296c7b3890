"""Gives a role to each column whose header names one."""

import re

from django.utils.translation import gettext as _

from analysis.importing.answers import read_answer
from analysis.importing.choices import ColumnChoice
from analysis.importing.headers import hints, recognise, squeeze
from analysis.importing.item_rows import settle_item_rows
from analysis.importing.problems import Refused, Report
from analysis.importing.roles import (
    CLASS_ROLES,
    STUDENT_ROLES,
    Roles,
    classes_of,
    is_constant,
    label_of,
    labels_in,
    ranked,
)
from analysis.importing.semesters import parse_semester
from analysis.importing.tables import Column, Table, group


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
    _find_unnamed_keys(table, roles)
    _settle_names(table, roles)
    _settle_classes(table, roles, report)
    settle_item_rows(table, roles, stated)
    return roles


def _keep_best(table: Table, roles: Roles, stated: Roles, report: Report) -> None:
    for role in CLASS_ROLES:
        best, *others = ranked(roles, role, stated) or [""]
        is_key = role in ("teacher", "teacher_id", "class")
        for label in others:
            tied = (label in stated) == (best in stated) and (
                label in stated or recognise(label)[1] == recognise(best)[1]
            )
            if tied and role.startswith("teacher") and (label in stated or _is_member(label, best)):
                continue
            roles[label] = "some_department" if squeeze(label) == "faculty" else "ignore"
            cell = next(iter(table.columns[label].counts(1)))
            if role in ("teacher", "course") and _rates(table, label, best):
                roles[label] = "rating"
            elif role == "teacher" and cell.isdigit() and "teacher_id" not in roles.values():
                roles[label] = "teacher_id"
            elif tied and is_key and table.distinct(best, label) > table.distinct(best):
                text = _("“%(first)s”和“%(second)s”两列用途相同而内容不同，请忽略其中一列。")
                report.ask(text % {"first": best, "second": label}, f'--column "{label}=ignore"')


def _rates(table: Table, label: str, other: str) -> bool:
    """As a column Instructor does, if it holds ratings beside Instructor Name."""
    varies = table.distinct(other, label) > 2 * table.distinct(other)
    return varies and _holds_ratings(table.columns[label])


def _is_member(label: str, other: str) -> bool:
    """As 教师2 is beside 教师1."""
    return bool(re.search(r"\D\d", label)) and re.sub(r"\d", "", label) == re.sub(r"\d", "", other)


def _find_unnamed_keys(table: Table, roles: Roles) -> None:
    """Overlooking a class or a staff number under an odd header would merge what is apart."""
    for label in labels_in(roles, ""):
        column = table.columns[label]
        cells = column.counts(200)
        if not column.filled.all():
            continue
        if not label_of(roles, "semester") and all(map(_is_semester, cells)):
            roles[label] = "semester"
        elif not label_of(roles, "teacher_id") and _holds_staff_numbers(table, roles, label):
            roles[label] = "teacher_id"
        elif not label_of(roles, "class", "section", "some_class"):
            codes = [table.columns[code][0] for code in labels_in(roles, "course_code")]
            extends_course = any(len(c) > 3 and c != column[0] and c in column[0] for c in codes)
            if extends_course or (hints(label, "class") and not _holds_ratings(column)):
                roles[label] = "some_class"


def _is_semester(cell: str) -> bool:
    return not cell.isdigit() and parse_semester(cell) is not None


def _holds_ratings(column: Column) -> bool:
    answers = [read_answer(cell) for cell in column.counts(200)]
    return all(answer.kind != "other" and answer.number <= 10 for answer in answers)


def _holds_staff_numbers(table: Table, roles: Roles, label: str) -> bool:
    column, teacher = table.columns[label], label_of(roles, "teacher", "some_name")
    if not (teacher and hints(label, "staff_number")) or hints(label, "identifying"):
        return False
    numbered = all(re.fullmatch(r"[A-Za-z]{0,4}\d{1,10}", cell) for cell in column.counts(200))
    return numbered and is_constant(table, teacher, group([column.identities], len(table)))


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
    for label in ranked(roles, "some_class", {}):
        if label_of(roles, "class", "section"):
            roles[label] = "private"
        elif _names_teaching_classes(table, roles, label):
            roles[label] = "class"
        else:
            roles[label] = "private"
            text = _("“%(column)s”列看来是学生的行政班，未使用；同一课程和教师算作一个教学班。")
            report.note(text % {"column": label})
    for label in ranked(roles, "some_department", {}):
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
