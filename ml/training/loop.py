"""The one training loop. It saves its place as it goes, and resumes from there."""

import hashlib
import logging
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from ml.batching import equal_length_batches

log = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKPOINTS = 180


@dataclass(frozen=True)
class Task:
    network: nn.Module
    parameter_groups: list[dict[str, Any]]
    lengths: Sequence[int]
    # The summed loss of the examples with these indices, which have one length.
    loss: Callable[[list[int]], Tensor]
    batch_tokens: int
    batch_rows: int


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fingerprint(*inputs: object) -> str:
    """Names saved work after what went into it, so that changed inputs never resume from it."""
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def fit(task: Task, epochs: int, checkpoint: Path) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    network = task.network.to(device()).train()
    steps = _steps(task, epochs)
    optimiser = torch.optim.AdamW(task.parameter_groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.05 * len(steps)), 1 - step / len(steps))
    )
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint, map_location=device()).items():
            parts[name].load_state_dict(state)

    saved = time.monotonic()
    losses: list[float] = []
    with _fast_arithmetic():
        for number, batches in enumerate(steps[schedule.last_epoch :], schedule.last_epoch + 1):
            losses += (_backpropagate(task, batch) for batch in batches)
            nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            if number % max(1, len(steps) // 50) == 0:
                log.info("step %d of %d, loss %.4f", number, len(steps), fmean(losses))
                losses.clear()
            if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS or number == len(steps):
                _save({name: part.state_dict() for name, part in parts.items()}, checkpoint)
                saved = time.monotonic()
    network.eval().cpu()


def _steps(task: Task, epochs: int) -> list[list[list[int]]]:
    """Small batches share an optimiser step, so that each step sees about as much."""
    rng = random.Random(0)
    steps: list[list[list[int]]] = []
    filled = 1.0
    for _ in range(epochs):
        order = rng.sample(range(len(task.lengths)), len(task.lengths))
        batches = equal_length_batches(task.lengths, order, task.batch_tokens, task.batch_rows)
        rng.shuffle(batches)
        for batch in batches:
            if filled >= 0.6:
                steps.append([])
                filled = 0
            steps[-1].append(batch)
            filled += len(batch) * max(
                task.lengths[batch[0]] / task.batch_tokens, 1 / task.batch_rows
            )
    return steps


def _backpropagate(task: Task, batch: list[int]) -> float:
    with torch.autocast(device().type, torch.bfloat16, enabled=_has_bfloat16()):
        loss = task.loss(batch) / task.batch_rows
    loss.backward()
    return loss.item()


@contextmanager
def _fast_arithmetic() -> Iterator[None]:
    """On a CPU, denormal numbers and the fused attention kernel's backward pass are very slow."""
    if torch.cuda.is_available():
        yield
        return
    torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(True)
    torch.set_flush_denormal(True)
    try:
        with sdpa_kernel(SDPBackend.MATH):
            yield
    finally:
        torch.set_flush_denormal(False)


def _has_bfloat16() -> bool:
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported()
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _save(states: dict[str, Any], checkpoint: Path) -> None:
    unfinished = checkpoint.with_suffix(".part")
    torch.save(states, unfinished)
    unfinished.replace(checkpoint)
