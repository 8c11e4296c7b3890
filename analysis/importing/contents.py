"""Tells rating items from comments and the rest, where only the cells can."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np
from django.utils.translation import gettext as _

from analysis.importing.answers import read_answer
from analysis.importing.headers import WORDS, declared, hints, indicator_of, item_text, recognise
from analysis.importing.masking import is_name
from analysis.importing.problems import Report
from analysis.importing.roles import Roles, classes_of, is_constant, labels_in
from analysis.importing.tables import Array, Column, Table
from ml.text.normalise import fold

_IDENTIFIER = re.compile(r".{0,6}\d{5,}.{0,6}|\S+@\S+|[\d:/.\- T]{7,}")
_PUNCTUATION = re.compile(r"[，。！？；、,!?;]|\w \w+ \w")


def classify_columns(table: Table, roles: Roles, report: Report) -> None:
    classes = classes_of(table, roles)
    named = set(labels_in(roles, "rating", "comment"))
    for label in labels_in(roles, "", "some_detail"):
        roles[label] = _guess(table, label, roles[label], classes)
    _settle_numbers(table, roles)
    _doubt_constants(table, roles, named, classes)
    options = {
        cell for label in labels_in(roles, "rating") for cell in table.columns[label].counts(500)
    }
    for label in set(labels_in(roles, "comment")) - named:
        # 及时反馈 looks like a comment's header, but not over the same options as the other items.
        if len(cells := table.columns[label].counts(500).keys()) > 1 and cells <= options:
            roles[label] = "rating"
    for label in labels_in(roles, "rating", "numbers"):
        others = [other for other in labels_in(roles, "rating") if other != label]
        if label not in named and _is_derived(table, label, others):
            roles[label] = "total"
    if "rating" not in roles.values():
        # A total is all there is to go by.
        for label in labels_in(roles, "total")[:1]:
            roles[label] = "rating" if table.columns[label].filled.any() else "total"
    for label in labels_in(roles, "prose"):
        if hints(label, "remark") and "comment" in roles.values():
            roles[label] = "ignore"
        elif _speaks_of_teaching(table.columns[label]) and not hints(label, "identifying"):
            roles[label] = "comment"
        else:
            text = _("“%(column)s”列是文字。它是评语，还是应当忽略？")
            report.ask(text % {"column": label}, f'--column "{label}=comment|ignore"')
    for label in labels_in(roles, "numbers"):
        text = _("“%(column)s”列是数字。它是评分题，还是应当忽略？")
        report.ask(text % {"column": label}, f'--column "{label}=rating|ignore"')


def _guess(table: Table, label: str, role: str, classes: tuple[Array, Array]) -> str:
    cells = table.columns[label].counts(2000)
    kinds: Counter[str] = Counter()
    for cell, count in cells.items():
        kinds[read_answer(cell).kind] += count
    answered = kinds.total() - kinds["blank"]
    asks = bool(hints(label, "question") or indicator_of(label) or _is_sentence(item_text(label)))
    repeats = len(table) >= 3 * len(classes[0]) + 3 and is_constant(table, label, classes)
    if not answered:
        return "comment" if cells and hints(label, "comment") else "ignore"
    rated = 1 - kinds["other"] / answered
    if role == "some_detail":
        return "rating" if rated > 0.9 and (kinds["word"] or len(cells) > 2) else "ignore"
    identifying = _share(cells, lambda cell: is_name(cell) or _IDENTIFIER.fullmatch(cell)) > 0.5
    punctuated = _share(cells, _PUNCTUATION.search)
    if hints(label, "comment") and (kinds["number"] <= answered / 2) and rated < 0.9:
        if identifying:
            return "private"
        unsafe = hints(label, "identifying") and not hints(label, "anonymous")
        return "prose" if unsafe else "comment"
    if hints(label, "perhaps_comment") and rated < 0.9 and punctuated > 0.08:
        return "private" if identifying else "comment"
    if rated >= 0.6:
        if kinds["number"] < answered / 2:
            return "rating" if asks or kinds["word"] or not repeats else "ignore"
        if not _could_be_ratings(table.columns[label]):
            return "private" if identifying else "ignore"
        if asks and not hints(label, "quantity"):
            return "rating"
        return "ignore" if repeats and len(cells) > 1 else "numbers"
    if identifying or hints(label, "identifying"):
        return "private"
    return _guess_text(label, cells, asks, repeats and bool(table.columns[label].filled.all()))


def _guess_text(label: str, cells: Counter[str], asks: bool, repeats: bool) -> str:
    if repeats or any("┋" in cell for cell in cells):
        return "ignore"
    punctuated = _share(cells, _PUNCTUATION.search)
    is_prose = punctuated > 0.15 or max(map(len, cells)) > 20
    lettered = all(read_answer(cell).letter for cell in cells)
    few = len(cells) <= 7 and cells.total() >= 3 * len(cells)
    if lettered or (asks and few and not is_prose):
        return "rating"
    if hints(label, "perhaps_comment") and (is_prose or not few):
        return "comment"
    if is_prose and hints(label, "question") and punctuated > 0.3:
        return "comment"
    is_varied = len(cells) > cells.total() / 3 and max(map(len, cells)) > 4
    return "prose" if is_prose or asks or (is_varied and label.startswith("[")) else "ignore"


def _is_sentence(text: str) -> bool:
    return len(text.split()) >= 3 if text.isascii() else len(text) >= 7


def _speaks_of_teaching(column: Column) -> bool:
    """The office's notes are on few rows, and the names of items are few and on every row."""
    cells, filled = column.counts(500), column.filled.mean()
    if filled < 0.3 or len(cells) < (5 if filled < 1 else 50):
        return False
    on_topic = _share(cells, lambda cell: re.search(WORDS["cells"]["teaching"], fold(cell)))
    return on_topic > 0.3 and _share(cells, _PUNCTUATION.search) > 0.3


