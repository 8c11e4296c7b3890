"""Runs a model folder's network over encoded texts, on whichever engine suits the machine."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from ctypes.util import find_library
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ml.batching import equal_length_batches
from ml.errors import ModelError
from ml.inference.card import WEIGHTS

Array = NDArray[Any]
Forward = Callable[[Sequence[Array], Sequence[str]], list[Array]]


class Encoded(Protocol):
    @property
    def inputs(self) -> tuple[Array, ...]: ...


@dataclass(frozen=True)
class Engine:
    """ONNX Runtime on the CPU, unless a torch device is named."""

    torch_device: str | None = None
    threads: int | None = None

    @classmethod
    def best(cls, threads: int | None = None) -> "Engine":
        # The driver is looked for first, because importing torch takes seconds.
        if find_spec("torch") and find_library("nvcuda" if os.name == "nt" else "cuda"):
            import torch

            if torch.cuda.is_available():
                return cls("cuda")
        return cls(threads=threads)

    def __str__(self) -> str:
        return f"torch, {self.torch_device}" if self.torch_device else "ONNX Runtime, cpu"


@dataclass(frozen=True)
class Runtime:
    forward: Forward
    batch_tokens: int
    threads: int

    def run(self, encoded: Sequence[Encoded], outputs: Sequence[str]) -> list[list[Array]]:
        """Returns, for each of the named outputs, one array a text."""
        inputs = [text.inputs for text in encoded]
        lengths = [len(arrays[0]) for arrays in inputs]
        longest_first = sorted(range(len(inputs)), key=lengths.__getitem__, reverse=True)
        batches = equal_length_batches(lengths, longest_first, self.batch_tokens, len(inputs))

        def forward(batch: list[int]) -> list[Array]:
            columns = zip(*(inputs[index] for index in batch), strict=True)
            return self.forward([np.stack(column) for column in columns], outputs)

        results: list[list[Any]] = [[None] * len(inputs) for _ in outputs]
        # A batch to each thread keeps cores busier than threads sharing one small matrix do.
        with ThreadPoolExecutor(self.threads) as pool:
            for batch, arrays in zip(batches, pool.map(forward, batches), strict=True):
                for result, array in zip(results, arrays, strict=True):
                    for index, row in zip(batch, array, strict=True):
                        result[index] = row
        return results


def load_runtime(folder: Path, engine: Engine) -> Runtime:
    if not (folder / WEIGHTS).is_file():
        raise ModelError(f"{folder} has no {WEIGHTS}.")
    if engine.torch_device is None:
        return Runtime(_onnx_forward(folder), batch_tokens=512, threads=engine.threads or _cores())
    from ml.inference.torch_engine import torch_forward

    return Runtime(torch_forward(folder, engine.torch_device), batch_tokens=16384, threads=1)


def _onnx_forward(folder: Path) -> Forward:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # A pattern is kept for each shape of input, and nearly every batch has its own.
    options.enable_mem_pattern = False
    try:
        session = onnxruntime.InferenceSession(folder / WEIGHTS, options, ["CPUExecutionProvider"])
    except Exception as fault:
        raise ModelError(f"{folder / WEIGHTS} is damaged: {fault}") from fault
    names = [found.name for found in session.get_inputs()]
    return lambda inputs, outputs: session.run(outputs, dict(zip(names, inputs, strict=True)))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
