"""Misspellings, homophones, pinyin, emoji and padding. The words are in spelling.toml."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _by_variant(table: str) -> dict[str, str]:
    return {wrong: right for right, all_ in _TABLES[table].items() for wrong in all_.split()}


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_CORRECTIONS = _by_variant("misspelt") | _by_variant("emoji")
_PINYIN = _by_variant("pinyin")
_SYLLABLES = _by_variant("syllables")
_READINGS = _PINYIN | _SYLLABLES
_READING = re.compile(any_of(_READINGS))

MISSPELT = re.compile(any_of(_CORRECTIONS))
LATIN_WORDS = re.compile(r"[a-z]+(?: [a-z]+)*")
PADDING = re.compile(any_of(_TABLES["padding"].split()))
STOCK_WORDS = frozenset(_TABLES["stock"].split())


def correct(found: re.Match[str]) -> str:
    return _CORRECTIONS[found[0]]


def read_pinyin(found: re.Match[str]) -> str:
    """Only letters that are pinyin from end to end, so that English is left alone."""
    letters = found[0].replace(" ", "")
    words = _READING.findall(letters)
    if "".join(words) != letters or _PINYIN.keys().isdisjoint(words):
        return found[0]
    return "".join(_READINGS[word] for word in words)
