"""Cleans a copy of a comment, remembering where each character came from."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from opencc import OpenCC

from ml.text import spelling
from ml.text.names import neutralise
from ml.verdict import Span

HAN = "\u3400-\u9fff\U00020000-\U0003134f"

_BLANK_LETTERS_AND_SKIN_TONES = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001f3fb-\U0001f3ff]")
_SPELT_OUT = re.compile(rf"(?<!\w)(?:[{HAN}] ){{3,}}[{HAN}](?!\w)|(?<!\w)(?:[a-z] ){{2,}}[a-z]\b")
_SPACE_AMONG_SINGLES = re.compile(r"(?<=\b\w) (?=\w\b)")
_SPACED_WORD = re.compile(rf"(?<=[{HAN}]) ([a-z0-9][a-z0-9.%+#]*) (?=[{HAN}])")
_SPACES = re.compile(r"\s{2,}")
_PAUSE = re.compile(r"\n|(?<![a-z0-9]) | (?![a-z0-9])")
_STACKED_PAUSES = re.compile(r"^,+|(?<=[,.;:!?。]),+|,+(?=[.;:!?。]|$)")
_REPEATED_CHARACTER = re.compile(r"((.)\2\2)\2+")
_REPEATED_WORD = re.compile(r"((?!(.)\2\2).{2,3}?)(?:,?\1){2,}")
_REPEATED_PHRASE = re.compile(r"(\w.{3,79}?)(?:[,.;!。]{0,3}\1)+")


@dataclass(frozen=True, slots=True)
class Cleaned:
    text: str
    # Character i of `text` stands for original[starts[i]:ends[i]].
    starts: list[int]
    ends: list[int]
    repetitive: bool = False

    def original(self, start: int, end: int) -> Span:
        return self.starts[start], self.ends[end - 1]


class _Folding(dict[int, str]):
    """A str.translate table that works out each character the first time it meets it."""

    def __missing__(self, code: int) -> str:
        self[code] = folded = _fold(chr(code))
        return folded


_FOLDING = _Folding()


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


def _fold(character: str) -> str:
    if character in "\n\r\v\f\x85\u2028\u2029":
        return "\n"
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs", "Mn", "Me"):
        return ""
    if _BLANK_LETTERS_AND_SKIN_TONES.match(character):
        return ""
    folded = unicodedata.normalize("NFKC", character).lower()
    return folded if folded.isascii() else _converter().convert(folded)


def fold(text: str) -> str:
    """Simplified, half-width and lower case, without invisible characters."""
    return text.translate(_FOLDING)


def normalise(text: str) -> Cleaned:
    cleaned = _folded(text)
    cleaned = _replace(cleaned, _SPACES, lambda found: "\n" if "\n" in found[0] else " ")
    if _SPELT_OUT.search(cleaned.text):
        cleaned = _replace(cleaned, _SPACE_AMONG_SINGLES, lambda _: "")
    cleaned = _replace(cleaned, _SPACED_WORD, lambda found: found[1])
    cleaned = _replace(cleaned, spelling.LATIN_WORDS, spelling.read_pinyin)
    cleaned = _replace(cleaned, spelling.MISSPELT, spelling.correct)
    cleaned = _replace(cleaned, _PAUSE, lambda _: ",")
    length = len(cleaned.text)
    cleaned = _replace(cleaned, spelling.PADDING, lambda _: "")
    cleaned = _replace(cleaned, _REPEATED_CHARACTER, lambda found: found[1])
    cleaned = _replace(cleaned, _REPEATED_WORD, lambda found: found[1])
    if _repeats_a_phrase(cleaned.text):
        cleaned = _replace(cleaned, _REPEATED_PHRASE, lambda found: found[1])
    repetitive = len(cleaned.text) * 3 < length * 2
    cleaned = _replace(cleaned, _STACKED_PAUSES, lambda _: "")
    return Cleaned(neutralise(cleaned.text), cleaned.starts, cleaned.ends, repetitive)


def _folded(text: str) -> Cleaned:
    pieces = [_FOLDING[ord(character)] for character in text]
    starts = [index for index, piece in enumerate(pieces) for _ in piece]
    return Cleaned("".join(pieces), starts, [start + 1 for start in starts])


def _repeats_a_phrase(text: str) -> bool:
    """A linear test that spares most comments the quadratic pattern."""
    return len({text[i : i + 4] for i in range(len(text) - 3)}) < len(text) - 3


def _replace(
    cleaned: Cleaned, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]
) -> Cleaned:
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for found in pattern.finditer(cleaned.text):
        old, new = found[0], rewrite(found)
        if new == old:
            continue
        kept = found.start() + max(old.find(new), 0)
        pieces += cleaned.text[done : found.start()], new
        starts += cleaned.starts[done : found.start()]
        ends += cleaned.ends[done : found.start()]
        if len(new) == len(old) or new in old:
            starts += cleaned.starts[kept : kept + len(new)]
            ends += cleaned.ends[kept : kept + len(new)]
        else:
            starts += [cleaned.starts[found.start()]] * len(new)
            ends += [cleaned.ends[found.end() - 1]] * len(new)
        done = found.end()
    if not pieces:
        return cleaned
    text = "".join(pieces) + cleaned.text[done:]
    return Cleaned(text, starts + cleaned.starts[done:], ends + cleaned.ends[done:])
