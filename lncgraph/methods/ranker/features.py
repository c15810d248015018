"""What a feature is, and the topics under which features are explained."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lncgraph.matrices import Floats, Ints

BLOCK = 2**15
"""Pairs whose features are computed at once."""


class Topic(Enum):
    """The words of a reason. They name a quantity; the sign of the weight says which way it counts."""

    LNCRNA_FAME = "How much the lncRNA has been studied"
    LNCRNA_EVIDENCE = "The depth and kinds of evidence behind the lncRNA's known links"
    SPREAD = "How the lncRNA has spread to new diseases"
    LNCRNA_MIRNAS = "The number of miRNAs that the lncRNA binds"
    SUBTYPE = "The lncRNA's links to subtypes of the disease"
    BROADER = "The lncRNA's links to broader forms of the disease"
    RELATED = "The lncRNA's links to related diseases"
    SHARED_LNCRNAS = "The lncRNA's links to diseases that share lncRNAs with this one"
    SHARED_MIRNAS = "The lncRNA's links to diseases that share miRNAs with this one"
    MIRNA_PATHS = "miRNAs that the lncRNA binds and that lead to the disease"
    SAME_METHODS = "Whether the lncRNA and the disease are studied by the same methods"
    # These are the same all down a disease's list, so they are never a reason for a place in it.
    DISEASE_FAME = "How much the disease has been studied"
    DISEASE = "Other traits of the disease"


FAME = (Topic.LNCRNA_FAME, Topic.DISEASE_FAME)


class Feature(NamedTuple):
    """Values of the order of 1: one an lncRNA, one a disease, or a block of lncRNAs x all diseases."""

    topic: Topic
    values: Floats
    prior: float = 0.0
    """Its weight in the log-odds where the graph has nothing to teach. Learning starts from there."""


@dataclass(frozen=True)
class Features:
    """The features of one state of the graph. Tables have a row a feature and a column a pair."""

    lncrna: list[Feature]
    disease: list[Feature]
    pair: Callable[[Ints], list[Feature]]
    """From some lncRNAs to their features with every disease."""

    @cached_property
    def listed(self) -> list[Feature]:
        """All features in the order of a table's rows, for their topics and priors."""
        return [*self.lncrna, *self.disease, *self.pair(np.arange(1))]

    @cached_property
    def lncrna_table(self) -> Floats:
        return np.array([feature.values for feature in self.lncrna], dtype=np.float32)

    @cached_property
    def disease_table(self) -> Floats:
        return np.array([feature.values for feature in self.disease], dtype=np.float32)

    def blocks(self, rows: Ints) -> Iterator[Ints]:
        """Cut a list of lncRNAs into pieces of about `BLOCK` pairs."""
        size = max(1, BLOCK // self.disease_table.shape[1])
        return (rows[start : start + size] for start in range(0, len(rows), size))

    def grid(self, rows: Ints) -> Floats:
        """Give features x `rows` x all diseases."""
        grid = np.empty((len(self.listed), len(rows), self.disease_table.shape[1]), dtype=np.float32)
        nodes = len(self.lncrna) + len(self.disease)
        grid[: len(self.lncrna)] = self.lncrna_table[:, rows, None]
        grid[len(self.lncrna) : nodes] = self.disease_table[:, None]
        for layer, feature in zip(grid[nodes:], self.pair(rows), strict=True):
            layer[:] = feature.values
        return grid

    def table(self, rows: Ints, columns: Ints) -> Floats:
        """Give the table of some pairs, which are sorted by row."""
        pieces = []
        for block in self.blocks(np.unique(rows)):
            inside = slice(*np.searchsorted(rows, [block[0], block[-1] + 1]))
            cells = np.searchsorted(block, rows[inside]), columns[inside]
            pieces.append(np.array([feature.values[cells] for feature in self.pair(block)], np.float32))
        return np.vstack([self.lncrna_table[:, rows], self.disease_table[:, columns], np.hstack(pieces)])
