"""A tally is all that is known of some responses, as whole numbers that add and subtract exactly.

A key is a name, or a family and its parts joined by colons, like "sentiment:positive".
figures.py says what each means.
"""

import json
from collections.abc import Iterable

Tally = dict[str, int]

# Scores are tallied in millionths of a point.
SCALE = 1_000_000


def add(total: Tally, other: Tally, sign: int = 1) -> None:
    so_far = total.get
    for key, value in other.items():
        total[key] = so_far(key, 0) + sign * value


def summed(tallies: Iterable[Tally]) -> Tally:
    total: Tally = {}
    for tally in tallies:
        add(total, tally)
    return total


def mean(tally: Tally, total: str, count: str) -> float | None:
    return tally.get(total, 0) / tally[count] / SCALE if tally.get(count) else None


def score_of(tally: Tally) -> float | None:
    return mean(tally, "score_sum", "score_weight")


def dump(tally: Tally) -> str:
    return compact_json({key: value for key, value in tally.items() if value})


def load(text: str) -> Tally:
    return json.loads(text)


compact_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
