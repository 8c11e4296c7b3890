"""Builds the reader for a model folder."""

from collections.abc import Sequence
from pathlib import Path

from ml.errors import ModelError
from ml.inference.bert_reader import BertReader
from ml.inference.card import BUNDLED, WORDS, read_card
from ml.inference.cascade import Cascade
from ml.inference.reading import Reader, Reading
from ml.inference.runtime import Engine
from ml.inference.word_reader import WordReader
from ml.text.segmenter import Segmenter


class WithWords:
    """Adds AT-BiLSTM: the words it attended to, whether it disagrees, and its share of the vote."""

    def __init__(self, main: Reader, words: WordReader, share: float) -> None:
        self.card, self.main, self.words, self.share = main.card, main, words, share

    def read(self, passages: Sequence[str]) -> list[Reading]:
        readings = self.main.read(passages)
        for reading, second in zip(readings, self.words.read(passages), strict=True):
            reading.attended = second.attended
            reading.disputed = bool(reading.sentiment.argmax() != second.sentiment.argmax())
            reading.sentiment = (1 - self.share) * reading.sentiment + self.share * second.sentiment
        return readings


def load_reader(folder: Path, engine: Engine, segmenter: Segmenter) -> Reader:
    card = read_card(folder)
    settings = card.settings
    if card.architecture == "at-bilstm":
        return WordReader(folder, engine, segmenter)
    if card.architecture == "bert-bigru-mha":
        words = WordReader(BUNDLED / WORDS, engine, segmenter)
        return WithWords(BertReader(folder, engine), words, share=0.0)
    if card.architecture == "cascade":
        small, large = (
            BertReader(folder.parent / settings[size], engine) for size in ("small", "large")
        )
        words = WordReader(folder.parent / settings["words"], engine, segmenter)
        return WithWords(Cascade(card, small, large), words, settings["words_share"])
    raise ModelError(f"{folder} holds no model that reads comments, but {card.architecture}.")
