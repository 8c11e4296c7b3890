from collections.abc import Sequence
from pathlib import Path

from ml.inference.card import read_card
from ml.inference.reading import Reading
from ml.inference.runtime import Engine, load_runtime
from ml.inference.words import WordEncoder
from ml.text.segmenter import Segmenter
from ml.verdict import Span

MOST_ATTENDED = 4
# Punctuation, particles, conjunctions and prepositions: the attention on them shows nothing.
_FUNCTION_TAGS = frozenset({"wp", "u", "c", "p"})


class WordReader:
    """Runs AT-BiLSTM."""

    def __init__(self, folder: Path, engine: Engine, segmenter: Segmenter) -> None:
        self.card = read_card(folder)
        self.encoder = WordEncoder(folder, segmenter)
        self.runtime = load_runtime(folder, engine)

    def read(self, passages: Sequence[str]) -> list[Reading]:
        encoded = self.encoder.encode(passages)
        tagged = self.encoder.segmenter.tag([text.words for text in encoded])
        logits, attention = self.runtime.run(encoded, ("comment", "attention"))
        return [
            Reading(sentiment, attended=_attended(text.spans, tags, weights.tolist()))
            for text, tags, sentiment, weights in zip(
                encoded, tagged, logits, attention, strict=True
            )
        ]


def _attended(spans: list[Span], tags: list[str], weights: list[float]) -> list[Span]:
    """The heaviest words among those with at least an even share of the attention."""
    even = 1 / len(weights)
    heavy = [
        (weight, span)
        for span, tag, weight in zip(spans, tags, weights, strict=False)
        if weight >= even and tag not in _FUNCTION_TAGS
    ]
    return sorted(span for _, span in sorted(heavy)[-MOST_ATTENDED:])
