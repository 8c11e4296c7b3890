"""Runs a model over labelled comments, to score it or to set its temperature and thresholds."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ml.inference.analyzer import Analyzer
from ml.inference.card import read_card
from ml.inference.reading import softmax
from ml.labels import SENTIMENTS
from ml.text.segmenter import Segmenter
from ml.training.metrics import is_held, scores
from ml.training.swaps import swap_rate
from ml.verdict import Verdict

DevSets = Mapping[str, Sequence[Verdict]]

# The share of harmless comments that each flag may hold. They overlap, and hold under 3% in all.
NEEDLESS_HOLDS = {"abuse": 0.0155, "misconduct": 0.011, "welfare": 0.006}
THRESHOLD_RANGE = (0.02, 0.5)


def evaluate(analyzer: Analyzer, labelled: Sequence[Verdict]) -> dict[str, float | None]:
    texts = [row.text for row in labelled]
    return scores(labelled, analyzer.analyze(texts)) | {"swap_rate": swap_rate(analyzer, texts)}


def calibrate(folder: Path, dev: DevSets, segmenter: Segmenter) -> None:
    """Writes the temperature, the thresholds and the scores they give into the folder's card."""
    card = read_card(folder)
    card.temperature = 1.0
    card.save(folder)
    analyzer = Analyzer.load(folder, segmenter=segmenter)
    labelled = [row for rows in dev.values() for row in rows]
    found = analyzer.analyze([row.text for row in labelled])

    card = analyzer.reader.card
    card.temperature = _temperature(labelled, found)
    harmless = [got for want, got in zip(labelled, found, strict=True) if not is_held(want)]
    for flag in card.flag_thresholds.keys() & NEEDLESS_HOLDS.keys():
        suspicion = [verdict.flag_scores.get(flag, 0) for verdict in harmless] or [1]
        threshold = np.quantile(suspicion, 1 - NEEDLESS_HOLDS[flag]).clip(*THRESHOLD_RANGE)
        card.flag_thresholds[flag] = round(float(threshold), 3)
    card.scores = {name: evaluate(analyzer, rows) for name, rows in dev.items()}
    card.save(folder)


def _temperature(labelled: Sequence[Verdict], found: Sequence[Verdict]) -> float:
    """The one under which the labels are likeliest."""
    logits = np.log(np.array([list(verdict.scores.values()) for verdict in found]) + 1e-6)
    right = np.arange(len(labelled)), [SENTIMENTS.index(row.sentiment) for row in labelled]
    candidates = [step / 20 for step in range(10, 61)]
    return max(candidates, key=lambda t: np.log(softmax(logits / t)[right]).sum())
