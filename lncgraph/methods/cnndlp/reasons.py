"""A pair's attention weights, as numbers and in words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch

from lncgraph.matrices import Floats, Ints, Matrices
from lncgraph.methods.base import Prediction, Reason
from lncgraph.methods.cnndlp.embedding import Embedding
from lncgraph.methods.cnndlp.layers import Branch
from lncgraph.methods.cnndlp.scorer import attended

REASONS = 3


@dataclass
class AttendedPrediction(Prediction):
    """Scores, with the branch that attends and its input."""

    data: Matrices
    branch: Branch
    embedding: Embedding

    def attention(self, row: int, column: int) -> Floats:
        """Return the weights of the pair's 2 x (l + d + m) embedding. 1 is the weight of no preference."""
        rows = self.embedding.of(torch.tensor([[row, column]], device=self.embedding.lncrnas.device))
        with torch.no_grad():
            weights = torch.ones_like(rows) if self.branch.attention is None else self.branch.attention(rows)
        return weights[0].cpu().numpy()

    def reasons(self, rows: Ints, columns: Ints) -> list[list[Reason]]:
        """Name the third nodes that join each pair, weighted by the product of their two attended edges."""
        lncrnas, diseases = self._attended
        found: list[list[Reason]] = [[] for _ in rows]
        for column in np.unique(columns):
            pairs, nodes = np.flatnonzero(columns == column), np.flatnonzero(diseases[column])
            nodes = nodes[nodes != len(lncrnas) + column]
            weights = lncrnas[np.ix_(rows[pairs], nodes)] * diseases[column, nodes]
            weights[rows[pairs, None] == nodes] = 0
            best = np.argsort(-weights, axis=1, kind="stable")[:, :REASONS]
            strongest = np.take_along_axis(weights, best, axis=1).tolist()
            for pair, top, values in zip(pairs, nodes[best].tolist(), strongest, strict=True):
                found[pair] = [Reason(self._texts[n], v) for n, v in zip(top, values, strict=True) if v > 0]
        return found

    @cached_property
    def _attended(self) -> tuple[Floats, Floats]:
        return attended(self.branch, self.embedding)

    @cached_property
    def _texts(self) -> list[str]:
        return [
            *(f"Similar to {name}, which is linked to this disease" for name in self.data.lncrnas),
            *(f"Linked to {name}, which is similar to this disease" for name in self.data.disease_labels),
            *(f"Interacts with {name}, which is linked to this disease" for name in self.data.mirnas),
        ]
