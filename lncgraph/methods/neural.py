"""What the PyTorch methods share: the device, seeding, sampling, and training with early stopping."""

import copy
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from lncgraph.errors import LncgraphError, unknown_choice
from lncgraph.matrices import Floats, Ints
from lncgraph.progress import progress

View = TypeVar("View")
"""A network's input, built from the associations that it may see."""

LEAST_VALIDATION_EDGES = 50
VALIDATION_NEGATIVES = 4


def choose_device(name: str) -> torch.device:
    """Return the device called `name`. `auto` is CUDA, else MPS, else the CPU."""
    if not re.fullmatch(r"auto|cpu|mps|cuda(:(0|[1-9][0-9]*))?", name):
        raise unknown_choice("device", name, ["auto", "cpu", "cuda", "cuda:N", "mps"])
    present = ["cpu"]
    if name != "cpu" and torch.backends.mps.is_available():
        present = ["mps", *present]
    if name != "cpu" and torch.cuda.is_available():
        present = ["cuda", *(f"cuda:{n}" for n in range(torch.cuda.device_count())), *present]
    if name not in ("auto", *present):
        raise LncgraphError(
            f"PyTorch {torch.__version__} finds no device {name} here. Choose one of: {', '.join(present)}."
        )
    return torch.device(present[0] if name == "auto" else name)


@contextmanager
def repeatable(seed: int) -> Iterator[np.random.Generator]:
    """Seed the initial weights, keep a GPU at full precision, and restore the caller's state afterwards.

    Every later draw comes from the generator yielded, so it is the same on every device.
    """
    with (
        torch.random.fork_rng(devices=[]),
        torch.backends.cudnn.flags(enabled=True, deterministic=True, allow_tf32=False),
        torch.enable_grad(),
    ):
        torch.default_generator.manual_seed(seed)
        try:
            yield np.random.default_rng(seed)
        except torch.OutOfMemoryError as error:
            raise LncgraphError("The GPU ran out of memory. Run with --device cpu.") from error


def dropout(values: Tensor, rate: float, rng: np.random.Generator | None) -> Tensor:
    """Drop values at `rate`, rounded to a 256th. Without a generator, as when scoring, drop none."""
    threshold = round(256 * rate)
    if rng is None or not threshold:
        return values
    draws = rng.bit_generator.random_raw(math.ceil(values.numel() / 8)).view(np.uint8)[: values.numel()]
    kept = torch.from_numpy(draws).to(values.device).view(values.shape) >= threshold
    return values * kept.to(values.dtype).mul_(256 / (256 - threshold))


class PairNetwork(nn.Module, ABC, Generic[View]):
    """A network that classifies lncRNA-disease pairs, given as rows of two indices."""

    @abstractmethod
    def loss(self, view: View, pairs: Tensor, labels: Tensor, rng: np.random.Generator) -> Tensor:
        """Return the training loss of a batch."""

    @abstractmethod
    def rate(self, view: View, pairs: Tensor) -> Tensor:
        """Return a score for each pair of a batch."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """How to train. An epoch takes each edge once, with fresh negatives."""

    epochs: int
    learning_rate: float
    batch: int
    validation: float
    patience: int
    hidden_parts: int = 0
    """Unless 0, an epoch has this many parts, and each is learnt from a view that is built without it."""
    negatives: int = 1


def default_epochs(edges: Floats, most: int) -> int:
    """Return `most`, or fewer for a graph with so few edges that it could only be memorised; at least 2."""
    return max(2, min(most, int(np.count_nonzero(edges)) // 10))


def train(
    network: PairNetwork[View],
    view_of: Callable[[Floats], View],
    edges: Floats,
    schedule: Schedule,
    rng: np.random.Generator,
) -> list[float]:
    """Train, keep the epoch with the best validation AUC, and return each epoch's mean training loss."""
    known, unknown = rng.permutation(np.flatnonzero(edges)), np.flatnonzero(edges == 0)
    network.eval()
    if not (len(known) and len(unknown)):
        return []
    held = int(schedule.validation * len(known))
    held_out, known = np.split(known, [held if held >= LEAST_VALIDATION_EDGES else 0])
    edges = _without(edges, held_out)
    whole = view_of(edges)
    checks = np.concatenate([held_out, rng.choice(unknown, VALIDATION_NEGATIVES * len(held_out))])
    optimiser = torch.optim.Adam(network.parameters(), fused=True)

    def pairs(cells: Ints) -> Tensor:
        return torch.from_numpy(np.column_stack(np.divmod(cells, edges.shape[1]))).to(network.device)

    def learn(part: Ints) -> Iterator[tuple[float, Tensor]]:
        """Yield the share of an epoch that each batch stands for, and its loss."""
        view = view_of(_without(edges, part)) if schedule.hidden_parts else whole
        cells = np.concatenate([part, rng.choice(unknown, schedule.negatives * len(part))])
        for batch in np.array_split(rng.permutation(len(cells)), math.ceil(len(cells) / schedule.batch)):
            labels = torch.from_numpy(batch < len(part)).to(network.device)
            share = len(batch) / (1 + schedule.negatives) / len(known)
            yield share, network.loss(view, pairs(cells[batch]), labels, rng)

    trace: list[float] = []
    stopper = _EarlyStopping(network, schedule.patience)
    done = 0.0
    with progress("Training", schedule.epochs) as advance:
        for _ in range(schedule.epochs):
            network.train()
            mean_loss = torch.zeros((), device=network.device)
            for part in np.array_split(rng.permutation(known), min(schedule.hidden_parts or 1, len(known))):
                for share, loss in learn(part):
                    rate = schedule.learning_rate * _pace((done + share / 2) / schedule.epochs)
                    optimiser.param_groups[0]["lr"] = rate
                    optimiser.zero_grad()
                    torch.autograd.backward(loss)
                    optimiser.step()
                    mean_loss += share * loss.detach()
                    done += share
                    advance(share)
            trace.append(float(mean_loss))
            if not math.isfinite(trace[-1]):
                raise LncgraphError("Training diverged. Lower the parameter learning_rate.")
            network.eval()
            if len(held_out):
                with torch.no_grad():
                    batches = torch.split(pairs(checks), schedule.batch)
                    scores = torch.cat([network.rate(whole, batch) for batch in batches])
                if stopper.should_stop(_auc(*np.split(scores.cpu().numpy(), [len(held_out)]))):
                    break
    stopper.restore()
    return trace


class _EarlyStopping:
    def __init__(self, network: nn.Module, patience: int) -> None:
        self.network, self.patience = network, patience
        self.best, self.waited = -math.inf, 0
        self.state = copy.deepcopy(network.state_dict())

    def should_stop(self, quality: float) -> bool:
        self.waited += 1
        if quality > self.best:
            self.best, self.waited, self.state = quality, 0, copy.deepcopy(self.network.state_dict())
        return self.waited >= self.patience

    def restore(self) -> None:
        if self.best > -math.inf:
            self.network.load_state_dict(self.state)


def _pace(done: float) -> float:
    """The learning rate rises over the first twentieth of training, then falls to 0."""
    return min(20 * done, (1 - done) / 0.95)


def _without(edges: Floats, cells: Ints) -> Floats:
    rest = edges.copy()
    rest.flat[cells] = 0
    return rest


def _auc(positives: Floats, negatives: Floats) -> float:
    return float(np.searchsorted(np.sort(negatives), positives).mean() / len(negatives))
