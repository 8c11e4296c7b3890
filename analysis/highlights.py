"""A comment cut into runs, so that its opinions can be marked however their spans overlap."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, Protocol

from ml.verdict import Span


class Located(Protocol):
    @property
    def polarity(self) -> str: ...
    @property
    def clause(self) -> Span: ...
    @property
    def term(self) -> Span | None: ...


class Run(NamedTuple):
    text: str
    polarity: str  # blank outside every opinion
    term: bool
    attended: bool


def runs(text: str, opinions: Sequence[Located], attended: Iterable[Span] = ()) -> list[Run]:
    """Where opinions overlap, a term outranks a clause, and a short clause a long one."""
    terms = [(opinion.term, opinion.polarity) for opinion in opinions if opinion.term]
    clauses = [(opinion.clause, opinion.polarity) for opinion in opinions]
    clauses.sort(key=lambda marked: marked[0][1] - marked[0][0])
    attended = list(attended)
    spans = [span for span, _ in (*terms, *clauses)] + attended
    cuts = sorted({0, len(text), *(at for span in spans for at in span if 0 < at < len(text))})

    def style(piece: Span) -> tuple[str, bool, bool]:
        at = piece[0]
        over = (polarity for (start, end), polarity in (*terms, *clauses) if start <= at < end)
        in_term = any(start <= at < end for (start, end), _ in terms)
        return next(over, ""), in_term, any(start <= at < end for start, end in attended)

    return [
        Run("".join(text[start:end] for start, end in pieces), *marks)
        for marks, pieces in groupby(pairwise(cuts), style)
    ]
