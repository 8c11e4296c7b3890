"""Whether showing some units would, beside those already released, single out a few students."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from analysis.models import FEWEST_RESPONSES


class Signature(NamedTuple):
    """A checksum of each response's ratings, and of each comment, in one class."""

    ratings: list[int]
    comments: list[int]


# A unit, as the signature of each of its classes.
Version = dict[int, Signature]


def gives_away(new: Sequence[Version], released: Sequence[Version]) -> bool:
    """`new` has the units that the latest release lacks; `released`, those of every release."""
    return any(
        _class_barely_changed(unit, old) or _pool_barely_changed(unit, old)
        for unit, old in product(new, released)
    ) or _combination_is_small(new, released)


def _is_few(responses: int) -> bool:
    return 0 < responses < FEWEST_RESPONSES


def _gained(new: list[int], old: list[int]) -> int:
    return (Counter(new) - Counter(old)).total()


def _class_barely_changed(unit: Version, old: Version) -> bool:
    for class_id in unit.keys() & old.keys():
        now, then = unit[class_id], old[class_id]
        changed = max(_gained(now.ratings, then.ratings), _gained(then.ratings, now.ratings))
        # An erased comment, with no other change, tells no more than a withheld one.
        if _is_few(changed or _gained(now.comments, then.comments)):
            return True
    return False


def _pool_barely_changed(unit: Version, old: Version) -> bool:
    """The comments of a class that joins or leaves a pool can be told from the rest."""
    if unit.keys() == old.keys() or not unit.keys() & old.keys():
        return False
    return any(
        _is_few(sum(len(one[class_id].ratings) for class_id in one.keys() - other.keys()))
        for one, other in ((unit, old), (old, unit))
    )


def _combination_is_small(new: Sequence[Version], released: Sequence[Version]) -> bool:
    """Whether some sum or difference of any number of units is newly down to a few responses.

    Responses that are in just the same units can never be told apart, and form a cell. With a
    row for each unit and a column for each cell, a set of cells can be isolated exactly when
    striking out their columns lowers the rank.
    """
    units = [*released, *new]
    membership = defaultdict(list)
    for row, unit in enumerate(units):
        for class_id, signature in unit.items():
            for checksum, copies in Counter(signature.ratings).items():
                for copy in range(copies):
                    membership[class_id, checksum, copy].append(row)
    cells = Counter(map(tuple, membership.values()))
    matrix = np.array([[row in cell for cell in cells] for row in range(len(units))], dtype=float)
    return any(
        _isolated(matrix, columns) > _isolated(matrix[: len(released)], columns)
        for columns in _small_sets(list(cells.values()), FEWEST_RESPONSES - 1)
    )


def _small_sets(sizes: list[int], room: int, start: int = 0) -> Iterator[list[int]]:
    for index in range(start, len(sizes)):
        if sizes[index] <= room:
            yield [index]
            for others in _small_sets(sizes, room - sizes[index], index + 1):
                yield [index, *others]


def _isolated(matrix: np.ndarray, columns: list[int]) -> int:
    rest = matrix.copy()
    rest[:, columns] = 0
    return int(np.linalg.matrix_rank(matrix) - np.linalg.matrix_rank(rest))
