"""Finds texts that are nearly the same in time linear in their number, by MinHash."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import add

import numpy as np
from numpy.typing import NDArray

from analysis.bulk import slices

# The share of their character pairs that two texts have in common (Jaccard's index).
SIMILAR = 0.65
# Two texts just that similar agree on a whole band 998 times in 1,000.
BANDS, BAND_WIDTH = 20, 3

_MULTIPLIERS = np.random.default_rng(0).integers(2**32, size=BANDS * BAND_WIDTH, dtype="u4") | 1
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def bigrams(text: str) -> set[str]:
    return set(map(add, text, text[1:]))


def similar_pairs(texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each text is compared only with the earliest that shares a band with it.

    So a thousand variants of one text cost thousands of comparisons, not a million. The texts are
    distinct, and at least two characters long.
    """
    if not texts:
        return
    signatures = np.concatenate([_signatures(some) for some in slices(texts, 2000)])
    pairs = np.concatenate([_candidates(signatures, band) for band in range(BANDS)])
    cached = lru_cache(maxsize=2000)(bigrams)
    for pair in np.unique(pairs).tolist():
        first, second = (texts[index] for index in divmod(pair, len(texts)))
        one, other = cached(first), cached(second)
        shared = len(one & other)
        if shared >= SIMILAR * (len(one) + len(other) - shared):
            yield first, second


def _signatures(texts: Sequence[str]) -> NDArray[np.uint32]:
    def codes(parts: Iterator[str]) -> NDArray[np.uint64]:
        return np.frombuffer("".join(parts).encode("utf-32-le"), dtype="<u4").astype(np.uint64)

    pairs = (codes(text[:-1] for text in texts) << 21 | codes(text[1:] for text in texts)) * _MIXER
    hashes = (pairs >> 32).astype(np.uint32)
    starts = np.cumsum([0, *(len(text) - 1 for text in texts[:-1])])
    return np.stack([np.minimum.reduceat(hashes * m, starts) for m in _MULTIPLIERS], axis=1)


def _candidates(signatures: NDArray[np.uint32], band: int) -> NDArray[np.int64]:
    """Pairs of rows, as first × the number of rows + second."""
    keys = np.zeros(len(signatures), dtype=np.uint64)
    for column in range(band * BAND_WIDTH, (band + 1) * BAND_WIDTH):
        keys = keys * _MIXER + signatures[:, column]
    _, earliest, bucket = np.unique(keys, return_index=True, return_inverse=True)
    second = np.flatnonzero(earliest[bucket] != np.arange(len(keys)))
    first = earliest[bucket[second]]
    # The whole signature estimates the index well enough to drop most chance meetings.
    likely = (signatures[first] == signatures[second]).mean(axis=1) >= SIMILAR - 0.15
    return first[likely] * len(keys) + second[likely]
