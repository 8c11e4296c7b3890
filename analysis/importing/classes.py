"""Sorts responses into teaching classes."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from django.utils.translation import gettext as _

from analysis.importing.masking import shown
from analysis.importing.parts import ItemSpec, Part
from analysis.importing.problems import Report, located
from analysis.importing.roles import CLASS_ROLES, label_of, labels_in
from analysis.importing.semesters import join_semester, semester_in
from analysis.importing.staff import Person, Roster, Unreadable, plain, read_team, team_key
from analysis.importing.tables import Array, group
from analysis.lists import with_commas
from analysis.models import Teacher


@dataclass(eq=False)
class ClassDraft:
    """A class as the files give it."""

    semester: str
    code: str
    course_code: str
    course: str
    course_type: str
    department: str
    enrolled: int | None
    people: list[Person]
    place: str
    pieces: list[tuple[Part, Array]]  # its rows in each table
    teachers: list[Teacher] = field(default_factory=list)
    items: list[ItemSpec] = field(default_factory=list)
    size: int = 0

    @property
    def team(self) -> str:
        return team_key(self.teachers)

    @property
    def title(self) -> str:
        return f"{self.code} {with_commas(teacher.name for teacher in self.teachers)}"


class NoSemester(Exception):
    pass


def find_classes(
    parts: list[Part], semester: str, roster: Roster, report: Report
) -> list[ClassDraft]:
    drafts = [draft for part in parts for draft in _read_part(part, semester, report)]
    _qualify_codes(drafts)
    for draft in drafts:
        draft.teachers = [roster.numbered(p, draft.place) for p in draft.people if p.number]
    classes: dict[tuple[str, str, str], ClassDraft] = {}
    for draft in drafts:
        names = [person.name for person in draft.people if not person.number]
        draft.teachers += [roster.named(name, draft.code, draft.place) for name in names]
        draft.teachers = list({teacher.key: teacher for teacher in draft.teachers}.values())
        first = classes.setdefault((draft.semester, draft.code, draft.team), draft)
        if first is not draft:
            _absorb(first, draft, report)
    return [classes[key] for key in sorted(classes)]


def _read_part(part: Part, semester: str, report: Report) -> list[ClassDraft]:
    table, rows = part.table, np.flatnonzero(part.usable)
    labels = labels_in(part.roles, *CLASS_ROLES)
    keys = [table.source[rows], *(table.columns[label].identities[rows] for label in labels)]
    first, groups = group(keys, len(rows))
    members = np.split(rows[np.argsort(groups, kind="stable")], np.bincount(groups).cumsum()[:-1])
    terms = {
        label: len(table.columns[label].counts()) for label in labels_in(part.roles, "semester")
    }
    drafts = []
    for index in np.argsort(first):
        row = int(members[index][0])
        cells = defaultdict(list)
        for label in labels:
            cells[part.roles[label]].append(table.columns[label][row])
        try:
            name = _semester(part, row, cells, semester, max(terms.values(), default=0), report)
            drafts.append(_draft(part, members[index], cells, name))
        except Unreadable as fault:
            count = table.count(members[index])
            report.fault(
                re.sub(r"[\d.]", "", str(fault)), located(table.place(row), str(fault)), count
            )
            report.rows_refused += count
        except NoSemester:
            continue
    return drafts


def _semester(
    part: Part, row: int, cells: dict[str, list[str]], stated: str, terms: int, report: Report
) -> str:
    year, term = (plain("".join(cells[role])) for role in ("year", "semester"))
    label = label_of(part.roles, "year")
    if term == "3" and label_of(part.roles, "semester").lower() == "xqm":
        term = "1"  # 正方's field for the term holds 3, 12 or 16
    found = join_semester(year, term, academic=not re.fullmatch(r"(?i)\W*(年度|年份|year)", label))
    if found and stated and found != stated:
        message = _("学期是 %(found)s，不是指定的 %(stated)s。")
        raise Unreadable(message % {"found": found, "stated": stated})
    if found or (stated and (terms <= 1 or not term)):
        return found or stated
    source = part.table.sources[part.table.source[row]]
    if not stated and (term or not terms):
        for caption in source.captions:
            if found := semester_in(caption, term):
                report.note(_("学期取自标题或文件名：%(semester)s。") % {"semester": found})
                return found
    if terms > 1 or (terms and not term):
        message = _("看不懂学期“%(value)s”。请写成 2025-2026-1 这样。")
        raise Unreadable(message % {"value": shown(f"{year} {term}".strip())})
    text = _("看不懂学期“%(value)s”。请指定学期。") if term else _("文件里没有学期。请指定学期。")
    report.ask(text % {"value": f"{year} {term}".strip()[:30]}, "--semester 2025-2026-1")
    raise NoSemester


def _draft(part: Part, rows: Array, cells: dict[str, list[str]], semester: str) -> ClassDraft:
    def cell(role: str) -> str:
        text = " ".join("".join(cells[role]).split())
        if len(text) > 500:
            raise Unreadable(_("课程、教学班或学院的名称过长。"))
        if role in ("class", "course_code") and re.fullmatch(r"\d(\.\d+)?[eE]\+\d+", text):
            message = _("编号 %(value)s 被 Excel 改成了科学记数法。请把这一列设为文本后重新导出。")
            raise Unreadable(message % {"value": text})
        return plain(text) if role in ("class", "section", "course_code", "enrolled") else text

    numbers, names = (
        ";".join(filter(None, cells[role]))[:2000] for role in ("teacher_id", "teacher")
    )
    people = read_team(numbers, names)
    if not people:
        raise Unreadable(_("教师一栏是空的。"))
    if cells["teacher_id"] and not people[0].number:
        raise Unreadable(_("教师工号是空的。文件里有工号时，每位教师都要有。"))
    course_code, course = cell("course_code"), cell("course")
    if not course_code and (found := re.fullmatch(r"[\[【](\w+)[\]】]\s*(.+)", course)):
        course_code, course = found.groups()
    code, whole = cell("class") or cell("section"), course_code or course
    if not code and (cells["class"] or cells["section"]):
        raise Unreadable(_("教学班一栏是空的。"))
    if not (code or whole) and (cells["course"] or cells["course_code"]):
        raise Unreadable(_("课程一栏是空的。"))
    # Section 01 is a class only together with its course, and Excel makes it 1.
    is_section = not cell("class") or re.fullmatch(r"0?\d{1,2}班?|[A-Z]班?", code)
    if code and whole and is_section and not (len(whole) > 3 and whole in code):
        code = f"{whole}-{code.lstrip('0').zfill(2) if code.isdigit() else code}"
    enrolled = re.fullmatch(r"(\d{1,6})人?", cell("enrolled").replace(",", ""))
    return ClassDraft(
        semester=semester,
        code=code or whole or "-",
        course_code=course_code,
        course=course,
        course_type=cell("course_type"),
        department=cell("department"),
        enrolled=int(enrolled[1]) if enrolled else None,
        people=people,
        place=part.table.place(int(rows[0])),
        pieces=[(part, rows)],
    )


def _qualify_codes(drafts: list[ClassDraft]) -> None:
    """A code that several courses use names a class only together with its course."""
    codes, names = defaultdict(set), defaultdict(set)
    for draft in drafts:
        codes[draft.semester, draft.code].add(draft.course_code)
        if not draft.course_code:
            names[draft.semester, draft.code].add(draft.course)
    for draft in drafts:
        courses = (codes if draft.course_code else names)[draft.semester, draft.code] - {""}
        if len(courses) > 1 and (course := draft.course_code or draft.course):
            draft.code = f"{course}-{draft.code}"


def _absorb(first: ClassDraft, other: ClassDraft, report: Report) -> None:
    if first.department and other.department not in ("", first.department):
        text = _("%(place)s：教学班 %(code)s 的开课学院是%(other)s，前面却是%(first)s。")
        about = {"place": other.place, "code": first.code}
        count = sum(part.table.count(rows) for part, rows in other.pieces)
        report.fault(
            "department",
            text % {**about, "other": other.department, "first": first.department},
            count,
        )
        report.rows_refused += count
        return
    first.pieces += other.pieces
    for detail in ("course_code", "course", "course_type", "department", "enrolled"):
        setattr(first, detail, getattr(first, detail) or getattr(other, detail))
