"""What one cell of a rating column holds."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from analysis.importing.headers import WORDS
from ml.text.normalise import fold

_UNANSWERED = frozenset(["", *WORDS["cells"]["unanswered"]])
_NUMBER = re.compile(
    r"([-+]?\d{1,12}(?:\.\d*|,\d{1,2})?(?:e[-+]?\d{1,2})?)\s*(?:分|星|颗星|%|/\d+)?"
)
_PREFIX = re.compile(r"(?:[(\[]?([a-j]|\d+分?)(?:\s*[.、:)\]=-]\s*|\s+|(?=[^\x00-\x7f])))")
_SUFFIX = re.compile(r"\s*(?:[(\[][^()\[\]]*[)\]]|\d+分?|[.。])$")
_OPTIONS = WORDS["options"]


@dataclass(frozen=True)
class Answer:
    kind: str  # blank, number, word (one that we know), letter or other
    word: str = ""  # without its letter or points
    number: float = 0
    letter: str = ""

    @property
    def is_rating(self) -> bool:
        return self.kind in ("number", "word", "letter")


@lru_cache(maxsize=20_000)
def read_answer(cell: str) -> Answer:
    if len(cell) > 60:
        return Answer("other", cell)
    text = " ".join(fold(cell).replace("−", "-").split())
    text = re.sub(r"^'|^=\"(.*)\"$", r"\1", text)
    if text in _UNANSWERED or text in ("-2.0", "-3.0"):
        return Answer("blank")
    if found := _NUMBER.fullmatch(text):
        number = float(found[1].replace(",", "."))
        return Answer("number", f"{number:g}", number)
    if found := re.fullmatch(r"([★⭐]+)☆*", text):
        return Answer("number", str(len(found[1])), len(found[1]))
    if found := re.fullmatch(r"(?:选项)?\(?([a-j][+-]?)[.)、]?", text):
        return Answer("letter", found[1], letter=found[1])
    prefix = _PREFIX.match(text)
    word = _SUFFIX.sub("", text[prefix.end() :] if prefix else text).strip("()") or text
    if word in _UNANSWERED:
        return Answer("blank")
    known = strength(word) is not None or word in _scale_words()
    letter = prefix[1] if prefix and prefix[1].isalpha() else ""
    if not known and (points := re.search(r"(?:^|\()(\d{1,3}(?:\.\d+)?)分(?:\)$|\s*\()", text)):
        return Answer("number", points[1], float(points[1]))
    return Answer("word" if known else "other", word, letter=letter)


@cache
def _scale_words() -> frozenset[str]:
    return frozenset(w for s in WORDS["scales"] for o in s["options"] for w in o.split("|"))


@lru_cache(maxsize=2000)
def strength(word: str) -> int | None:
    """From 5 for 非常满意 through 0 for 一般 to -5 for 非常不满意."""
    if re.fullmatch(_OPTIONS["neutral"], word):
        return 0
    qualities, opposites = _OPTIONS["qualities"], _OPTIONS["opposites"]
    if re.fullmatch(rf"(?:不太|不大|不够|不很|不怎么|not very )(?:{qualities})", word):
        return -2
    for degree, level in _OPTIONS["degrees"].items():
        if re.fullmatch(rf"(?:{degree}) ?(?:{qualities})", word):
            return level
        if re.fullmatch(rf"(?:{degree}) ?(?:(?:不|没|not )(?:{qualities})|{opposites})", word):
            return -level
    return None
