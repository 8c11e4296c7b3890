"""AT-BiLSTM's view of a text: LTP's words, each with its first characters."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ml.text.segmenter import Segmenter
from ml.verdict import Span

FILE = "vocabulary.json"
CHARACTERS_PER_WORD = 4
# Number 0 pads a short word.
UNKNOWN = 1


@dataclass(frozen=True, slots=True)
class Words:
    words: list[str]
    spans: list[Span]
    # A row a word: its number, then its characters' numbers.
    numbers: NDArray[np.int64]

    @property
    def inputs(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return self.numbers[:, 0], self.numbers[:, 1:]


class WordEncoder:
    def __init__(self, folder: Path, segmenter: Segmenter) -> None:
        self.segmenter = segmenter
        vocabulary = json.loads((folder / FILE).read_bytes())
        self.words, self.characters = (
            {entry: number for number, entry in enumerate(vocabulary[kind], UNKNOWN + 1)}
            for kind in ("words", "characters")
        )

    def encode(self, texts: Sequence[str]) -> list[Words]:
        spans = self.segmenter.segment(texts)
        words = [[text[a:b] for a, b in found] for text, found in zip(texts, spans, strict=True)]
        rows = {word: self._row(word) for word in {""}.union(*words)}
        return [
            Words(found, where, np.array([rows[word] for word in found or [""]], np.int64))
            for found, where in zip(words, spans, strict=True)
        ]

    def _row(self, word: str) -> list[int]:
        spelling = [self.characters.get(letter, UNKNOWN) for letter in word[:CHARACTERS_PER_WORD]]
        return [
            self.words.get(word, UNKNOWN),
            *spelling,
            *[0] * (CHARACTERS_PER_WORD - len(spelling)),
        ]


def write_vocabulary(words: Iterable[str], folder: Path) -> None:
    counts = Counter(words)
    letters = Counter(letter for word in counts.elements() for letter in word)
    vocabulary = {
        "words": [word for word, count in counts.most_common(20_000) if count >= 3],
        "characters": [letter for letter, count in letters.most_common() if count >= 2],
    }
    (folder / FILE).write_text(json.dumps(vocabulary, ensure_ascii=False), encoding="utf-8")
