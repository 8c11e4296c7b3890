"""Reads a table as responses: its columns' roles, its items and the rows that cannot be taken."""

import hashlib
import json
import re
from dataclasses import dataclass, field

import numpy as np
from django.utils.translation import gettext as _

from analysis.importing import checks, headers
from analysis.importing.choices import ColumnChoice
from analysis.importing.contents import classify_columns
from analysis.importing.gathering import gather
from analysis.importing.masking import is_contact, mask
from analysis.importing.naming import name_columns
from analysis.importing.problems import Report
from analysis.importing.roles import Roles, label_of, labels_in
from analysis.importing.scales import Scale, find_scales
from analysis.importing.tables import Array, Table
from ml.text.normalise import fold


@dataclass(frozen=True, order=True)
class ItemSpec:
    text: str
    indicator: str
    minimum: float
    maximum: float
    reversed: bool
    weight: float


def item_key(text: str) -> str:
    return re.sub(r"\s+", "", fold(text))


@dataclass(eq=False)
class Part:
    """A table, understood."""

    table: Table
    roles: Roles
    header_roles: Roles  # of the columns in the file, which differ if it has a row per item
    chosen: dict[str, ColumnChoice]
    scales: dict[str, Scale] = field(default_factory=dict)
    items: dict[str, ItemSpec] = field(default_factory=dict)
    # By item key: the values as JSON texts, the first being null, and each row's index into them.
    marks: dict[str, tuple[Array, Array]] = field(default_factory=dict)
    own: list[str] = field(default_factory=list)  # the columns to mask in comments
    usable: Array = field(default_factory=lambda: np.ones(0, bool))

    def stated(self, label: str) -> ColumnChoice:
        """What the header says of an item, unless the administrator says otherwise."""
        return headers.declared(label) | self.chosen.get(label, {})

    def cells(self, label: str, rows: Array) -> list[str]:
        column = self.table.columns[label]
        return column.texts[column.codes[rows]].tolist()

    def ratings(self, rows: Array, keys: list[str]) -> list[str]:
        """As JSON, for a questionnaire with these item keys."""
        unanswered = ["null"] * len(rows)
        columns = [
            self.marks[key][0][self.marks[key][1][rows]] if key in self.marks else unanswered
            for key in keys
        ]
        return [f"[{','.join(row)}]" for row in zip(*columns, strict=True)] or ["[]"] * len(rows)

    def comments(self, rows: Array) -> list[str]:
        columns = [self.cells(label, rows) for label in labels_in(self.roles, "comment")]
        texts = ["\n".join(filter(None, row)) for row in zip(*columns, strict=True)]
        if not (texts and self.own):
            return texts or [""] * len(rows)
        owners = zip(*(self.cells(label, rows) for label in self.own), strict=True)
        return [text and mask(text, own) for text, own in zip(texts, owners, strict=True)]

    def students(self, rows: Array) -> list[str] | None:
        label = label_of(self.roles, "student_id", "respondent")
        return self.cells(label, rows) if label else None


def headers_digest(labels: list[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(labels)).encode()).hexdigest()


def map_columns(table: Table, chosen: dict[str, ColumnChoice], report: Report) -> Part:
    roles = header_roles = name_columns(table, chosen, report)
    checks.fill_merged(table, roles, report)
    if "item_name" in roles.values():
        table, roles = gather(table, roles)
        for label in roles.keys() - header_roles.keys():
            roles[label] = chosen.get(label, {}).get("role", roles[label])
    if label_of(roles, "teacher", "teacher_id"):
        classify_columns(table, roles, report)
    return Part(table, roles, header_roles, chosen)


def read_answers(part: Part, report: Report) -> None:
    table, labels = part.table, labels_in(part.roles, "rating")
    part.scales = find_scales(table, labels, part.chosen, "survey" in part.roles.values(), report)
    faulty, answered = np.zeros(len(table), bool), np.zeros(len(table), bool)
    for label, scale in part.scales.items():
        part.items[label] = item = _item(part, label, scale)
        values = table.columns[label].map(scale.value, float)
        faulty |= checks.off_scale(table, part.roles, label, scale, np.isinf(values), report)
        answered |= ~np.isnan(values)
        distinct, codes = np.unique(np.where(np.isfinite(values), values, -1), return_inverse=True)
        if distinct[0] != -1:
            distinct, codes = np.append(-1, distinct), codes + 1
        texts = np.array(["null", *(f"{value:g}" for value in distinct[1:])], object)
        part.marks[item_key(item.text)] = texts, codes.astype(np.min_scalar_type(len(texts)))
    _check_weights(part, report)
    checks.same_scale_throughout(table, part.scales, part.chosen, report)
    for label in checks.against_the_rest(table, part.scales):
        if "reversed" not in part.stated(label):
            text = _("给其他题打分越高的学生，给“%(column)s”打分越低。它是反向题吗？")
            option = f'--reverse "{label}" | --no-reverse "{label}"'
            report.ask(text % {"column": label}, option)
    for label in labels_in(part.roles, "comment"):
        faulty |= checks.too_long(table, label, report)
        answered |= table.columns[label].filled
    # Where there are only comments, a blank one is all that a student can have handed in.
    answered |= not labels or len(part.scales) < len(labels)
    if blank := table.count(~answered):
        text = _("%(sheet)s：%(count)d 行既无评分也无评语，已跳过。")
        report.note(text % {"sheet": table.title, "count": blank})
    report.rows_refused += table.count(faulty)
    part.usable = answered & ~faulty
    part.own = labels_in(part.roles, "student_id", "student_name") + [
        label
        for label in labels_in(part.roles, "private")
        if not headers.recognise(label)[0]
        or headers.hints(label, "identifying")
        or any(map(is_contact, table.columns[label].counts(5)))
    ]


def _item(part: Part, label: str, scale: Scale) -> ItemSpec:
    choice = part.stated(label)
    text = headers.item_text(label)
    if item_key(text) in part.marks:
        text = label.replace(headers.LEVEL, "：")
    while item_key(text) in part.marks:
        text += "′"
    return ItemSpec(
        text,
        choice.get("indicator", headers.indicator_of(label)),
        float(scale.minimum),
        float(scale.maximum),
        choice.get("reversed", False),
        float(choice.get("weight", 1)),
    )


def _check_weights(part: Part, report: Report) -> None:
    """Beside items of 20%, one without a weight can hardly weigh 1."""
    if any("weight" in headers.declared(label) for label in part.items):
        for label in part.items:
            if "weight" not in part.stated(label):
                text = _("其他题标明了权重，“%(column)s”没有。请给出它的权重，或忽略这一列。")
                report.ask(text % {"column": label}, f'--weight "{label}=WEIGHT"')
