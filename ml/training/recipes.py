"""From data files to a model folder: one function for each kind of training."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from shutil import copyfile
from typing import Any

import numpy as np
import torch

from ml import outputs
from ml.errors import ModelError
from ml.inference import subwords
from ml.inference.bert_reader import BertReader
from ml.inference.card import Card, find_folder, read_card
from ml.inference.reading import softmax
from ml.inference.runtime import Encoded, Engine
from ml.inference.torch_engine import Network, load_network
from ml.inference.words import WordEncoder, write_vocabulary
from ml.labels import EMOTIONS, FLAGS, INDICATORS, POLARITIES, SENTIMENTS
from ml.networks.at_bilstm import AtBiLstm
from ml.networks.bert_bigru_mha import BertBiGruMha
from ml.text.clauses import WINDOW
from ml.text.segmenter import Segmenter
from ml.training.augmenting import buried
from ml.training.data import on_cleaned_text
from ml.training.distillation import distillation, inherit, student_settings
from ml.training.export import export
from ml.training.fine_tuning import fine_tuning
from ml.training.loop import Task, fingerprint, fit
from ml.training.pretrained import start_from
from ml.training.teacher import Lesson, lessons
from ml.training.word_training import word_training
from ml.verdict import Verdict

# How many training texts the ranges of activations are measured on.
RANGE_SAMPLES = 300
BERT_LABELS = {
    "sentiments": list(SENTIMENTS),
    "emotions": list(EMOTIONS),
    "flags": list(FLAGS),
    "indicators": list(INDICATORS),
    "polarities": list(POLARITIES),
}


@dataclass(frozen=True)
class Order:
    output: Path
    # Checkpoints and a teacher's labels: what a stopped training resumes from.
    work: Path
    epochs: int
    labelled: Sequence[Verdict] = field(default=(), repr=False)
    # A model folder, and the cleaned passages that it is to label.
    teacher: Path | None = None
    passages: Sequence[str] = field(default=(), repr=False)
    # What the card says it was trained on.
    sources: Sequence[str] = ()

    def begin(self) -> None:
        torch.manual_seed(0)
        self.output.mkdir(parents=True, exist_ok=True)

    def cleaned(self) -> list[Verdict]:
        return [cleaned for row in self.labelled if (cleaned := on_cleaned_text(row)).text]

    def lessons(self) -> list[Lesson]:
        if self.teacher is None:
            return []
        return lessons(BertReader(self.teacher, Engine.best()), self.passages, self.work)

    def checkpoint(self, *settings: object) -> Path:
        teacher = self.teacher and read_card(self.teacher).weights_sha256
        name = fingerprint(self.epochs, self.labelled, teacher, self.passages, settings)
        return self.work / f"{name}.pt"


def fine_tune_bert(order: Order, base: str) -> None:
    """`base` names a published BERT, or a BERT-BiGRU-MHA to go on from."""
    order.begin()
    labelled = order.cleaned()
    labelled += buried(labelled)
    try:
        folder = find_folder(base)
    except ModelError:
        network, settings = start_from(base, [row.text for row in labelled], order.output)
    else:
        network, settings = _reopened(folder, order.output)
    task = fine_tuning(network, labelled, order.output)
    samples = subwords.SubwordEncoder(order.output).encode(_sample([row.text for row in labelled]))
    card = Card(order.output.name, "bert-bigru-mha", settings, BERT_LABELS)
    _train(order, task, network, card, samples, base)


def distil_bert(order: Order, layers: int, size: int) -> None:
    order.begin()
    assert order.teacher is not None
    teacher, teacher_settings = _reopened(order.teacher, order.output)
    if size > teacher.bert.config.hidden_size:
        raise ModelError("A student cannot be wider than its teacher.")
    settings = student_settings(teacher_settings, layers, size)
    student = BertBiGruMha(**settings)
    inherit(student, teacher)
    encoded = subwords.SubwordEncoder(order.output).encode(order.passages)
    task = distillation(student, encoded, order.lessons())
    card = Card(order.output.name, "bert-bigru-mha", settings, BERT_LABELS)
    _train(order, task, student, card, _sample(encoded))


def train_at_bilstm(order: Order, segmenter: Segmenter) -> None:
    order.begin()
    labelled = order.cleaned()
    texts = [row.text[:WINDOW] for row in labelled] + list(order.passages)
    wanted = [np.array([name == row.sentiment for name in SENTIMENTS], float) for row in labelled]
    wanted += [softmax(lesson.comment[outputs.SENTIMENT]) for lesson in order.lessons()]
    segmented = zip(texts, segmenter.segment(texts), strict=True)
    write_vocabulary((text[a:b] for text, spans in segmented for a, b in spans), order.output)
    encoder = WordEncoder(order.output, segmenter)
    encoded = encoder.encode(texts)
    settings: dict[str, Any] = {
        "words": len(encoder.words) + 2,
        "characters": len(encoder.characters) + 2,
    }
    network = AtBiLstm(**settings)
    card = Card(order.output.name, "at-bilstm", settings, {"sentiments": list(SENTIMENTS)})
    _train(order, word_training(network, encoded, wanted), network, card, _sample(encoded))


def _reopened(folder: Path, output: Path) -> tuple[BertBiGruMha, dict[str, Any]]:
    if read_card(folder).architecture != "bert-bigru-mha":
        raise ModelError(f"{folder} is not a BERT-BiGRU-MHA.")
    network = load_network(folder)
    assert isinstance(network, BertBiGruMha)
    copyfile(folder / subwords.FILE, output / subwords.FILE)
    return network, read_card(folder).settings


def _sample(items: Sequence[Any]) -> list[Any]:
    return random.Random(0).sample(items, min(RANGE_SAMPLES, len(items)))


def _train(
    order: Order,
    task: Task,
    network: Network,
    card: Card,
    samples: Sequence[Encoded],
    base: str = "",
) -> None:
    fit(task, order.epochs, order.checkpoint(card.settings, base))
    card.weights_sha256 = export(network, samples, order.output)
    if "flags" in card.labels:
        card.flag_thresholds = dict.fromkeys(FLAGS, 0.5)
    card.data = [*filter(None, [base]), *order.sources]
    card.save(order.output)
