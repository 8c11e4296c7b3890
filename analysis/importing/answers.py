"""What one cell of a rating column holds."""

import re
from dataclasses import dataclass
from functools import lru_cache

from analysis.importing.headers import WORDS
from ml.text.normalise import HAN, fold

_UNANSWERED = frozenset(["", *WORDS["cells"]["unanswered"]])
_MARKS = str.maketrans("−【】", "-[]")
_NUMBER = re.compile(
    r"([-+]?\d{1,12}(?:\.\d*|,\d{1,2})?(?:e[-+]?\d{1,2})?)\s*(?:分|星|颗星|%|/\d+)?"
)
_PREFIX = re.compile(
    r"(?:[(\[]?([a-j]|\d+分?)(?:\s*[.、:)\]=-]\s*|\s+|(?=[^\x00-\x7f])|(?<!分)(?=\()))"
)
_SUFFIX = re.compile(rf"[\s:=-]*(?:[(\[][^()\[\]]*[)\]]|\d+分?|[.。])$|(?<=[{HAN}])[\s:=-]*[a-e]$")
_BILINGUAL = re.compile(rf"([{HAN}]+)[ /|]*[a-z][a-z ']+|[a-z][a-z ']+[/|]? ?([{HAN}]+)")
_OPTIONS = WORDS["options"]
# The scales that have words of their own, as each word's rank; the worst is 1.
SCALES = [
    {
        word: rank
        for rank, option in enumerate(scale["options"][::-1], 1)
        for word in option.split("|")
    }
    for scale in WORDS["scales"]
]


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
    text = " ".join(fold(cell).translate(_MARKS).split())
    text = re.sub(r"^'|^=\"(.*)\"$", r"\1", text)
    if text in _UNANSWERED or text in ("-2.0", "-3.0"):
        return Answer("blank")
    if found := _NUMBER.fullmatch(text):
        number = float(found[1].replace(",", "."))
        return Answer("number", f"{number:g}", number)
    if found := re.fullmatch(r"([★⭐]+)☆*", text):
        return Answer("number", str(len(found[1])), len(found[1]))
    if found := re.fullmatch(r"(?:选项|option ?)?\(?([a-j][+-]?|(?<=[项n ])\d)[.)、]?", text):
        return Answer("letter", found[1], letter=found[1])
    prefix = _PREFIX.match(text)
    rest = text[prefix.end() :] if prefix else text
    word = (_SUFFIX.sub("", rest) or rest).strip("()") or text
    if (bilingual := _BILINGUAL.fullmatch(word)) and _is_known(bilingual[1] or bilingual[2]):
        word = bilingual[1] or bilingual[2]
    if word in _UNANSWERED:
        return Answer("blank")
    known = _is_known(word)
    letter = prefix[1] if prefix and prefix[1].isalpha() else ""
    if not known and (points := re.search(r"(?:^|\()(\d{1,3}(?:\.\d+)?)分(?:\)$|\s*\()", text)):
        return Answer("number", f"{float(points[1]):g}", float(points[1]))
    return Answer("word" if known else "other", word, letter=letter)


def _is_known(word: str) -> bool:
    return (
        word in _UNANSWERED or any(word in ranks for ranks in SCALES) or strength(word) is not None
    )


@lru_cache(maxsize=2000)
def strength(word: str) -> int | None:
    """From 5 for 非常满意 through 0 for 一般 to -5 for 非常不满意."""
    if re.fullmatch(_OPTIONS["neutral"], word):
        return 0
    qualities, opposites = _OPTIONS["qualities"], _OPTIONS["opposites"]
    if re.fullmatch(rf"(?:不太|不大|不够|不很|不怎么|较少|not very )(?:{qualities})", word):
        return -2
    for degree, level in _OPTIONS["degrees"].items():
        if re.fullmatch(rf"(?:{degree}) ?(?:{qualities})", word):
            return level
        if re.fullmatch(rf"(?:{degree}) ?(?:(?:不|没|not )(?:{qualities})|{opposites})", word):
            return -level
    return None
