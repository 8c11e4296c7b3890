"""What a model makes of one passage: a cleaned comment, or one window of a long one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from ml.inference.card import Card
from ml.inference.runtime import Array
from ml.verdict import Opinion, Span


@dataclass(slots=True)
class Reading:
    # Logits, so that models can be blended and calibrated.
    sentiment: Array
    # Probabilities. None from a model without that head.
    emotion: Array | None = None
    flags: Array | None = None
    opinions: list[Opinion] = field(default_factory=list)
    # How many mistakes the model itself expects among the opinions.
    doubt: float = 0.0
    attended: list[Span] = field(default_factory=list)
    disputed: bool = False


class Reader(Protocol):
    card: Card

    def read(self, passages: Sequence[str]) -> list[Reading]: ...


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)
