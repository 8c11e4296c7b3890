"""Comments in, verdicts out: cleaning, windows, the models, and the way back to the original."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ml.inference.card import DEFAULT, find_folder
from ml.inference.readers import load_reader
from ml.inference.reading import Reader, Reading, softmax
from ml.inference.runtime import Array, Engine
from ml.labels import EMOTIONS, FLAGS, SENTIMENTS, SERIOUS_FLAGS
from ml.text.clauses import windows
from ml.text.marks import marks
from ml.text.normalise import HAN, Cleaned, normalise
from ml.text.segmenter import Segmenter
from ml.themes.classifier import ThemeClassifier
from ml.verdict import Opinion, Span, Verdict

# Bounds the memory that logits take, however many texts are given and however long they are.
PASSAGES_AT_ONCE = 2500

_HAN = re.compile(f"[{HAN}]")


@dataclass(frozen=True)
class Analyzer:
    reader: Reader
    themes: ThemeClassifier

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        engine: Engine | None = None,
        segmenter: Segmenter | None = None,
    ) -> "Analyzer":
        folder = find_folder(model or DEFAULT)
        return cls(
            load_reader(folder, engine or Engine.best(), segmenter or Segmenter()),
            ThemeClassifier(),
        )

    @property
    def name(self) -> str:
        return f"{self.reader.card.name}@{self.reader.card.weights_sha256[:8]}"

    @property
    def screens(self) -> bool:
        return set(SERIOUS_FLAGS) <= self.reader.card.flag_thresholds.keys()

    def analyze(self, texts: Sequence[str]) -> list[Verdict]:
        cleaned = [normalise(text) for text in texts]
        cuts = [windows(copy.text) if copy.text else [] for copy in cleaned]
        found = (
            copy.text[a:b] for copy, spans in zip(cleaned, cuts, strict=True) for a, b in spans
        )
        passages = list(dict.fromkeys(found))
        readings: dict[str, Reading] = {}
        for start in range(0, len(passages), PASSAGES_AT_ONCE):
            some = passages[start : start + PASSAGES_AT_ONCE]
            readings.update(zip(some, self._read(some), strict=True))
        return [
            self._verdict(text, copy, {(a, b): readings[copy.text[a:b]] for a, b in spans})
            for text, copy, spans in zip(texts, cleaned, cuts, strict=True)
        ]

    def _read(self, passages: list[str]) -> list[Reading]:
        readings = self.reader.read(passages)
        items = [
            (passage[slice(*opinion.clause)], opinion.indicator, opinion.polarity)
            for passage, reading in zip(passages, readings, strict=True)
            for opinion in reading.opinions
        ]
        themes = iter(self.themes.classify(items))
        for reading in readings:
            reading.opinions = [
                Opinion(one.indicator, one.polarity, one.clause, one.term, next(themes))
                for one in reading.opinions
            ]
        return readings

    def _verdict(self, text: str, cleaned: Cleaned, parts: dict[Span, Reading]) -> Verdict:
        verdict = Verdict(text, "neutral", {}, marks=marks(text, cleaned))
        if not parts:
            verdict.scores = {name: float(name == "neutral") for name in SENTIMENTS}
            verdict.flags, verdict.emotion = ["noise"], "none"
            verdict.marks.append("no_opinion")
            return verdict

        readings = list(parts.values())
        card = self.reader.card
        logits = [(one.sentiment + card.sentiment_bias) / card.temperature for one in readings]
        scores = _across_windows(list(map(softmax, logits)))
        verdict.sentiment = SENTIMENTS[scores.argmax()]
        verdict.scores = _named(SENTIMENTS, scores)
        verdict.disputed = any(reading.disputed for reading in readings)
        for (offset, _), reading in parts.items():
            verdict.attended += [_original(cleaned, offset, span) for span in reading.attended]
            verdict.opinions += [_placed(cleaned, offset, opinion) for opinion in reading.opinions]
        if emotions := [reading.emotion for reading in readings if reading.emotion is not None]:
            verdict.emotion = EMOTIONS[np.argmax(sum(emotions))]
        if flags := [reading.flags for reading in readings if reading.flags is not None]:
            self._flag(verdict, cleaned, np.array(flags))
        if verdict.sentiment == "neutral" and not verdict.opinions:
            verdict.marks.append("no_opinion")
        return verdict

    def _flag(self, verdict: Verdict, cleaned: Cleaned, by_window: Array) -> None:
        """One window is enough for a serious flag, but noise must be noise throughout."""
        serious = len(SERIOUS_FLAGS)
        scores = np.concatenate(
            [by_window[:, :serious].max(axis=0), by_window[:, serious:].min(axis=0)]
        )
        if _has_only_symbols_and_stock_words(verdict, cleaned):
            scores[:serious] = 0
        verdict.flag_scores = _named(FLAGS, scores)
        thresholds = self.reader.card.flag_thresholds
        verdict.flags = [
            flag
            for flag, score in verdict.flag_scores.items()
            if score >= thresholds.get(flag, 0.5)
        ]
        if "noise" in verdict.flags and (len(verdict.flags) > 1 or verdict.sentiment != "neutral"):
            verdict.flags.remove("noise")


def _has_only_symbols_and_stock_words(verdict: Verdict, cleaned: Cleaned) -> bool:
    if not any(map(str.isalpha, verdict.text)):
        return True
    return not _HAN.search(cleaned.text) and "unreadable" not in verdict.marks


def _across_windows(scores: list[Array]) -> Array:
    """An average would drown one window's complaint, so praise or complaint anywhere leads."""
    if len(scores) == 1:
        return scores[0]
    positive, negative, mixed, _ = np.transpose(scores)
    praise, complaint = (positive + mixed).max(), (negative + mixed).max()
    anywhere = np.array(
        [
            praise * (1 - complaint),
            complaint * (1 - praise),
            praise * complaint,
            (1 - praise) * (1 - complaint),
        ]
    )
    return 0.6 * anywhere.clip(0) + 0.4 * np.mean(scores, axis=0)


def _named(names: Sequence[str], values: Array) -> dict[str, float]:
    return {name: round(value, 6) for name, value in zip(names, values.tolist(), strict=True)}


def _original(cleaned: Cleaned, offset: int, span: Span) -> Span:
    return cleaned.original(offset + span[0], offset + span[1])


def _placed(cleaned: Cleaned, offset: int, opinion: Opinion) -> Opinion:
    clause = _original(cleaned, offset, opinion.clause)
    term = opinion.term and _original(cleaned, offset, opinion.term)
    return Opinion(opinion.indicator, opinion.polarity, clause, term, opinion.theme)
