"""Masks a student's own name and number in their comment, and in messages."""

import re
from collections.abc import Iterable

from analysis.importing.headers import WORDS

MASK = "***"
NAME = re.compile(f"[{WORDS['cells']['surnames']}][\u4e00-\u9fff]{{1,2}}")
# Keeps each character in its place, unlike Unicode normalisation.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= {ord(c) + shift: ord(c.lower()) for c in map(chr, range(65, 91)) for shift in (0, 0xFEE0)}
_NOT_PLAIN = re.compile(r"[\sA-Z０-９Ａ-Ｚａ-ｚ·•.．\-－]")
_GAPS = re.compile(r"[\s·•.\-]+")
_CONTACT = re.compile(r"\+?[\d\- ]{7,18}[xX]?|\S+@\S+")
_PLACEHOLDERS = frozenset({"匿名", "无", "学生", "同学", "匿名用户", "anonymous", "保密", "未知"})


def shown(cell: str) -> str:
    """A faulty cell for a message. In a shifted row it may be a student's name or number."""
    return MASK if len(cell) > 16 or NAME.fullmatch(cell) or re.search(r"\d{6}|@", cell) else cell


def is_contact(cell: str) -> bool:
    return bool(_CONTACT.fullmatch(cell))


def mask(comment: str, own: Iterable[str]) -> str:
    """However they are spaced, and in either width or case."""
    packed = _pack(comment)
    for cell in own:
        identifier = _pack(cell if cell.isalnum() else cell.strip("'=\"").removesuffix(".0"))
        if identifier.isdigit():
            # Excel drops leading zeros; a few digits are more likely a week or a mark.
            identifier = identifier.lstrip("0") if len(identifier.lstrip("0")) > 4 else identifier
        shortest = 4 if identifier.isdigit() else 2
        if len(identifier) >= shortest and identifier in packed and identifier not in _PLACEHOLDERS:
            comment = _blank_out(comment, identifier)
    return comment


def _pack(text: str) -> str:
    if text.isascii() and text.isdigit():
        return text
    return _GAPS.sub("", text.translate(_PLAIN)) if _NOT_PLAIN.search(text) else text


def _blank_out(comment: str, identifier: str) -> str:
    pattern = r"[\s·•.\-]*".join(map(re.escape, identifier))
    if identifier.isdigit():
        pattern = rf"0*{pattern}" if len(identifier) > 6 else rf"(?<!\d)0*{pattern}(?!\d)"
    elif identifier.isascii() and identifier.isalpha():
        pattern = rf"(?<![a-z]){pattern}(?![a-z])"
    for found in reversed(list(re.finditer(pattern, comment.translate(_PLAIN)))):
        comment = comment[: found.start()] + MASK + comment[found.end() :]
    return comment
