"""Trains the theme classifier: for each theme, a linear SVM against the other clauses."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from ml.inference.card import Card
from ml.themes.catalogue import KINDS, THEMES
from ml.themes.classifier import ARCHITECTURE, WEIGHTS, ThemeClassifier, kind_of
from ml.themes.features import PADDING, Item, blocks, damping
from ml.training.credits import COMMENTS
from ml.training.theme_examples import Examples, joined, written
from ml.verdict import Verdict

# Chosen on held-out clauses: the threshold so that complaints, the harder kind, are right
# at least nine times in ten.
COST = 0.6
THRESHOLD = -0.1
# The n-grams with the largest weights that each model keeps.
KEPT = 40_000

DATA = [
    "Model-written clauses for each theme, in ml/training/written/themes/.",
    "Model-labelled clauses of model-written comments in the register of an official form.",
    "Model-labelled clauses of reviews from Quinn-DJ/chalaoshi and ricosr/mooc_spider.",
]
LIMITS = [
    "Its scores are agreement with a model's labels, given the right clause, indicator and "
    "polarity. Accuracy on an official evaluation form is unmeasured.",
    "An opinion gets one theme at most, from a fixed catalogue, and none when the model is "
    "unsure, so a theme's count is a lower bound.",
    "It reads one Chinese clause at a time: it misses sarcasm, unusual wording and points "
    "that are spread over several clauses.",
    "The dev clauses showed what to mend, so their scores flatter. The test clauses did not.",
    "Rare themes were learned mostly from model-written clauses, and have too few test "
    "clauses for a score of their own.",
]


def train_themes(labelled: Sequence[Verdict], folder: Path, dev: Sequence[Verdict] = ()) -> None:
    """Nothing is learned from `dev`, which only gives the card its scores."""
    examples = written() | joined(labelled, "train.tsv")
    keys = {kind: [key for key in THEMES if THEMES[key].kind == kind] for kind in KINDS}
    arrays: dict[str, Any] = {}
    for kind in KINDS:
        own = {item: themes for item, themes in examples.items() if kind_of(item) == kind}
        arrays |= {f"{kind}_{part}": array for part, array in _fit(own, keys[kind]).items()}
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / WEIGHTS, **arrays)
    card = Card(
        name=folder.name,
        architecture=ARCHITECTURE,
        settings={"threshold": THRESHOLD, "examples": len(examples)},
        labels=keys,
        weights_sha256=hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest(),
        data=DATA,
        licence=COMMENTS["licence"],
        limits=LIMITS,
    )
    card.save(folder)
    classifier = ThemeClassifier(folder)
    for name in ("dev", "test"):
        if held_out := joined(dev, f"{name}.tsv"):
            card.scores[name] = score(classifier.classify(list(held_out)), held_out)
    card.save(folder)


def score(predicted: Sequence[str], examples: Examples) -> dict[str, float | None]:
    """Coverage is the share of opinions given a theme; recall, of those with one, got right."""
    right = sum(key in themes for key, themes in zip(predicted, examples.values(), strict=True))
    given, themed = sum(map(bool, predicted)), sum(map(bool, examples.values()))
    return {
        "opinions": len(examples),
        "precision": round(right / given, 3) if given else None,
        "recall": round(right / themed, 3) if themed else None,
        "coverage": round(given / len(examples), 3),
    }


def _fit(examples: Examples, keys: list[str]) -> dict[str, NDArray[Any]]:
    slots, features = _features(list(examples))
    svm = LinearSVC(C=COST, dual=True, tol=0.01, random_state=0)
    weights, biases = np.zeros((len(slots), len(keys)), dtype=np.float32), np.zeros(len(keys))
    for column, key in enumerate(keys):
        svm.fit(features, [key in themes for themes in examples.values()])
        weights[:, column], biases[column] = svm.coef_[0], svm.intercept_[0]
    kept = np.sort(np.argsort(-np.abs(weights).max(axis=1), kind="stable")[:KEPT])
    step = np.abs(weights).max() / 127
    return {
        "slots": slots[kept],
        "weights": np.round(weights[kept] / step).astype(np.int8),
        "step": np.array(step),
        "biases": biases,
    }


def _features(items: list[Item]) -> tuple[NDArray[np.uint32], csr_array]:
    """The slots that occur, and a matrix with a row for each item and a column for each slot."""
    pieces = []
    for places, slots in blocks(items):
        positions, columns = np.nonzero(slots != PADDING)
        pieces.append((places[columns], slots[positions, columns], damping(slots)[columns]))
    rows, found, values = map(np.concatenate, zip(*pieces, strict=True))
    slots, columns = np.unique(found, return_inverse=True)
    return slots, csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))))
