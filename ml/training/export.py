"""Writes a network as one ONNX file, with its large matrices in 8 bits.

Activations are scaled by constants measured here, not by each batch's own range, so a text's
result does not depend on the texts beside it.
"""

import hashlib
import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.helper import make_node
from torch import Tensor, nn

from ml.inference.card import WEIGHTS
from ml.inference.runtime import Array, Encoded
from ml.inference.torch_engine import Network

# Without VNNI, x86 adds pairs of 8-bit products in 16 bits; 7-bit weights cannot overflow that.
WEIGHT_LIMIT = 63
Range = tuple[Tensor, Tensor]


def export(network: Network, samples: Sequence[Encoded], folder: Path) -> str:
    """Returns the file's SHA-256."""
    batches = [tuple(torch.from_numpy(array)[None] for array in one.inputs) for one in samples]
    ranges = _input_ranges(network.eval(), batches)
    model = _traced(network, batches[0])
    _quantise(model.graph, ranges, network)
    model.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
    stored = model.SerializeToString()
    (folder / WEIGHTS).write_bytes(stored)
    return hashlib.sha256(stored).hexdigest()


def _input_ranges(network: Network, batches: list[tuple[Tensor, ...]]) -> dict[str, Range]:
    """The least and the greatest value that each input of each inner linear layer takes."""
    ranges: dict[str, Range] = {}

    def watch(name: str, layer: nn.Module) -> torch.utils.hooks.RemovableHandle:
        def record(_: nn.Module, inputs: tuple[Tensor]) -> None:
            low, high = inputs[0].flatten(0, -2).aminmax(dim=0)
            seen = ranges.get(name, (low, high))
            ranges[name] = torch.minimum(low, seen[0]), torch.maximum(high, seen[1])

        return layer.register_forward_pre_hook(record)

    hooks = [
        watch(f"{name}.weight", layer)
        for name, layer in network.named_modules()
        if isinstance(layer, nn.Linear) and layer.out_features >= 64
    ]
    with torch.inference_mode():
        for batch in batches:
            network(*batch)
    for hook in hooks:
        hook.remove()
    return ranges


def _traced(network: Network, batch: tuple[Tensor, ...]) -> onnx.ModelProto:
    by_token = {0: "texts", 1: "tokens"}
    axes = dict.fromkeys(network.input_names + network.output_names, by_token)
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            batch,
            file,  # type: ignore[arg-type]
            input_names=network.input_names,
            output_names=network.output_names,
            dynamic_axes=axes | {"comment": {0: "texts"}},
            opset_version=20,
            dynamo=False,
            # Folding would rename the weights, and torch finds them again by name.
            do_constant_folding=False,
        )
    return onnx.load_from_string(file.getvalue())


def _quantise(graph: onnx.GraphProto, ranges: dict[str, Range], network: Network) -> None:
    weights = {name: weight.numpy() for name, weight in network.state_dict().items()}
    tables = {
        f"{name}.weight" for name, part in network.named_modules() if type(part) is nn.Embedding
    }
    transposed = {
        node.output[0]: node.input[0]
        for node in graph.node
        if node.op_type == "Transpose" and node.input[0] in ranges
    }
    constants: dict[str, Array] = {}
    nodes = []
    for node in graph.node:
        if node.op_type == "MatMul" and (name := transposed.get(node.input[1])):
            constants |= _matrix(name, weights.pop(name), *(end.numpy() for end in ranges[name]))
            nodes += _integer_product(name, node.input[0], node.output[0])
        elif node.op_type == "Gather" and (table := node.input[0]) in tables:
            constants |= _table(table, weights.pop(table))
            nodes += _integer_lookup(table, node.input[1], node.output[0])
        elif node.output[0] not in transposed and node.output[0] not in weights:
            nodes.append(node)
    del graph.node[:], graph.initializer[:]
    graph.node.extend(nodes)
    graph.initializer.extend(
        onnx.numpy_helper.from_array(array, name) for name, array in (weights | constants).items()
    )


def _matrix(name: str, weight: Array, low: Array, high: Array) -> dict[str, Array]:
    """SmoothQuant: a few inputs run far larger than the rest, so the weights take on half of it."""
    reach = np.maximum(np.maximum(high, -low), 1e-2)
    smoothing = np.sqrt(reach / np.maximum(np.linalg.norm(weight, axis=0), 1e-5))
    least, most = min((low / smoothing).min(), 0), max((high / smoothing).max(), 1e-5)
    step = (most - least) / 255
    input_scale = (1 / (smoothing * step)).astype(np.float32)
    integers, scale = _rounded(weight / input_scale, WEIGHT_LIMIT)
    return {
        f"{name}.columns": integers.T,
        f"{name}.scale": scale[:, 0],
        f"{name}.input_scale": input_scale,
        f"{name}.input_zero": np.array(round(-least / step), np.uint8),
        "one": np.array(1, np.float32),
    }


def _table(name: str, weight: Array) -> dict[str, Array]:
    integers, scale = _rounded(weight, 127)
    return {f"{name}.rows": integers, f"{name}.scale": scale}


def _rounded(weight: Array, limit: int) -> tuple[Array, Array]:
    scale = np.maximum(np.abs(weight).max(axis=1, keepdims=True), 1e-12) / limit
    return np.round(weight / scale).astype(np.int8), scale.astype(np.float32)


def _integer_product(name: str, source: str, result: str) -> list[onnx.NodeProto]:
    scaled, integers, zero = f"{result}.scaled", f"{result}.integers", f"{name}.input_zero"
    operands = [integers, f"{name}.columns", "one", f"{name}.scale", zero]
    return [
        make_node("Mul", [source, f"{name}.input_scale"], [scaled]),
        make_node("QuantizeLinear", [scaled, "one", zero], [integers]),
        make_node("MatMulIntegerToFloat", operands, [result], domain="com.microsoft"),
    ]


def _integer_lookup(name: str, indices: str, result: str) -> list[onnx.NodeProto]:
    rows, floats, scales = (f"{result}.{part}" for part in ("rows", "floats", "scales"))
    return [
        make_node("Gather", [f"{name}.rows", indices], [rows]),
        make_node("Cast", [rows], [floats], to=onnx.TensorProto.FLOAT),
        make_node("Gather", [f"{name}.scale", indices], [scales]),
        make_node("Mul", [floats, scales], [result]),
    ]
