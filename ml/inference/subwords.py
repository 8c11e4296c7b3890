"""BERT's view of a text: sub-word tokens, each with its characters and its clause."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ml.text.clauses import clauses
from ml.verdict import Span

FILE = "tokenizer.json"


@dataclass(frozen=True, slots=True)
class Subwords:
    tokens: NDArray[np.int64]
    offsets: list[Span]
    # Each clause's tokens, as a range. [CLS], [SEP] and the marks between clauses are in none.
    clauses: list[Span]

    @property
    def inputs(self) -> tuple[NDArray[np.int64]]:
        return (self.tokens,)


class SubwordEncoder:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / FILE))

    def encode(self, texts: Sequence[str]) -> list[Subwords]:
        encoded = []
        for text, encoding in zip(texts, self.tokenizer.encode_batch(texts), strict=True):
            offsets = encoding.offsets
            tokens = np.array(encoding.ids, dtype=np.int64)
            encoded.append(Subwords(tokens, offsets, token_ranges(offsets, clauses(text))))
        return encoded


def token_ranges(offsets: list[Span], spans: list[Span]) -> list[Span]:
    """The tokens that start inside each of the ordered, separate spans of characters."""
    ranges, token, last = [], 1, len(offsets) - 1
    for start, end in spans:
        while token < last and offsets[token][0] < start:
            token += 1
        first = token
        while token < last and offsets[token][0] < end:
            token += 1
        if token > first:
            ranges.append((first, token))
    return ranges
