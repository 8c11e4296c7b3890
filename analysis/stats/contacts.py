"""Finds phone and student numbers, e-mail addresses and chat ids in a comment."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ml.verdict import Span


class Contact(NamedTuple):
    span: Span
    certainty: float


class _Narrowing(dict[int, str]):
    """Folds each character to exactly one, so that offsets carry over to the original."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = unicodedata.normalize("NFKC", character).lower()
        if character.isdigit():
            folded = str(unicodedata.digit(character))
        elif character.isspace() or unicodedata.category(character) in ("Cf", "Mn", "Me"):
            folded = " "
        elif unicodedata.category(character) == "Pd":
            folded = "-"
        self[code] = folded if len(folded) == 1 else character
        return self[code]


_NARROW = _Narrowing()
_NUMERALS = "〇零幺一壹二贰三叁四肆五伍六陆七柒八捌九玖"
_SPELT = str.maketrans(_NUMERALS, "001112233445566778899")

_GAP = r"[ \-()]{0,3}"
_WIDE_GAP = r"[ \-().·_/,、*~]{0,3}"
_IS = r"(?:号码?|账号|id)?[ 是为:=(]{0,4}"
_NUMBER_LABEL = "电话|電話|手机|手機|学号|學號|工号|证号|卡号|群号|短号|扣扣|微信|qq群?|tel|phone"
_CHAT_LABEL = r"微信|薇信|v信|加v|(?<![a-z])(?:wechat|weixin|vx|wx)(?![a-z])"

_WORTH_A_LOOK = re.compile(rf"@|信|加v|wechat|weixin|[vw]x|(?:[0-9{_NUMERALS}]\W{{0,3}}){{5}}")
_ADDRESS = re.compile(r"[a-z0-9][a-z0-9._%+-]{0,63} ?@ ?[a-z0-9-]{1,63}(?:[.。][a-z]{2,24}){1,4}")
_CHAT_ID = re.compile(rf"wxid_[a-z0-9_-]+|(?:{_CHAT_LABEL}){_IS}([a-z][a-z0-9_-]{{5,}})")
_MOBILE = re.compile(
    rf"(?<![0-9])(?:\+?86{_GAP})?1{_WIDE_GAP}[3-9](?:{_WIDE_GAP}[0-9]){{9}}(?![0-9])"
)
_LABELLED = re.compile(rf"(?:{_NUMBER_LABEL}){_IS}([a-z]{{0,3}}[0-9](?:{_GAP}[0-9]){{4,}}x?)")
_DIGITS = re.compile(rf"(?:(?<![a-z])[a-z]{{1,3}})?[0-9](?:{_GAP}[0-9]){{6,}}(?:x(?![a-z]))?")
_INNOCENT = re.compile(
    r"(?<![0-9])(?<![0-9]-)(?:"
    r"(?:19|20)[0-9]{2} ?- ?(?:(?:19|20)[0-9]{2}|[0-9]{1,2})(?:-[0-9]{1,2})?"  # dates and years
    r"|[1-9][0-9]{0,2}00 ?- ?[1-9][0-9]{0,2}00"  # ranges of words or pages
    r"|[0-9]{1,3}\.[0-9]+"
    r"|23{3,}|([0-9])\1{4,}|[1-9]0{4,}"  # laughter, tears, applause and exaggeration
    r")(?!-?[0-9])"
)


def find_contacts(text: str) -> list[Contact]:
    """Spans may overlap."""
    narrow = text.translate(_NARROW)
    return list(_contacts(narrow)) if _WORTH_A_LOOK.search(narrow) else []


def _contacts(narrow: str) -> Iterator[Contact]:
    spelt = narrow.translate(_SPELT)
    for pattern, text, certainty in [
        (_ADDRESS, narrow, 1.0),
        (_LABELLED, spelt, 1.0),
        (_CHAT_ID, narrow, 0.8),
    ]:
        for found in pattern.finditer(text):
            yield Contact(found.span(found.lastindex or 0), certainty)
    for found in _MOBILE.finditer(spelt):
        if not _is_a_list(found[0]):
            yield Contact(found.span(), 0.9)
    for found in _DIGITS.finditer(_INNOCENT.sub(lambda number: "#" * len(number[0]), narrow)):
        if not _is_a_list(found[0]):
            yield Contact(found.span(), 0.6 if found[0].isalnum() else 0.4)


def _is_a_list(number: str) -> bool:
    """Marks or weeks with gaps between, as against one number spaced out digit by digit."""
    groups = re.findall("[0-9]+", number)
    if all(len(group) == 1 for group in groups):
        return "".join(groups) in "0123456789"
    return all(group == "100" or (len(group) < 3 and group[0] != "0") for group in groups)
