"""Finds the header among title rows, and joins one of several rows into labels."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from django.utils.translation import gettext as _

from analysis.importing.answers import read_answer
from analysis.importing.headers import LEVEL, REPEAT, header_score, recognise
from ml.text.normalise import fold

Cells = list[str]
# What a report may state once above the table, with the header that each then gets.
_FACTS = {
    "teacher": "教师姓名",
    "teacher_id": "教师工号",
    "course": "课程名称",
    "course_code": "课程代码",
    "class": "教学班",
    "section": "课序号",
    "department": "开课学院",
    "some_department": "学院",
}
_FACT = re.compile(r"([^\s:：,，;；]{2,12})[:：]\s*(.+?)(?=[\s,，;；]+[^\s:：,，;；]{2,12}[:：]|$)")
_ITEM_FACT = re.compile(r"权重|满分|分值|weights?")


def find_header(rows: list[Cells]) -> int | None:
    scores = [0 if facts_in([row]) else header_score(row) for row in rows]
    enough = max(2, max(scores, default=0) - 1)
    for index, score in enumerate(scores):
        if score >= enough:
            return index
    lone = (i for i, row in enumerate(rows) if any(recognise(c)[0] == "comment" for c in row))
    return next(lone, None)


def find_unknown_header(rows: list[Cells]) -> int | None:
    """The first full row, unless it looks like a student's answers, which must not be shown."""
    widths = [sum(map(bool, row)) for row in rows]
    if len(rows) < 2 or max(widths) < 2:
        return None
    index = next(i for i, width in enumerate(widths) if width >= max(2, max(widths) * 0.7))
    cells = list(filter(None, rows[index]))
    repeated = any(
        a == b != "" for row in rows[index + 1 :] for a, b in zip_longest(rows[index], row)
    )
    if repeated or any(read_answer(cell).is_rating or re.search(r"\d{5}", cell) for cell in cells):
        return None
    return index


def is_group_row(row: Cells, header: Cells) -> bool:
    """Whether the row above a header groups its columns."""
    filled = [cell for cell in row if cell]
    if not filled or facts_in([row]) or any(re.search(r"[:：]|20\d\d", cell) for cell in filled):
        return False
    if any(above and not below for above, below in zip_longest(row, header)):
        return len(filled) > 1
    return len(set(filled)) > 1 or (not row[0] and not recognise(header[row.index(filled[0])])[0])


def continues(header: list[Cells], row: Cells) -> bool:
    """Whether a row is one more row of the header."""
    filled = [cell for cell in row if cell]
    if _ITEM_FACT.fullmatch(fold(filled[0])) or header_score(row) >= 3:
        return True
    pairs = list(zip_longest(header[-1], row, fillvalue=""))
    named = [
        (above, below)
        for above, below in pairs
        if recognise(above)[0] in (*_FACTS, "semester", "student_id")
    ]
    if not named or any(b not in ("", a) and not header_score([b]) for a, b in named):
        return False
    fresh = [below for above, below in pairs if below not in ("", above)]
    rated = [cell for cell in fresh if read_answer(cell).is_rating]
    return not rated or (len(rated) > 2 and rated == [str(n + 1) for n in range(len(rated))])


def labels_of(header: list[Cells]) -> list[str]:
    width = max(map(len, header))
    rows = [[" ".join(cell.split()) for cell in row] + [""] * (width - len(row)) for row in header]
    about = [row for row in rows[1:] if _ITEM_FACT.fullmatch(fold(next(filter(None, row))))]
    rows = [row for row in rows if row not in about]
    for above, below in pairwise(rows):
        for column in range(1, width):
            # A group's name is written once, over the first of its columns.
            grouped = below[column - 1] not in ("", above[column - 1])
            if not above[column] and below[column] and grouped:
                above[column] = above[column - 1]
    seen: Counter[str] = Counter()
    labels = []
    for column in range(width):
        label = LEVEL.join(dict.fromkeys(row[column] for row in rows if row[column]))
        for row in about:
            if label and row[column][:1].isdigit():
                kind = next(filter(None, row)).replace("分值", "满分").rstrip("sS")
                label += f"（{kind}{row[column]}）"
        label = label[:500] or unnamed(column)
        seen[label] += 1
        labels.append(label if seen[label] == 1 else f"{label}{REPEAT}{seen[label]}")
    return labels


def unnamed(column: int) -> str:
    """A column without a header goes by its letter, in brackets."""
    letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
    return f"[{letters}]"


def facts_in(rows: list[Cells]) -> dict[str, str]:
    """What captions such as 任课教师：王伟 state, by the header that a column of it would have."""
    facts = {}
    for row in rows:
        filled = [cell for cell in row if cell]
        if filled and re.match(r"[^:：]{2,12}[:：]", filled[0]):
            for name, value in _FACT.findall("  ".join(filled)[:1000]):
                if (role := recognise(name)[0]) in _FACTS and not recognise(value)[0]:
                    facts[_FACTS[role]] = value.strip()
    return facts


def no_header(title: str) -> str:
    return _("%(sheet)s：找不到表头。表格应有一行列名，如教师姓名、课程名称、评语。") % {
        "sheet": title
    }
