"""A teacher model's reading of unlabelled passages, kept on disk a part at a time."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ml.inference.bert_reader import BertReader
from ml.inference.runtime import Array
from ml.training.loop import fingerprint

log = logging.getLogger(__name__)

PASSAGES_A_PART = 2000
# Hidden states are kept as this many principal components of each of two layers.
COMPONENTS = 160
_OUTPUTS = ("comment", "terms", "opinions", "states")


@dataclass(frozen=True, slots=True)
class Lesson:
    comment: Array
    terms: Array
    opinions: Array
    states: Array


def lessons(teacher: BertReader, passages: Sequence[str], work: Path) -> list[Lesson]:
    work.mkdir(parents=True, exist_ok=True)
    sample = passages[:400]
    centre, projection = _principal_components(teacher, sample)
    found: list[Lesson] = []
    for start in range(0, len(passages), PASSAGES_A_PART):
        some = passages[start : start + PASSAGES_A_PART]
        path = work / f"{fingerprint(teacher.card.weights_sha256, sample, some)}.npz"
        if not path.exists():
            log.info("labelling passage %d of %d", start, len(passages))
            encoded = teacher.encoder.encode(some)
            comment, terms, opinions, states = teacher.runtime.run(encoded, _OUTPUTS)
            unfinished = work / "unfinished.npz"
            np.savez(
                unfinished,
                ends=np.cumsum([len(text.tokens) for text in encoded]),
                comment=np.stack(comment),
                terms=np.concatenate(terms, dtype=np.float16),
                opinions=np.concatenate(opinions, dtype=np.float16),
                states=(np.concatenate(states) @ projection - centre @ projection).astype(
                    np.float16
                ),
            )
            unfinished.replace(path)
        with np.load(path) as part:
            by_token = (np.split(part[name], part["ends"][:-1]) for name in _OUTPUTS[1:])
            found += map(Lesson, part["comment"], *by_token)
    return found


def _principal_components(teacher: BertReader, passages: Sequence[str]) -> tuple[Array, Array]:
    """Half whitened, so that a few strong directions do not take all of a student's effort."""
    (by_passage,) = teacher.runtime.run(teacher.encoder.encode(passages), ("states",))
    states = np.concatenate(by_passage)
    size = states.shape[1] // 2
    kept = min(COMPONENTS, size)
    projection = np.zeros((2, size, 2, kept), np.float32)
    for layer, half in enumerate(np.split(states, 2, axis=1)):
        variances, directions = np.linalg.eigh(np.cov(half.T))
        deviations = np.sqrt(variances[-kept:].clip(1e-9))
        projection[layer, :, layer] = directions[:, -kept:] / np.sqrt(
            deviations * deviations.mean()
        )
    return states.mean(axis=0), projection.reshape(2 * size, 2 * kept)
