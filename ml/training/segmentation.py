"""Trains LTP's segmenter and tagger on a Universal Dependencies treebank."""

import os
import random
import re
import tempfile
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from ltp_extension.perceptron import Algorithm, CWSTrainer, POSTrainer

from ml.text.normalise import fold
from ml.text.segmenter import SEGMENTER_FILE, TAGGER_FILE, Segmenter
from ml.text.spelling import any_of
from ml.training.data import WRITTEN

Sentence = list[tuple[str, str]]

# LTP's own tags, so that its weights and ours can stand in for each other.
_TREEBANK_TAGS = {
    "a": "JJ",
    "c": "CC",
    "d": "RB",
    "m": "CD",
    "n": "NN",
    "nz": "NNP",
    "p": "IN BB",
    "q": "NNB",
    "r": "PRP DT PRD WP",
    "u": "AS DEC DEV UH",
    "v": "VV VC MD",
    "h": "PFA PFN",
    "k": "SFN SFA SFV",
    "ws": "FW",
}
_TAGS = {tag: ltp for ltp, tags in _TREEBANK_TAGS.items() for tag in tags.split()}
_COMMENTS_TAUGHT = 3000


def read_treebank(path: Path) -> list[Sentence]:
    sentences = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = (line.split("\t") for line in block.splitlines() if not line.startswith("#"))
        words = ((_word(row[1]), _TAGS.get(row[4], "wp")) for row in rows)
        sentences.append([(word, tag) for word, tag in words if word])
    return sentences


def _word(form: str) -> str:
    return "。" if form == "." else fold(form).replace(" ", "")


def train_ltp(treebank: Sequence[Sentence], comments: Sequence[str], folder: Path) -> None:
    """The treebank lacks campus words, so a first segmenter's reading of comments, corrected by
    a list of those words, joins it for the second."""
    lines = [" ".join(word for word, _ in sentence) for sentence in treebank]
    first = _train(CWSTrainer(), lines)
    campus = (WRITTEN / "campus-words.txt").read_text(encoding="utf-8").split()
    known = re.compile(f"({any_of(campus)})")
    chosen = random.Random(0).sample(comments, min(_COMMENTS_TAUGHT, len(comments)))
    for text in chosen:
        parts = filter(str.strip, known.split(text))
        words = (part if known.fullmatch(part) else " ".join(first.predict(part)) for part in parts)
        lines.append(" ".join(words))
    _train(CWSTrainer(), lines).save(str(folder / SEGMENTER_FILE))

    tagged = [" ".join(f"{word}/{tag}" for word, tag in sentence) for sentence in treebank]
    tags = sorted({tag for sentence in treebank for _, tag in sentence})
    _train(POSTrainer(tags), tagged).save(str(folder / TAGGER_FILE))


def score_ltp(segmenter: Segmenter, treebank: Sequence[Sentence]) -> dict[str, float | None]:
    gold = [[word for word, _ in sentence] for sentence in treebank]
    found = segmenter.segment(["".join(words) for words in gold])
    hits = sum(len(_spans(a) & set(b)) for a, b in zip(gold, found, strict=True))
    tagged = zip(treebank, segmenter.tag(gold), strict=True)
    right = sum(
        tag == want for row, tags in tagged for (_, want), tag in zip(row, tags, strict=True)
    )
    words = sum(map(len, gold))
    return {
        "word_f1": round(2 * hits / (words + sum(map(len, found))), 4),
        "tag_accuracy": round(right / words, 4),
    }


def _spans(words: Iterable[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate(map(len, words), initial=0)))


def _train(trainer: Any, lines: Iterable[str]) -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "train.txt")
        path.write_text("\n".join(lines), encoding="utf-8")
        trainer.load_train_data(str(path))
    trainer.epoch, trainer.verbose = 10, False
    trainer.algorithm = Algorithm("AP", 1)
    trainer.compress, trainer.ratio = True, 0.2
    # The engine reports each epoch on standard output, which is kept for results.
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        return trainer.train()
    finally:
        os.dup2(output, 1)
        os.close(output)
