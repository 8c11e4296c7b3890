"""Hashed character n-grams of many clauses at once."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ml.labels import INDICATORS

# An opinion as the classifier sees it: its cleaned clause, its indicator and its polarity.
Item = tuple[str, str, str]

SLOT_BITS = 21
# The slot of every position past the end of a clause.
PADDING = 0
# Only this much of a run-on clause is read.
LONGEST = 60

# Each n-gram as distances from its first character. The gapped ones step over words like 有点.
_SHAPES = ((0,), (0, 1), (0, 1, 2), (0, 2), (0, 3), (0, 4))
_REACH = max(shape[-1] for shape in _SHAPES)
_MULTIPLIERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F], dtype=np.uint32)
_START = 1
_BLOCK = 256
_INDICATOR = {name: number for number, name in enumerate(INDICATORS)}


def blocks(items: Sequence[Item]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.uint32]]]:
    """The places of some items of like length, and their n-grams' slots, a column for each."""
    order = np.argsort([len(item[0]) for item in items])
    for start in range(0, len(items), _BLOCK):
        places = order[start : start + _BLOCK]
        yield places, _slots([items[place] for place in places.tolist()])


def damping(slots: NDArray[np.uint32]) -> NDArray[np.float64]:
    """What each column's sum is multiplied by, so that length alone brings no confidence."""
    return np.count_nonzero(slots != PADDING, axis=0) ** -0.25


def _slots(items: Sequence[Item]) -> NDArray[np.uint32]:
    texts = np.array([item[0][:LONGEST] for item in items], dtype=np.str_)
    points = texts.view(np.uint32).reshape(len(items), -1).T
    length = len(points) + 1
    codes = np.zeros((length + _REACH, len(items)), dtype=np.uint32)
    codes[0], codes[1:length] = _START, points
    at = [codes[distance : distance + length] for distance in range(_REACH + 1)]
    indicators = np.array([_INDICATOR[item[1]] for item in items], dtype=np.uint32)
    # 慢 means too slow in a complaint and too fast in a wish, so the two get weights of their own.
    wishes = np.array([item[2] == "suggestion" for item in items], dtype=np.uint32)
    grams = [[at[distance] for distance in shape] for shape in _SHAPES]
    grams += [[at[0], indicators], [at[0], wishes], [at[0], at[1], wishes]]
    hashes = np.stack([_hash(family, parts) for family, parts in enumerate(grams, 1)])
    return np.where(at[0] == 0, PADDING, hashes).reshape(-1, len(items))


def _hash(family: int, parts: list[NDArray[np.uint32]]) -> NDArray[np.uint32]:
    mixed = _MULTIPLIERS[-1:] * np.uint32(family)
    for part, multiplier in zip(parts, _MULTIPLIERS, strict=False):
        mixed = mixed + part * multiplier
    return mixed >> np.uint32(32 - SLOT_BITS)
