"""A class's questionnaire and its responses, put together from the tables that hold them."""

import hashlib
import json
from collections import Counter, defaultdict
from dataclasses import astuple
from itertools import combinations
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from analysis.importing.classes import ClassDraft
from analysis.importing.parts import ItemSpec, Part, item_key
from analysis.importing.problems import Refused, Report
from analysis.importing.tables import Array

# A smaller class may have left items out by chance.
_TELLING_SIZE = 10


class Row(NamedTuple):
    ratings: str  # JSON
    comment: str
    source_file: str
    source_row: int


def fingerprint(items: list[ItemSpec]) -> str:
    described = sorted((item_key(item.text), *astuple(item)[1:]) for item in items)
    return hashlib.sha256(json.dumps(described).encode()).hexdigest()


def assign_items(classes: list[ClassDraft]) -> None:
    """One table may hold several questionnaires side by side, each class answering one."""
    answered: defaultdict[Part, dict[ClassDraft, frozenset[str]]] = defaultdict(dict)
    for draft in classes:
        for part, rows in _by_part(draft).items():
            keys = (key for key, (_texts, codes) in part.marks.items() if codes[rows].any())
            answered[part][draft] = frozenset(keys)
            draft.size += len(rows)
    for part, by_class in answered.items():
        sizes: Counter[frozenset[str]] = Counter()
        for draft, used in by_class.items():
            sizes[used] += draft.size
        whole = {used: _questionnaire(used, sizes) for used in sizes}
        specs = dict(zip(part.marks, part.items.values(), strict=True))
        for draft, used in by_class.items():
            _add_items(draft, [item for key, item in specs.items() if key in whole[used]])
    for draft in classes:
        if _is_split(draft):
            draft.size = len(class_rows(draft, []))


def _questionnaire(used: frozenset[str], sizes: Counter[frozenset[str]]) -> frozenset[str]:
    everything = frozenset[str]().union(*sizes)
    fuller = [other for other, _size in sizes.most_common(50) if other > used]
    nearest = min(fuller, key=len, default=everything if len(everything - used) < 2 else used)
    if sizes[used] >= _TELLING_SIZE and len(nearest - used) > 1 and used:
        return used
    return used if nearest == used else _questionnaire(nearest, sizes)


def _add_items(draft: ClassDraft, items: list[ItemSpec]) -> None:
    if not draft.items:
        draft.items = items
        return
    known = {item_key(item.text): item for item in draft.items}
    for item in items:
        other = known.setdefault(item_key(item.text), item)
        if (other.maximum, other.reversed) != (item.maximum, item.reversed):
            message = _("教学班 %(code)s 的“%(item)s”在两张表里的分制不同。请只导入其中一张。")
            raise Refused(message % {"code": draft.title, "item": item.text})
    draft.items = list(known.values())


def _by_part(draft: ClassDraft) -> dict[Part, Array]:
    pieces = defaultdict(list)
    for part, rows in draft.pieces:
        pieces[part].append(rows)
    return {part: np.concatenate(rows) for part, rows in pieces.items()}


def _is_split(draft: ClassDraft) -> bool:
    """Whether its ratings and its comments were exported apart."""
    kinds = {(bool(p.items), "comment" in p.roles.values()) for p, _rows in draft.pieces}
    return kinds == {(True, False), (False, True)}


def _rows(part: Part, rows: Array, keys: list[str]) -> list[Row]:
    table = part.table
    files = [table.sources[source].title for source in table.source[rows].tolist()]
    numbers = table.rows[rows].tolist()
    return list(map(Row, part.ratings(rows, keys), part.comments(rows), files, numbers))


def class_rows(draft: ClassDraft, keys: list[str]) -> list[Row]:
    """For a questionnaire with these item keys."""
    parts = _by_part(draft)
    if not _is_split(draft):
        return [row for part, rows in parts.items() for row in _rows(part, rows, keys)]
    rated: list[tuple[str, Row]] = []
    written: list[tuple[str, Row]] = []
    for part, rows in parts.items():
        students = part.students(rows) or [""] * len(rows)
        (rated if part.items else written).extend(
            zip(students, _rows(part, rows, keys), strict=True)
        )
    return _paired(rated, [(student, row) for student, row in written if row.comment])


def _paired(rated: list[tuple[str, Row]], written: list[tuple[str, Row]]) -> list[Row]:
    """Counting each student twice would let a small class pass for a large one.

    Without student numbers, comments go with any ratings: the two are never shown together.
    """
    by_student = all(student for student, _row in (*rated, *written))
    waiting = defaultdict(list)
    for student, row in rated:
        waiting[student if by_student else ""].append(row)
    rows = []
    for student, row in written:
        mates = waiting[student if by_student else ""]
        rows.append(row._replace(ratings=mates.pop().ratings) if mates else row)
    return rows + [row for rest in waiting.values() for row in rest]


def check_repeats(classes: list[ClassDraft], report: Report) -> None:
    """As when a workbook has a sheet of everything beside a sheet for each college."""
    for draft in classes:
        if len(draft.pieces) < 2 or _is_split(draft):
            continue
        keys = [item_key(item.text) for item in draft.items]
        sheets: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)
        for part, rows in draft.pieces:
            students = part.students(rows) or [""] * len(rows)
            for student, row in zip(students, _rows(part, rows, keys), strict=True):
                sheets[row.source_file].append((row.ratings, row.comment, student))
        for (first, a), (second, b) in combinations(list(sheets.items())[:50], 2):
            shared = set(a) & set(b)
            numbered = [row for row in shared if row[2].isalnum() and len(row[2]) > 4]
            alike = len(shared) > 2 and Counter(r[:2] for r in a) == Counter(r[:2] for r in b)
            if alike or len(numbered) * 2 > min(len(a), len(b)):
                text = _("%(first)s 和 %(second)s 里有相同的答卷。请跳过其中一张，以免重复计数。")
                report.ask(text % {"first": first, "second": second}, f'--skip-sheet "{first}"')
                return
