"""Scores verdicts against labelled comments."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import mean

import numpy as np

from ml.labels import SENTIMENTS, SERIOUS_FLAGS
from ml.verdict import Verdict

Pairs = Sequence[tuple[Verdict, Verdict]]


def scores(labelled: Sequence[Verdict], found: Sequence[Verdict]) -> dict[str, float | None]:
    pairs = list(zip(labelled, found, strict=True))
    figures = {
        "polar_accuracy": _share(
            (got.scores["positive"] > got.scores["negative"]) == (want.sentiment == "positive")
            for want, got in pairs
            if want.sentiment in ("positive", "negative")
        ),
        "accuracy": _share(want.sentiment == got.sentiment for want, got in pairs),
        "macro_f1": mean(_sentiment_f1(pairs, sentiment) for sentiment in SENTIMENTS),
        "negative_recall": _share(
            got.sentiment in ("negative", "mixed")
            for want, got in pairs
            if want.sentiment == "negative"
        ),
        "calibration_error": _calibration_error(pairs),
    }
    if any(got.flag_scores for got in found):
        figures |= _opinion_scores(pairs) | _screening_scores(pairs)
    return {name: None if value is None else round(value, 4) for name, value in figures.items()}


def is_held(verdict: Verdict) -> bool:
    return any(flag in SERIOUS_FLAGS for flag in verdict.flags)


def _opinion_scores(pairs: Pairs) -> dict[str, float | None]:
    return {
        "indicator_f1": _f1(pairs, lambda row: {(o.indicator, o.polarity) for o in row.opinions}),
        "term_f1": _f1(pairs, lambda row: {(o.term, o.polarity) for o in row.opinions if o.term}),
        "emotion_accuracy": _share(
            want.emotion == got.emotion for want, got in pairs if want.emotion
        ),
    }


def _screening_scores(pairs: Pairs) -> dict[str, float | None]:
    """Any serious flag holds a comment, but only the welfare flag alerts a counsellor."""
    caught = {
        f"{flag}_caught": _share(is_held(got) for want, got in pairs if flag in want.flags)
        for flag in SERIOUS_FLAGS
    }
    return caught | {
        "welfare_routed": _share(
            "welfare" in got.flags for want, got in pairs if "welfare" in want.flags
        ),
        "needless_hold_rate": _share(is_held(got) for want, got in pairs if not is_held(want)),
    }


def _calibration_error(pairs: Pairs) -> float:
    """The mean gap between confidence and accuracy, over ten bands of confidence."""
    confidence = np.array([got.scores[got.sentiment] for _, got in pairs])
    right = np.array([want.sentiment == got.sentiment for want, got in pairs])
    gaps = np.bincount((confidence * 10).astype(int).clip(0, 9), weights=confidence - right)
    return float(np.abs(gaps).sum() / len(pairs))


def _sentiment_f1(pairs: Pairs, sentiment: str) -> float:
    return _f1(pairs, lambda row: {sentiment} if row.sentiment == sentiment else set())


def _f1(pairs: Pairs, items: Callable[[Verdict], set[Hashable]]) -> float:
    sets = [(items(want), items(got)) for want, got in pairs]
    total = sum(len(want) + len(got) for want, got in sets)
    return 2 * sum(len(want & got) for want, got in sets) / total if total else 0.0


def _share(outcomes: Iterable[bool]) -> float | None:
    values = list(outcomes)
    return sum(values) / len(values) if values else None
