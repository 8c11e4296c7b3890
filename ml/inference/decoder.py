"""Turns BERT-BiGRU-MHA's logits into opinions, whichever engine made them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ml import outputs
from ml.inference.reading import Reading, sigmoid, softmax
from ml.inference.runtime import Array
from ml.inference.subwords import Subwords
from ml.verdict import Opinion, Span

LONGEST_TERM = 12
# Chosen on the dev sets: the least probability of any opinion in a clause, of a second one,
# and of a term.
ANY_OPINION = 0.4
FURTHER_OPINION = 0.4
TERM = 0.35


@dataclass(frozen=True)
class _Tokens:
    """The tokens of all the texts, end to end."""

    opinions: Array
    # For each token, the likeliest term that starts there.
    term_score: list[float]
    term_length: list[int]


def decode(
    encoded: Sequence[Subwords], comment: list[Array], terms: list[Array], opinions: list[Array]
) -> list[Reading]:
    if not encoded:
        return []
    tokens = _Tokens(np.concatenate(opinions), *_likeliest_terms(np.concatenate(terms)))
    bases = np.cumsum([0] + [len(text.tokens) for text in encoded[:-1]]).tolist()
    ranges = [
        (base + first, base + end)
        for base, text in zip(bases, encoded, strict=True)
        for first, end in text.clauses
    ]
    by_clause = _clause_labels(sigmoid(clause_means(tokens.opinions, ranges)))
    logits = np.stack(comment)
    emotions, flags = softmax(logits[:, outputs.EMOTION]), sigmoid(logits[:, outputs.FLAG])

    readings = []
    for number, (base, text) in enumerate(zip(bases, encoded, strict=True)):
        reading = Reading(logits[number, outputs.SENTIMENT], emotions[number], flags[number])
        for first, end in text.clauses:
            labels, doubt = next(by_clause)
            reading.doubt += doubt
            if labels:
                best = max(tokens.term_score[base + first : base + end])
                reading.doubt += min(best, 1 - best)
                clause = _characters(text, first, end)
                for label, term in _with_terms(labels, tokens, base + first, base + end):
                    span = term and _characters(text, term[0] - base, term[1] - base)
                    reading.opinions.append(Opinion(*outputs.OPINIONS[label], clause, span))
        readings.append(reading)
    return readings


def clause_means(logits: Array, ranges: Sequence[Span]) -> Array:
    if not ranges:
        return logits[:0]
    edges = np.array(ranges)
    return np.add.reduceat(logits, edges.ravel())[::2] / np.diff(edges)


def _characters(text: Subwords, first: int, end: int) -> Span:
    return text.offsets[first][0], text.offsets[end - 1][1]


def _clause_labels(probabilities: Array) -> Iterator[tuple[list[int], float]]:
    """Each clause's labels, likeliest first, and the chance that they are wrong."""
    order = np.argsort(-probabilities, axis=1)[:, :3]
    top = np.take_along_axis(probabilities, order, axis=1)
    total = probabilities.sum(axis=1)
    counts = (total >= ANY_OPINION) * (1 + (top[:, 1:] >= FURTHER_OPINION).sum(axis=1))
    doubts = 1 - np.maximum(top[:, 0], 1 - total)
    for labels, count, doubt in zip(order.tolist(), counts.tolist(), doubts.tolist(), strict=True):
        yield labels[:count], doubt


def _likeliest_terms(logits: Array) -> tuple[list[float], list[int]]:
    """A term is as likely as the least likely of its tags, whatever their polarity."""
    places = softmax(logits)[:, 1:].reshape(len(logits), len(outputs.PLACES), -1).sum(axis=2)
    places = np.pad(places, ((0, LONGEST_TERM), (0, 0))).T
    opened = places[outputs.BEGIN, : len(logits)]
    scores = [places[outputs.SINGLE, : len(logits)]]
    for last in range(1, LONGEST_TERM):
        later = places[:, last : last + len(logits)]
        scores.append(np.minimum(opened, later[outputs.END]))
        opened = np.minimum(opened, later[outputs.INSIDE])
    return np.max(scores, axis=0).tolist(), (np.argmax(scores, axis=0) + 1).tolist()


def _with_terms(
    labels: list[int], tokens: _Tokens, first: int, end: int
) -> list[tuple[int, Span | None]]:
    """Gives each of a clause's likeliest terms to the label that its own tokens speak for."""
    score = tokens.term_score
    starts = [start for start in range(first, end) if score[start] >= TERM]
    waiting = list(labels)
    paired: list[tuple[int, Span]] = []
    for start in sorted(starts, key=score.__getitem__, reverse=True):
        stop = start + tokens.term_length[start]
        if waiting and stop <= end and all(stop <= a or b <= start for _, (a, b) in paired):
            label = max(waiting, key=tokens.opinions[start].__getitem__)
            waiting.remove(label)
            paired.append((label, (start, stop)))
    return [*sorted(paired, key=lambda pair: pair[1]), *((label, None) for label in waiting)]
