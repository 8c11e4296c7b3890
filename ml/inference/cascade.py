"""The default: a small BERT reads everything, and the full-size one what the small one doubts."""

from collections.abc import Sequence
from dataclasses import dataclass

from ml.inference.bert_reader import BertReader
from ml.inference.card import Card
from ml.inference.decoder import decode
from ml.inference.reading import Reading, softmax
from ml.labels import SERIOUS_FLAGS


@dataclass(frozen=True)
class Routing:
    # A passage goes on if a serious flag is at least this likely,
    suspicion: float
    # or if the expected mistakes for each token reach this, since tokens are what it costs.
    doubt_per_token: float
    # How many mistakes in opinions a wrong sentiment counts as.
    sentiment_weight: float
    # The small model's share in the blend, where both have read a passage.
    small_share: float

    def needs_more(self, reading: Reading, tokens: int) -> bool:
        assert reading.flags is not None
        unsure = 1 - softmax(reading.sentiment).max()
        return bool(
            reading.flags[: len(SERIOUS_FLAGS)].max() >= self.suspicion
            or self.sentiment_weight * unsure + reading.doubt >= self.doubt_per_token * tokens
        )


class Cascade:
    """The two models share a tokenizer."""

    def __init__(self, card: Card, small: BertReader, large: BertReader) -> None:
        self.card, self.small, self.large = card, small, large
        self.routing = Routing(**card.settings["routing"])

    def read(self, passages: Sequence[str]) -> list[Reading]:
        encoded = self.small.encoder.encode(passages)
        first = self.small.logits(encoded)
        readings = decode(encoded, *first)
        doubted = [
            number
            for number, (reading, text) in enumerate(zip(readings, encoded, strict=True))
            if self.routing.needs_more(reading, len(text.tokens))
        ]
        again = [encoded[number] for number in doubted]
        share = self.routing.small_share
        blended = [
            [
                share * small[number] + (1 - share) * row
                for number, row in zip(doubted, large, strict=True)
            ]
            for small, large in zip(first, self.large.logits(again), strict=True)
        ]
        for number, reading in zip(doubted, decode(again, *blended), strict=True):
            readings[number] = reading
        return readings
