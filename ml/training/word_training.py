"""Trains AT-BiLSTM on sentiments, from labels or from a teacher."""

from collections.abc import Sequence

from torch import Tensor

from ml.inference.runtime import Array
from ml.inference.words import Words
from ml.networks.at_bilstm import AtBiLstm
from ml.training.loop import Task
from ml.training.targets import cross_entropy, stacked

RATE = 3e-3
# The paper's L2 weight and batch size. The rate is higher than its 0.0008, for far fewer epochs.
L2 = 0.00015
BATCH = 55


def word_training(network: AtBiLstm, encoded: Sequence[Words], wanted: Sequence[Array]) -> Task:
    layers = (network.bilstm, network.post_lstm, network.output)
    penalised = [weight for layer in layers for weight in layer.parameters() if weight.dim() > 1]

    def loss(batch: list[int]) -> Tensor:
        columns = zip(*(encoded[index].inputs for index in batch), strict=True)
        logits, _ = network(*map(stacked, columns))
        penalty = sum(weight.square().sum() for weight in penalised) * L2 / 2
        return (
            cross_entropy(logits, stacked([wanted[index] for index in batch]))
            + len(batch) * penalty
        )

    groups = [{"params": list(network.parameters()), "lr": RATE, "weight_decay": 0.0}]
    lengths = [len(text.numbers) for text in encoded]
    return Task(network, groups, lengths, loss, batch_tokens=BATCH * 40, batch_rows=BATCH)
