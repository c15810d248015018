"""Memory: refusing a job that cannot fit, and pausing Python's cycle collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from lncgraph.errors import LncgraphError

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def total_memory() -> int:
    """Return the machine's memory in bytes, or the container's limit where that is lower."""
    total = psutil.virtual_memory().total
    limit = _CONTAINER_LIMIT.read_text().strip() if _CONTAINER_LIMIT.exists() else "max"
    return min(total, int(limit)) if limit.isdigit() else total


def require_memory(needed: float, job: str, advice: str) -> None:
    """Raise, with the estimate and the advice, unless `needed` bytes are free."""
    free = min(psutil.virtual_memory().available, total_memory())
    if needed > free:
        raise LncgraphError(
            f"{job} needs about {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free. {advice}"
        )


@contextmanager
def without_cycle_collector() -> Iterator[None]:
    """For work that makes millions of small containers and no cycles, a third of whose time is scanning."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
