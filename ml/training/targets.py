"""What BERT-BiGRU-MHA should say about a text, from labels or from a teacher, and its loss."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from ml import outputs
from ml.inference.subwords import Subwords, token_ranges
from ml.labels import EMOTIONS, FLAGS, SENTIMENTS
from ml.training.loop import device
from ml.verdict import Verdict

Probabilities = NDArray[np.float16]


@dataclass(frozen=True, slots=True)
class Target:
    tokens: NDArray[np.int64]
    # Each token's clause, counted from 1; 0 outside any.
    clause: NDArray[np.int16]
    comment: Probabilities
    terms: Probabilities
    token_opinions: Probabilities
    clause_opinions: Probabilities


def clause_numbers(subwords: Subwords) -> NDArray[np.int16]:
    numbers = np.zeros(len(subwords.tokens), np.int16)
    for number, (first, end) in enumerate(subwords.clauses, 1):
        numbers[first:end] = number
    return numbers


def from_labels(labelled: Verdict, subwords: Subwords) -> Target:
    comment = np.zeros(outputs.COMMENT_WIDTH, np.float16)
    comment[outputs.SENTIMENT] = [name == labelled.sentiment for name in SENTIMENTS]
    comment[outputs.EMOTION] = [name == labelled.emotion for name in EMOTIONS]
    comment[outputs.FLAG] = [name in labelled.flags for name in FLAGS]

    tags = np.zeros(len(subwords.tokens), int)
    by_token = np.zeros((len(tags), len(outputs.OPINIONS)), np.float16)
    by_term = np.zeros_like(by_token)
    for opinion in labelled.opinions:
        column = outputs.OPINIONS.index((opinion.indicator, opinion.polarity))
        for first, end in token_ranges(subwords.offsets, [opinion.clause]):
            by_token[first:end, column] = 1
        for first, end in token_ranges(subwords.offsets, [opinion.term] if opinion.term else []):
            inside = [outputs.BEGIN, *[outputs.INSIDE] * (end - first - 2), outputs.END]
            places = [outputs.SINGLE] if end - first == 1 else inside
            tags[first:end] = [outputs.term_tag(place, opinion.polarity) for place in places]
            by_term[first:end, column] = 1
    by_clause = np.zeros_like(by_token)
    for first, end in subwords.clauses:
        by_clause[first:end] = by_token[first:end].max(axis=0)
    # A term's tokens name its own opinion alone: that is how a clause's terms are told apart.
    by_token[tags > 0] = by_term[tags > 0]
    terms = np.eye(outputs.TERM_TAGS, dtype=np.float16)[tags]
    return Target(subwords.tokens, clause_numbers(subwords), comment, terms, by_token, by_clause)


def stacked(arrays: Sequence[NDArray[np.generic]]) -> Tensor:
    tensor = torch.from_numpy(np.stack(arrays)).to(device())
    return tensor.float() if tensor.is_floating_point() else tensor


def loss(targets: Sequence[Target], comment: Tensor, terms: Tensor, opinions: Tensor) -> Tensor:
    comment, terms, opinions = comment.float(), terms.float(), opinions.float()
    wanted = stacked([target.comment for target in targets])
    total = (
        2.0 * cross_entropy(comment[:, outputs.SENTIMENT], wanted[:, outputs.SENTIMENT])
        + 0.4 * cross_entropy(comment[:, outputs.EMOTION], wanted[:, outputs.EMOTION])
        + 2.0 * _binary(comment[:, outputs.FLAG], wanted[:, outputs.FLAG]).sum()
        + 0.3 * cross_entropy(terms, stacked([target.terms for target in targets]))
    )

    clause = stacked([target.clause for target in targets])
    together = (clause[:, :, None] == clause[:, None, :]).float()
    sizes = together.sum(dim=2)
    by_clause = _binary(
        (together @ opinions).float() / sizes[..., None],
        stacked([target.clause_opinions for target in targets]),
    )
    by_token = _binary(opinions, stacked([target.token_opinions for target in targets]))
    return total + ((0.4 * by_clause + 0.2 * by_token) * (clause > 0) / sizes).sum()


def cross_entropy(logits: Tensor, wanted: Tensor) -> Tensor:
    return -(logits.float().log_softmax(dim=-1) * wanted).sum()


def _binary(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none").sum(dim=-1)
