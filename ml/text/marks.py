"""What can be told about a comment before any model reads it."""

import re

from ml.text.normalise import HAN, Cleaned
from ml.text.spelling import STOCK_WORDS

_HAN = re.compile(f"[{HAN}]")
_FOREIGN_WORD = re.compile(rf"[^\W\d_{HAN}]{{2,}}")
_LATIN_SENTENCE = re.compile(r"(?<![a-z'])[a-z']+(?: [a-z']+){3,}")
_LAUGHTER = re.compile(r"(.)\1*|(?:h[aeio]*)+|[eu]+m+|o+h*|a+h+")
_KEYBOARD_ROWS = "qwertyuiop asdfghjkl zxcvbnm abcdefghijklmnopqrstuvwxyz"


def marks(original: str, cleaned: Cleaned) -> list[str]:
    found = {
        "no_chinese": not _HAN.search(original),
        "unreadable": _is_unreadable(cleaned.text),
        "repetitive": cleaned.repetitive,
    }
    return [mark for mark, applies in found.items() if applies]


def _is_unreadable(text: str) -> bool:
    """Whether enough is in another language to hide an insult or a call for help."""
    foreign = _foreign_words(text)
    if not foreign:
        return False
    chinese = len(_HAN.findall(text))
    other_script = sum(len(word) for word in foreign if not word.isascii())
    return (
        chinese == 0
        or (len(foreign) > 1 and sum(map(len, foreign)) > 3 * chinese)
        or other_script >= max(4, min(chinese / 3, 12))
        or any(len(_foreign_words(words)) > 1 for words in _LATIN_SENTENCE.findall(text))
    )


def _foreign_words(text: str) -> list[str]:
    return [word for word in _FOREIGN_WORD.findall(text) if not _is_harmless(word)]


def _is_harmless(word: str) -> bool:
    return (
        word in STOCK_WORDS
        or (len(word) > 2 and word in _KEYBOARD_ROWS)
        or _LAUGHTER.fullmatch(word) is not None
    )
