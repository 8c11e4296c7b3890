"""Teaches a small BERT-BiGRU-MHA to read as a large one does."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ml import outputs
from ml.inference.decoder import clause_means
from ml.inference.reading import sigmoid, softmax
from ml.inference.subwords import Subwords
from ml.networks.bert_bigru_mha import BertBiGruMha
from ml.training import targets
from ml.training.loop import Task
from ml.training.teacher import Lesson

RATE = 1e-3
# Softer targets say more about the labels that came second.
TEMPERATURE = 1.5
STATE_WEIGHT = 0.5


def student_settings(teacher: dict[str, Any], layers: int, size: int) -> dict[str, Any]:
    bert = teacher["bert"] | {
        "num_hidden_layers": layers,
        "hidden_size": size,
        "num_attention_heads": max(1, size // 32),
        "intermediate_size": 3 * size,
        "hidden_dropout_prob": 0.0,
    }
    return {"bert": bert, "width": min(128, size)}


@torch.no_grad()
def inherit(student: BertBiGruMha, teacher: BertBiGruMha) -> None:
    """Gives the student the teacher's characters, and heads that look at their neighbours."""
    embeddings = student.bert.embeddings
    size = embeddings.word_embeddings.embedding_dim
    waves = size // 8
    words = teacher.bert.embeddings.word_embeddings.weight
    words = words - words.mean(dim=0)
    components = torch.linalg.eigh(words.T @ words).eigenvectors[:, -(size - waves) :]
    narrow = words @ components
    embeddings.word_embeddings.weight.zero_()[:, waves:] = 0.1 * narrow / narrow.std()
    embeddings.token_type_embeddings.weight.zero_()

    frequencies = torch.linspace(0.1, 2.6, waves // 2)
    angles = torch.arange(embeddings.position_embeddings.num_embeddings)[:, None] * frequencies
    embeddings.position_embeddings.weight.zero_()[:, :waves] = 0.14 * torch.cat(
        [angles.cos(), angles.sin()], dim=1
    )
    for layer in student.bert.encoder.layer:
        attention: Any = layer.get_submodule("attention.self")
        head_size = attention.attention_head_size
        half = min(waves, head_size) // 2
        for head, offset in zip(range(attention.num_attention_heads), (-1, 1, -2, 2), strict=False):
            cos, sin = (offset * frequencies).cos().diag(), (offset * frequencies).sin().diag()
            turn = torch.cat([torch.cat([cos, -sin], dim=1), torch.cat([sin, cos], dim=1)])
            used = [*range(half), *range(waves // 2, waves // 2 + half)]
            rows = slice(head * head_size, head * head_size + len(used))
            attention.query.weight[rows, :waves] += turn[used]
            attention.key.weight[rows, :waves] += torch.eye(waves)[used]


def distillation(
    student: BertBiGruMha, encoded: Sequence[Subwords], lessons: Sequence[Lesson]
) -> Task:
    size, components = student.bert.config.hidden_size, lessons[0].states.shape[1] // 2
    probes = nn.ModuleList(nn.Linear(size, components) for _ in range(2))
    together = nn.ModuleList([student, probes])

    def loss(batch: list[int]) -> Tensor:
        wanted = [_target(encoded[index], lessons[index]) for index in batch]
        *logits, states = student(targets.stacked([target.tokens for target in wanted]))
        halves = zip(probes, states.chunk(2, dim=-1), strict=True)
        guessed = torch.cat([probe(half) for probe, half in halves], dim=-1)
        errors = guessed.float() - targets.stacked([lessons[index].states for index in batch])
        softened = (part / TEMPERATURE for part in logits)
        return targets.loss(wanted, *softened) + STATE_WEIGHT * errors.square().mean(dim=-1).sum()

    groups = [{"params": list(together.parameters()), "lr": RATE}]
    lengths = [len(text.tokens) for text in encoded]
    return Task(together, groups, lengths, loss, batch_tokens=2048, batch_rows=96)


def _target(subwords: Subwords, lesson: Lesson) -> targets.Target:
    comment, terms, opinions = (
        logits.astype(np.float32) / TEMPERATURE
        for logits in (lesson.comment, lesson.terms, lesson.opinions)
    )
    parts = softmax(comment[outputs.SENTIMENT]), softmax(comment[outputs.EMOTION])
    clause = targets.clause_numbers(subwords)
    by_clause = np.concatenate([opinions[:1], clause_means(opinions, subwords.clauses)])
    return targets.Target(
        tokens=subwords.tokens,
        clause=clause,
        comment=np.concatenate([*parts, sigmoid(comment[outputs.FLAG])]),
        terms=softmax(terms),
        token_opinions=sigmoid(opinions),
        clause_opinions=sigmoid(by_clause)[clause],
    )
