"""Groups texts of one length, so that nothing is padded and no text can affect its neighbours."""

from collections import defaultdict
from collections.abc import Iterable, Sequence


def equal_length_batches(
    lengths: Sequence[int], order: Iterable[int], tokens: int, rows: int
) -> list[list[int]]:
    groups = defaultdict(list)
    for index in order:
        groups[lengths[index]].append(index)
    batches = []
    for length, group in groups.items():
        most = max(1, min(rows, tokens // length))
        count = -(-len(group) // most)
        batches += [group[first::count] for first in range(count)]
    return batches
