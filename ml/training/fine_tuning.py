"""Trains BERT-BiGRU-MHA on labelled comments."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from torch import Tensor

from ml.inference.subwords import SubwordEncoder
from ml.networks.bert_bigru_mha import BertBiGruMha
from ml.training import targets
from ml.training.loop import Task
from ml.verdict import Verdict

TOP_LAYER_RATE = 1e-4
LAYER_DECAY = 0.88
HEAD_RATE = 6e-4


def fine_tuning(network: BertBiGruMha, labelled: Sequence[Verdict], folder: Path) -> Task:
    encoded = SubwordEncoder(folder).encode([row.text for row in labelled])
    wanted = list(map(targets.from_labels, labelled, encoded))

    def loss(batch: list[int]) -> Tensor:
        chosen = [wanted[index] for index in batch]
        comment, terms, opinions, _ = network(targets.stacked([one.tokens for one in chosen]))
        return targets.loss(chosen, comment, terms, opinions)

    lengths = [len(target.tokens) for target in wanted]
    return Task(network, _groups(network), lengths, loss, batch_tokens=1024, batch_rows=40)


def _groups(network: BertBiGruMha) -> list[dict[str, Any]]:
    """Lower layers learn more slowly, and the lowest sixth not at all, which saves their time."""
    layers = list(network.bert.encoder.layer)
    frozen = len(layers) // 6
    for module in (network.bert.embeddings, *layers[:frozen]):
        module.requires_grad_(False)
    heads = [weight for name, weight in network.named_parameters() if not name.startswith("bert.")]
    return [{"params": heads, "lr": HEAD_RATE}] + [
        {"params": list(layer.parameters()), "lr": TOP_LAYER_RATE * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(layers[frozen:]))
    ]
