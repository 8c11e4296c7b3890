"""Gives an opinion its theme: one linear model for strengths and one for problems."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from ml.errors import ModelError
from ml.inference.card import BUNDLED, read_card
from ml.themes.catalogue import KIND_OF_POLARITY, KINDS
from ml.themes.features import SLOT_BITS, Item, blocks, damping

ARCHITECTURE = "themes"
BUNDLED_THEMES = BUNDLED / "themes"
WEIGHTS = "weights.npz"
_PARTS = ("slots", "weights", "step", "biases")


def kind_of(item: Item) -> str:
    """Blank for a lukewarm opinion, and for an overall one, which by definition names no point."""
    return "" if item[1] == "overall" else KIND_OF_POLARITY.get(item[2], "")


class ThemeClassifier:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or BUNDLED_THEMES
        try:
            card = read_card(folder)
            self._threshold = card.settings["threshold"]
            with np.load(folder / WEIGHTS) as arrays:
                self._models = {
                    kind: _Linear(card.labels[kind], *(arrays[f"{kind}_{p}"] for p in _PARTS))
                    for kind in KINDS
                }
        except (BadZipFile, EOFError, KeyError, OSError, ValueError) as fault:
            raise ModelError(f"{folder} holds no theme model ({fault}).") from fault

    def classify(self, items: Sequence[Item]) -> list[str]:
        """A key of the catalogue for each item, or blank where none fits well enough."""
        themes = np.full(len(items), "", dtype=object)
        kinds = [kind_of(item) for item in items]
        for kind, model in self._models.items():
            places = [place for place, found in enumerate(kinds) if found == kind]
            best, scores = model.best([items[place] for place in places])
            themes[places] = np.where(scores > self._threshold, best, "")
        return themes.tolist()


class _Linear:
    def __init__(
        self,
        keys: list[str],
        slots: NDArray[np.uint32],
        weights: NDArray[np.int8],
        step: NDArray[np.float64],
        biases: NDArray[np.float64],
    ) -> None:
        self._keys = np.array(keys, dtype=object)
        self._step, self._biases = step, biases
        # Row 0 is for padding and for the n-grams that have no weights.
        self._weights = np.pad(weights, ((1, 0), (0, 0)))
        self._rows = np.zeros(1 << SLOT_BITS, dtype=np.uint16)
        self._rows[slots] = np.arange(1, len(slots) + 1)

    def best(self, items: Sequence[Item]) -> tuple[NDArray[np.object_], NDArray[np.float64]]:
        """The score is on the scale of an SVM: -1 for plainly not, 1 for plainly so."""
        best, scores = np.zeros(len(items), dtype=np.intp), np.zeros(len(items))
        for places, slots in blocks(items):
            # Whole numbers add up the same in any batch.
            sums = self._weights.take(self._rows.take(slots), axis=0).sum(axis=0, dtype=np.int32)
            margins = sums * (self._step * damping(slots))[:, None] + self._biases
            best[places], scores[places] = margins.argmax(axis=1), margins.max(axis=1)
        return self._keys[best], scores
