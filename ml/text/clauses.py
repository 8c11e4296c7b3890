"""Clauses and windows of a cleaned comment."""

import math
import re

from ml.verdict import Span

# The longest comments that the models learned from.
WINDOW = 160

_CLAUSE = re.compile(r"(?:[^,;。!?.]|(?<=[a-z0-9])[.,](?=[0-9])|(?<=[a-z])\.(?=[a-z]))+[!?]*")


def clauses(text: str) -> list[Span]:
    return [found.span() for found in _CLAUSE.finditer(text)]


def windows(text: str) -> list[Span]:
    """Covers the text with windows of about equal length, cut between clauses where it can."""
    if len(text) <= WINDOW:
        return [(0, len(text))]
    cuts = {start for start, _ in clauses(text)}
    spans, start = [], 0
    while (left := len(text) - start) > WINDOW:
        even = start + math.ceil(left / math.ceil(left / (WINDOW - 20)))
        near = [cut for cut in range(start + WINDOW // 4, start + WINDOW + 1) if cut in cuts]
        end = min(near, key=lambda cut: abs(cut - even), default=even)
        spans.append((start, end))
        start = end
    return [*spans, (start, len(text))]
