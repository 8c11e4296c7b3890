"""Runs a model folder in torch, from the same weights that ONNX Runtime reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn

from ml.inference.card import WEIGHTS, read_card
from ml.inference.runtime import Array, Forward
from ml.networks.at_bilstm import AtBiLstm
from ml.networks.bert_bigru_mha import BertBiGruMha

Network = AtBiLstm | BertBiGruMha
NETWORKS: dict[str, type[Network]] = {"at-bilstm": AtBiLstm, "bert-bigru-mha": BertBiGruMha}


def load_network(folder: Path) -> Network:
    card = read_card(folder)
    network = NETWORKS[card.architecture](**card.settings)
    stored = {
        tensor.name: onnx.numpy_helper.to_array(tensor)
        for tensor in onnx.load(folder / WEIGHTS).graph.initializer
    }
    network.load_state_dict(
        {name: torch.tensor(_weight(name, stored)) for name in network.state_dict()}
    )
    return network.eval()


def _weight(name: str, stored: dict[str, Array]) -> Array:
    if f"{name}.rows" in stored:
        return np.multiply(stored[f"{name}.rows"], stored[f"{name}.scale"], dtype=np.float32)
    if f"{name}.columns" in stored:
        matrix = stored[f"{name}.columns"].T * stored[f"{name}.scale"][:, None]
        return np.multiply(matrix, stored[f"{name}.input_scale"], dtype=np.float32)
    return stored[name]


def torch_forward(folder: Path, device: str) -> Forward:
    network = load_network(folder)
    names = network.output_names
    placed: nn.Module = network.half().to(device) if device == "cuda" else network

    def forward(inputs: Sequence[Array], outputs: Sequence[str]) -> list[Array]:
        try:
            with torch.inference_mode():
                results = placed(*(torch.from_numpy(array).to(device) for array in inputs))
            return [results[names.index(name)].float().cpu().numpy() for name in outputs]
        except torch.OutOfMemoryError:
            if len(inputs[0]) == 1:
                raise
        halves = zip(*(np.array_split(array, 2) for array in inputs), strict=True)
        parts = zip(*(forward(half, outputs) for half in halves), strict=True)
        return [np.concatenate(part) for part in parts]

    return forward
