"""Training examples: a state of the graph, the edges missing from it, and a sample of the other pairs."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from lncgraph.matrices import Floats, Ints
from lncgraph.methods.ranker.background import Background
from lncgraph.methods.ranker.features import Features


class Lesson(NamedTuple):
    """Pairs of one state of the graph, with their answers."""

    table: Floats
    found: Floats
    """1 for a missing edge, 0 for a sampled pair."""
    weight: Floats
    offset: Floats
    """What the sampling adds to the log-odds."""


class Course(Protocol):
    """A way to learn from a graph."""

    background: Background
    ridge: float
    """How firmly the linear weights are held at their priors."""
    decay: float
    """The weight decay of the hidden layer."""
    rounds: int
    """The number of states that `lessons` goes through."""

    def lessons(self, random: np.random.Generator) -> Iterator[list[Lesson]]:
        """Yield the lessons of each state. Every lesson has a base rate of its own."""

    def present(self) -> Features:
        """Give the features of the whole graph."""

    def expected(self) -> float:
        """Give the number of new edges between active nodes that the scores add up to."""


def draw_lesson(
    features: Features,
    *,
    missing: Ints,
    weight: Floats,
    known: Ints,
    lncrna_odds: Floats,
    disease_odds: Floats,
    draws: int,
    random: np.random.Generator,
) -> list[Lesson]:
    """Set the `missing` pairs against others that are not `known`, drawn in proportion to the nodes' odds.

    Pairs are flat indices. A node with odds of 0 takes no part. With nothing to learn, the list is empty.
    """
    width = len(disease_odds)
    taking_part = (lncrna_odds[missing // width] > 0) & (disease_odds[missing % width] > 0)
    missing, weight = missing[taking_part], weight[taking_part]
    if not len(missing):
        return []
    by_row, by_column = (odds / odds.sum(dtype=np.float64) for odds in (lncrna_odds, disease_odds))
    drawn = random.choice(len(by_row), draws, p=by_row) * width + random.choice(width, draws, p=by_column)
    others = np.setdiff1d(drawn, np.concatenate([known, missing]))
    if not len(others):
        return []
    pairs = np.concatenate([missing, others])
    order = np.argsort(pairs)
    rows, columns = np.divmod(pairs[order], width)
    chance = -np.expm1(-draws * by_row[rows] * by_column[columns])
    weights = np.concatenate([weight, np.ones(len(others))])[order]
    answers = (np.asarray(part, np.float32) for part in (order < len(missing), weights, -np.log(chance)))
    return [Lesson(features.table(rows, columns), *answers)]
