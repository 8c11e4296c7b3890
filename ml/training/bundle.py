"""Rebuilds every bundled model from a data folder, skipping what is already finished."""

import logging
import random
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from ml.inference.card import CARD, DEFAULT, LARGE, SMALL, WORDS, Card, read_card
from ml.inference.cascade import Routing
from ml.text.segmenter import Segmenter
from ml.training import credits, recipes
from ml.training.augmenting import recombined
from ml.training.data import WRITTEN, passages, read_labelled, read_unlabelled
from ml.training.evaluation import calibrate
from ml.training.loop import fingerprint
from ml.training.metrics import scores
from ml.training.peers import snow_nlp, tf_idf
from ml.training.segmentation import read_treebank, score_ltp, train_ltp
from ml.training.themes import train_themes
from ml.verdict import Verdict

log = logging.getLogger(__name__)

BASE = "google-bert/bert-base-chinese"
CAMPUS_COMMENTS, ONLINE_COMMENTS, RECOMBINED = 48_000, 14_000, 20_000
# Chosen on the dev sets, as the most accurate within the speed goal.
ROUTING = Routing(suspicion=0.02, doubt_per_token=0.07, sentiment_weight=4.0, small_share=0.5)
WORDS_SHARE = 0.25
# The models say "mixed" too seldom, and a complaint that is missed costs more than a doubtful one.
SENTIMENT_BIAS = [0.0, 0.0, 0.5, 0.0]


@dataclass(frozen=True)
class Corpus:
    folder: Path

    def path(self, name: str) -> Path:
        return self.folder / "course-reviews" / name

    @cached_property
    def real(self) -> list[Verdict]:
        return read_labelled([self.path("train.jsonl")])

    @cached_property
    def form(self) -> list[Verdict]:
        return read_labelled([self.path("form-train.jsonl"), WRITTEN / "train.jsonl"])

    @cached_property
    def dev(self) -> dict[str, list[Verdict]]:
        return {
            "dev": read_labelled([self.path("dev.jsonl")]),
            "form-dev": read_labelled([self.path("form-dev.jsonl")]),
            "written-dev": read_labelled([WRITTEN / "dev.jsonl"]),
        }

    @cached_property
    def pool(self) -> list[str]:
        """What the full-size model labels for the others to learn from."""
        rng = random.Random(0)
        unlabelled = read_unlabelled([WRITTEN / "unlabelled.jsonl"])
        form = passages([row.text for row in self.form] + unlabelled)
        texts = [row.text for row in self.real] + form + recombined(form, RECOMBINED)
        for name, most in (("campus", CAMPUS_COMMENTS), ("mooc", ONLINE_COMMENTS)):
            found = list(dict.fromkeys(read_unlabelled([self.path(f"{name}.jsonl.gz")])))
            texts += rng.sample(found, min(most, len(found)))
        held_out = set(passages(row.text for rows in self.dev.values() for row in rows))
        pool = [passage for passage in passages(texts) if passage not in held_out]
        return rng.sample(pool, len(pool))

    def treebank(self, name: str) -> Path:
        return self.folder / "ud-chinese-gsd" / f"{name}.conllu"


def rebuild(data: Path, output: Path, work: Path) -> None:
    corpus = Corpus(data)
    labelled = corpus.real + corpus.form

    def is_missing(name: str) -> bool:
        missing = not (output / name / CARD).exists()
        log.info("%s: %s", name, "building" if missing else "already built")
        (output / name).mkdir(parents=True, exist_ok=True)
        return missing

    if is_missing("ltp"):
        _build_ltp(corpus, output / "ltp")
    segmenter = Segmenter(output / "ltp")
    if is_missing("themes"):
        dev = [row for rows in corpus.dev.values() for row in rows]
        train_themes(labelled, output / "themes", dev=dev)
    if is_missing(LARGE):
        recipes.fine_tune_bert(recipes.Order(output / LARGE, work, 3, labelled), BASE)
    taught = recipes.Order(output, work, 3, labelled, output / LARGE, corpus.pool)
    if is_missing(SMALL):
        recipes.distil_bert(replace(taught, output=output / SMALL, epochs=5), layers=6, size=256)
    if is_missing(WORDS):
        recipes.train_at_bilstm(replace(taught, output=output / WORDS), segmenter)
    if is_missing(DEFAULT):
        _default_card(output).save(output / DEFAULT)

    peers = _peer_scores(corpus, labelled)
    for name in (WORDS, SMALL, LARGE, DEFAULT):
        log.info("%s: calibrating and scoring", name)
        calibrate(output / name, corpus.dev, segmenter)
        replace(read_card(output / name), peers=peers, **credits.COMMENTS).save(output / name)


def _build_ltp(corpus: Corpus, folder: Path) -> None:
    comments = passages(row.text for row in corpus.real + corpus.form)
    train_ltp(read_treebank(corpus.treebank("train-traditional")), comments, folder)
    segmenter = Segmenter(folder)
    figures = {
        name: score_ltp(segmenter, read_treebank(corpus.treebank(name))) for name in ("dev", "test")
    }
    Card("ltp", "ltp-perceptron", scores=figures, **credits.LTP).save(folder)


def _default_card(output: Path) -> Card:
    parts = [read_card(output / name) for name in (LARGE, SMALL, WORDS)]
    settings = {"small": SMALL, "large": LARGE, "words": WORDS, "words_share": WORDS_SHARE}
    settings["routing"] = asdict(ROUTING)
    return Card(
        DEFAULT,
        "cascade",
        settings,
        parts[0].labels,
        sentiment_bias=SENTIMENT_BIAS,
        flag_thresholds=parts[0].flag_thresholds,
        weights_sha256=fingerprint([part.weights_sha256 for part in parts], settings),
    )


def _peer_scores(corpus: Corpus, labelled: list[Verdict]) -> dict[str, dict[str, float | None]]:
    peers = {"character TF-IDF with logistic regression": tf_idf(labelled), "SnowNLP": snow_nlp}
    return {
        f"{peer}, {name}": scores(rows, analyze([row.text for row in rows]))
        for peer, analyze in peers.items()
        for name, rows in corpus.dev.items()
    }
