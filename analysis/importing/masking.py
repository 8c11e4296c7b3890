"""Masks a student's own name and number in their comment, and in messages."""

import re
from collections.abc import Iterable, Iterator

from analysis.importing.headers import WORDS
from ml.text.normalise import HAN, fold

MASK = "***"
_NAME = re.compile(
    f"(?:[{WORDS['cells']['surnames']}]|{'|'.join(WORDS['cells']['double_surnames'])})[{HAN}]{{1,2}}"
)
_WESTERN_NAME = re.compile(r"[A-Z][a-z]+(?:,? [A-Z][a-z]+){1,2}")
_GAPS = re.compile(r"[\s·•.\-]+")
_NUMBER = re.compile(r"[a-z]*\d{6,}[a-z]?")
_NAME_OR_NUMBER = re.compile(rf"{_NUMBER.pattern}|[{HAN}]+")
_CONTACT = re.compile(r"\+?[\d\- ]{7,18}[xX]?|\S+@\S+")
_PLACEHOLDERS = frozenset({"匿名", "无", "学生", "同学", "匿名用户", "anonymous", "保密", "未知"})


def is_name(cell: str) -> bool:
    return bool(_NAME.fullmatch(fold(cell)) or _WESTERN_NAME.fullmatch(cell))


def shown(cell: str) -> str:
    """A faulty cell for a message. In a shifted row it may be a student's name or number."""
    return MASK if len(cell) > 16 or is_name(cell) or re.search(r"\d{6}|@", cell) else cell


def is_contact(cell: str) -> bool:
    return bool(_CONTACT.fullmatch(cell))


def mask(comment: str, own: Iterable[str]) -> str:
    """However they are spaced, and in either width, case or script."""
    packed = _pack(comment)
    for cell in own:
        for identifier in _identifiers(cell):
            shortest = 4 if identifier.isdigit() else 2
            if len(identifier) >= shortest and identifier in packed:
                comment = _blank_out(comment, identifier)
    return comment


def _identifiers(cell: str) -> Iterator[str]:
    text = _pack(cell.strip("'=\"").removesuffix(".0"))
    is_both = not text.isascii() and _NUMBER.search(text)  # as in 赵小雨(3229000111)
    for piece in _NAME_OR_NUMBER.findall(text) if is_both else [text]:
        # Excel drops leading zeros; a few digits are more likely a week or a mark.
        if piece.isdigit() and len(piece.lstrip("0")) > 4:
            yield piece.lstrip("0")
        elif piece not in _PLACEHOLDERS:
            yield piece


def _pack(text: str) -> str:
    return text if text.isascii() and text.isdigit() else _GAPS.sub("", fold(text))


def _blank_out(comment: str, identifier: str) -> str:
    pattern = r"[\s·•.\-]*".join(map(re.escape, identifier))
    if identifier.isdigit():
        pattern = rf"0*{pattern}" if len(identifier) > 6 else rf"(?<!\d)0*{pattern}(?!\d)"
    elif identifier.isascii() and identifier.isalpha():
        pattern = rf"(?<![a-z]){pattern}(?![a-z])"
    origins = [index for index, character in enumerate(comment) for _folded in fold(character)]
    for found in reversed(list(re.finditer(pattern, fold(comment)))):
        comment = comment[: origins[found.start()]] + MASK + comment[origins[found.end() - 1] + 1 :]
    return comment
