"""Rows held by column, each distinct text once, so that work is done per text and not per cell."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from analysis.importing.headers import WORDS, recognise

Array = NDArray[Any]
_TEXT = np.dtypes.StringDType()
_BLANK = frozenset(WORDS["cells"]["blank"])
_NULL = WORDS["cells"]["null"]
_PADDING = " \t\r\n\v\f\xa0\u3000\ufeff\u200b"
_REMEMBERED_TEXTS = 20_000
# The roles of columns that may hold anything a student wrote.
FREE_TEXT = ("", "comment", "item_name", "item_value", "total", "some_detail")


@dataclass
class Column:
    texts: Array  # the first is blank; a text may occur twice
    codes: Array  # for each row, an index into texts
    rows: Array | None = None  # each cell's row in its sheet, where that is not the table's

    def __getitem__(self, row: int) -> str:
        return self.texts[self.codes[row]]

    def map(self, function: Callable[[str], Any], dtype: Any) -> Array:
        used = np.flatnonzero(np.bincount(self.codes))
        results = np.zeros(len(self.texts), dtype)
        results[used] = np.fromiter((function(self.texts[c]) for c in used), dtype, len(used))
        return results[self.codes]

    def counts(self, most: int | None = None) -> Counter[str]:
        """Of the filled cells, or of about `most` of them, evenly spread."""
        codes = self.codes[self.filled]
        if most:
            codes = codes[:: len(codes) // most + 1]
        counted: Counter[str] = Counter()
        for code, number in zip(*np.unique(codes, return_counts=True), strict=True):
            counted[self.texts[code]] += int(number)
        return counted

    @cached_property
    def filled(self) -> Array:
        return (self.texts != "")[self.codes]

    @cached_property
    def identities(self) -> Array:
        """For each row a small number, the same where the text is the same."""
        hashes = np.fromiter(map(hash, self.texts), np.int64, len(self.texts))
        distinct, numbers = np.unique(hashes, return_inverse=True)
        return numbers.astype(np.min_scalar_type(len(distinct)))[self.codes]


@dataclass(frozen=True)
class Source:
    """The rows under one header of one sheet."""

    title: str
    captions: tuple[str, ...]  # texts that may name the semester, nearest first
    optional: bool  # one of a workbook's sheets or a zip's files, so possibly not data


@dataclass
class Table:
    """All the rows that have the same headers."""

    columns: dict[str, Column]
    sources: list[Source]
    source: Array
    rows: Array
    # How many rows of the sheet each row stands for, after gathering a row per item.
    spans: Array | None = None

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def title(self) -> str:
        return self.sources[0].title

    def take(self, rows: Array) -> "Table":
        columns = {
            label: Column(c.texts, c.codes[rows], None if c.rows is None else c.rows[rows])
            for label, c in self.columns.items()
        }
        spans = None if self.spans is None else self.spans[rows]
        return replace(
            self, columns=columns, source=self.source[rows], rows=self.rows[rows], spans=spans
        )

    def distinct(self, *labels: str) -> int:
        """How many different rows there are, going by these columns."""
        return len(group([self.columns[label].identities for label in labels], len(self))[0])

    def count(self, chosen: Array) -> int:
        """How many rows of the sheets these rows stand for."""
        return len(self.rows[chosen]) if self.spans is None else int(self.spans[chosen].sum())

    def place(self, row: int, label: str = "") -> str:
        rows = self.columns[label].rows if label else None
        number = (self.rows if rows is None else rows)[row]
        return place(self.sources[self.source[row]].title, int(number))


def place(title: str, row: int) -> str:
    return _("%(sheet)s 第 %(row)d 行") % {"sheet": title, "row": row}


def group(keys: Sequence[Array], length: int) -> tuple[Array, Array]:
    """Each group's first row, and each row's group, for the rows that agree in every key."""
    combined = np.zeros(length, np.int64)
    for key in keys:
        distinct, numbers = np.unique(key, return_inverse=True)
        combined = np.unique(combined * len(distinct) + numbers, return_inverse=True)[1]
    return np.unique(combined, return_index=True)[1], combined


def occurrence(groups: Array) -> Array:
    """For each row, how many earlier rows are in its group."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks


def tidy(cell: str) -> str:
    text = cell.strip(_PADDING)
    if text in _BLANK:
        return ""
    return text.replace("\0", "").replace("_x000D_", "").replace("\r\n", "\n")


def _empty_nulls(column: Column, is_free: bool) -> None:
    """A system that writes NULL does so in every empty cell; otherwise a student wrote it."""
    nulls = np.logical_or.reduce([column.texts == word for word in _NULL])
    has_empty_cells = (column.texts == "")[column.codes].any()
    if not is_free or (not has_empty_cells and nulls[column.codes].sum() > 1):
        column.texts[nulls] = ""


def _unwrap_formulas(column: Column) -> None:
    """Some systems write every cell as ="…", so that Excel keeps it as text."""
    wrapped = np.strings.startswith(column.texts, '="') & np.strings.endswith(column.texts, '"')
    if wrapped[column.codes].sum() > 1 and (wrapped | (column.texts == "")).all():
        column.texts[:] = [tidy(text[2:-1].replace('""', '"')) for text in column.texts]


@dataclass
class ColumnBuilder:
    known: dict[str, int] = field(default_factory=dict)
    texts: Array = field(default_factory=lambda: np.array([""], _TEXT))
    codes: list[Array] = field(default_factory=list)

    def extend(self, cells: Sequence[str]) -> None:
        if len(self.known) > _REMEMBERED_TEXTS:
            self.known.clear()
        fresh = [cell for cell in dict.fromkeys(cells) if cell not in self.known]
        start = len(self.texts)
        self.known.update(zip(fresh, count(start)))
        # Grown in place: joining pieces would hold all the comments twice.
        self.texts.resize(start + len(fresh), refcheck=False)
        self.texts[start:] = [tidy(cell) for cell in fresh]
        codes = map(self.known.__getitem__, cells)
        self.codes.append(np.fromiter(codes, np.min_scalar_type(len(self.texts)), len(cells)))

    def finish(self) -> Column:
        return Column(self.texts, np.concatenate(self.codes))


class TableBuilder:
    def __init__(self, labels: list[str]) -> None:
        self.columns = {label: ColumnBuilder() for label in labels}
        self.sources: dict[Source, int] = {}
        self.source: list[Array] = []
        self.rows: list[Array] = []

    def extend(
        self, source: Source, labels: list[str], rows: list[list[str]], numbers: list[int]
    ) -> None:
        for label, cells in zip(labels, zip(*rows, strict=True), strict=True):
            self.columns[label].extend(cells)
        index = self.sources.setdefault(source, len(self.sources))
        self.source.append(np.full(len(rows), index, np.int32))
        self.rows.append(np.array(numbers, np.int32))

    def finish(self) -> Table:
        columns = {label: builder.finish() for label, builder in self.columns.items()}
        for label, column in columns.items():
            _empty_nulls(column, is_free=recognise(label)[0] in FREE_TEXT)
            _unwrap_formulas(column)
        return Table(
            columns, list(self.sources), np.concatenate(self.source), np.concatenate(self.rows)
        )
