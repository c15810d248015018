"""Problems on the simplex: vectors that are not negative and add up to 1."""

import numpy as np
from scipy.optimize import nnls

from lncgraph.matrices import Floats, Ints, Mask

_HEAD = 48


def on_simplex(values: Floats) -> Floats:
    """The nearest point of the simplex.

    >>> on_simplex(np.array([0.9, 0.5, 0.1])).round(3)
    array([0.7, 0.3, 0. ])
    """
    return np.asarray(np.maximum(values - _threshold(values), 0))


def _threshold(values: Floats) -> Floats:
    falling = np.sort(values)[..., ::-1]
    return np.asarray(((falling.cumsum(axis=-1) - 1) / np.arange(1, values.shape[-1] + 1)).max(axis=-1))


def thresholds(values: Floats, copies: Floats, starts: Ints, guess: Floats) -> Floats:
    """Find each row's t with sum(copies * max(values - t, 0)) = 1: max(values - t, 0) is its projection.

    Rows lie end to end, as in a CSR matrix, and none is empty. A row with no copies gets -inf. This is
    Newton's method, which is exact after finitely many steps, and after one from a good `guess`.

    >>> thresholds(np.array([0.9, 0.5, 0.1]), np.array([1.0, 2, 1]), np.array([0]), np.zeros(1)).round(3)
    array([0.3])
    """
    lengths, mass = np.diff(starts, append=len(values)), values * copies

    def newton_step(active: Mask) -> Floats:
        total, count = np.add.reduceat(mass * active, starts), np.add.reduceat(copies * active, starts)
        return np.asarray(np.divide(total - 1, count, out=np.full(len(starts), -np.inf), where=count > 0))

    active = values > guess.repeat(lengths)
    found = newton_step(active)
    while not np.array_equal(active, active := values > found.repeat(lengths)):
        # After the first step t can only rise. Saying so keeps rounding from making a cycle.
        found = np.maximum(found, newton_step(active))
    return found


def thresholds_at_least(values: Floats) -> Floats:
    """Bound the thresholds of dense rows from below, by their few greatest values."""
    head = min(_HEAD, values.shape[1])
    return _threshold(np.partition(values, -head, axis=1)[:, -head:])


def nearest_mixture(gram: Floats) -> Floats:
    """Minimise w' gram w on the simplex. The minimiser of x' gram x + (sum(x) - 1)^2, x >= 0, is a multiple.

    >>> nearest_mixture(np.diag([1.0, 3.0])).round(3)
    array([0.75, 0.25])
    """
    values, vectors = np.linalg.eigh(gram / (np.abs(gram).max() or 1))
    root = (vectors * np.sqrt(values.clip(0))).T
    weights = nnls(np.vstack([root, np.ones(len(gram))]), np.append(np.zeros(len(gram)), 1))[0]
    # A weight of mere rounding would decide which pairs have M > 0.
    weights[weights < 1e-12] = 0
    return np.asarray(weights / weights.sum())