def _share(cells: Counter[str], test: Callable[[str], object]) -> float:
    return sum(count for cell, count in cells.items() if test(cell)) / cells.total()


def numbers_in(column: Column, rows: int) -> Array:
    """Of the first rows, with NaN for what is not a number."""
    head = Column(column.texts, column.codes[:rows])
    return head.map(lambda c: a.number if (a := read_answer(c)).kind == "number" else np.nan, float)


def _could_be_ratings(column: Column) -> bool:
    numbers = numbers_in(column, 5000)
    numbers = numbers[~np.isnan(numbers)]
    is_serial = len(numbers) > 5 and (np.diff(numbers) == 1).mean() > 0.8
    return not len(numbers) or (np.median(numbers) <= 100 and not is_serial)


def _settle_numbers(table: Table, roles: Roles) -> None:
    """Numbers under a short, unknown header are items if they stand among items, or go with one."""
    order, items = list(roles), labels_in(roles, "rating")
    places = [order.index(label) for label in items]
    unsure = [label for label in labels_in(roles, "numbers") if not label.startswith("[")]
    for label in unsure:
        among = places and min(places) < order.index(label) < max(places)
        is_plain = not hints(label, "quantity") and (among or len(unsure) >= max(2, len(items)))
        if is_plain or any(_go_together(table, label, item) for item in items[:3]):
            roles[label] = "rating"


def _doubt_constants(
    table: Table, roles: Roles, named: set[str], classes: tuple[Array, Array]
) -> None:
    """Students who differ on the other items do not all give one the same middling mark."""
    if len(table) < max(30, 3 * len(classes[0])):
        return
    items = labels_in(roles, "rating")
    constant = [label for label in items if is_constant(table, label, classes)]
    varying = [numbers_in(table.columns[c], 2000) for c in items if c not in constant]
    tops = [np.nan_to_num(numbers).max() for numbers in varying]
    for label in set(constant) - named if len(varying) > 1 else []:
        numbers = numbers_in(table.columns[label], len(table))
        given = numbers[~np.isnan(numbers)]
        if len(given) >= 30 and np.isin(given, tops).mean() < 0.9 and not declared(label):
            is_item = indicator_of(label) or hints(label, "question")
            roles[label] = "numbers" if is_item else "ignore"


def _go_together(table: Table, label: str, item: str) -> bool:
    pairs = np.array([numbers_in(table.columns[name], 2000) for name in (label, item)])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if pairs.shape[1] < 20 or not pairs.std(axis=1).all() or pairs[0].max() != pairs[1].max():
        return False
    return bool(np.corrcoef(pairs)[0, 1] > 0.35)


def _is_derived(table: Table, label: str, others: list[str]) -> bool:
    """Whether a column sums up the others, as 综合评价 may, or may be an item of its own."""
    if len(others) < 2 or not hints(item_text(label), "overall"):
        return False
    own = numbers_in(table.columns[label], 500)
    rest = np.column_stack([numbers_in(table.columns[other], 500) for other in others])
    named_so = recognise(label)[0] == "item_value" and len(item_text(label)) <= 6
    if np.isnan(own).all() or np.isnan(rest).all():
        return named_so
    usable = ~np.isnan(own) & ~np.isnan(rest).all(axis=1)
    own, rest = own[usable], rest[usable]
    if len(own) < 3:
        return False
    mean, total = np.nanmean(rest, axis=1), np.nansum(rest, axis=1)
    uneven = np.nanmax(rest, axis=1) > np.nanmin(rest, axis=1)
    varied = len(set(own)) > 2 and uneven.any()
    for derived in (total, mean, mean * 10, mean * 20):
        if varied and (abs(own - derived) <= 0.006 * np.maximum(own, 10)).mean() > 0.9:
            return True
    if uneven.sum() >= 50 and len(item_text(label)) <= 4 and (abs(own - mean) <= 0.5).all():
        return True
    if varied and len(own) >= 20 and np.median(own) > np.nanmax(rest):
        return named_so or bool(mean.std() and np.corrcoef(own, mean)[0, 1] > 0.9)
    finer = (own % 1 != 0).mean() > 0.3 and not np.nansum(rest % 1)
    return bool(finer or (named_so and np.median(own) > np.nanmax(rest)))
