"""One side's consensus graph S and view weights w: equations 12, 13 and 19 of the paper.

Row i of S is max(M_i - penalty_i - t_i, 0), which is 0 for all but a few nodes. So a pass over the views
keeps only the candidates whose M_ij is near the threshold t_i or above it, and notes the greatest M_ij left
out. The penalty is never negative, so S is exact as long as t_i stays above that ceiling. When it does not,
the pass is repeated.
"""

from itertools import pairwise

import numpy as np
from scipy import sparse

from lncgraph.matrices import Floats
from lncgraph.memory import require_memory
from lncgraph.methods.mcgl.views import Views
from lncgraph.methods.simplex import nearest_mixture, thresholds, thresholds_at_least

MARGIN = 0.02
"""How far below a threshold candidates are kept, so that small changes of w and F need no new pass."""
DENSE_SHARE = 0.06
"""Where more than this share of all pairs are candidates, it is faster to compute all distances."""

Graph = sparse.csr_array


class Consensus:
    """Learns one side's graph. `strength` weighs the distances between the nodes' scores."""

    def __init__(self, views: Views, strength: float) -> None:
        self.weights: Floats = np.full(views.count, 1 / views.count)
        self._views, self._strength, self._nodes = views, strength, len(views.sizes)
        self._gram, self._greatest = np.zeros((views.count, views.count)), np.zeros(views.count)
        self._thresholds: Floats = np.full(self._nodes, np.inf)
        self._find_candidates(first=True)

    def learn(self, scores: Floats | None) -> Graph:
        """Return I - the normalised Laplacian, given a row of scores a node, or None for the profiles."""
        while True:
            mixed = self.weights @ self._similarities
            distances = self._profile_distances if scores is None else self._distances(scores)
            values, copies = mixed - self._strength / 2 * distances, self._copies * (mixed > 0)
            self._thresholds = thresholds(values, copies, self._starts[:-1], self._thresholds)
            rise = (self.weights - self._weights_of_pass).clip(0) @ self._greatest
            if (self._thresholds >= self._ceilings + rise).all():
                break
            self._find_candidates()
        above = values - self._thresholds[self._rows]
        self._links = np.flatnonzero((above > 0) & (copies > 0))
        self._strengths = above[self._links]
        self._totals = self._strengths * copies[self._links] * self._views.sizes[self._rows[self._links]]
        return self._normalised()

    def reweigh(self) -> float:
        """Fit the weights to the last graph, and return |S - sum of w_v A_v|^2."""
        with_graph = self._similarities[:, self._links] @ self._totals
        gram = self._gram - with_graph[:, None] - with_graph + self._strengths @ self._totals
        self.weights = nearest_mixture(gram)
        return float(self.weights @ gram @ self.weights)

    def _find_candidates(self, *, first: bool = False) -> None:
        found, ceilings, pairs = [], [], 0
        for block in self._views:
            if first:
                self._gram += self._views.gram(block)
                self._greatest = np.maximum(self._greatest, block.views.max(axis=(1, 2)))
            flat = block.views.reshape(self._views.count, -1)
            mixed = (self.weights @ flat).reshape(block.distances.shape)
            bound = thresholds_at_least(mixed - self._strength / 2 * block.distances)
            kept = mixed >= np.minimum(bound, self._thresholds[block.rows])[:, None] - MARGIN
            places = np.flatnonzero(kept)
            pairs += len(places)
            self._require_room(pairs * self._nodes / min(block.rows.stop, self._nodes), pairs)
            offset = block.rows.start * self._nodes
            found.append((places + offset, flat[:, places], block.distances.ravel()[places]))
            mixed.ravel()[places] = -np.inf
            ceilings.append(mixed.max(axis=1))
        places, self._similarities, self._profile_distances = map(np.hstack, zip(*found, strict=True))
        self._rows, self._columns = np.divmod(places, self._nodes)
        self._starts = np.searchsorted(self._rows, np.arange(self._nodes + 1))
        self._copies = self._views.sizes[self._columns] - (self._rows == self._columns).astype(np.float64)
        self._ceilings, self._weights_of_pass = np.hstack(ceilings), self.weights

    def _require_room(self, expected: float, found: int) -> None:
        if found > 1e6:
            require_memory(
                expected * (150 + 16 * self._views.count),
                f"MCGL's graph of {self._views.sizes.sum():,} nodes",
                "Lower alpha and beta, or use a machine with more memory.",
            )

    def _distances(self, scores: Floats) -> Floats:
        """Squared distances of the candidate pairs. Rows of `scores` carry the root of their node's size."""
        rows, columns = self._rows, self._columns
        if len(rows) > DENSE_SHARE * self._nodes**2:
            products = (scores @ scores.T)[rows, columns]
        else:
            scores = np.ascontiguousarray(scores)
            spans = enumerate(pairwise(self._starts))
            products = np.hstack([scores[columns[start:stop]] @ scores[row] for row, (start, stop) in spans])
        scale = self._views.sizes**-0.5
        norms = np.einsum("ij,ij->i", scores, scores) / self._views.sizes
        return np.asarray(norms[rows] + norms[columns] - 2 * products * scale[rows] * scale[columns])

    def _normalised(self) -> Graph:
        rows, columns, nodes = self._rows[self._links], self._columns[self._links], self._nodes
        root = np.sqrt(np.bincount(rows, self._totals, nodes) + np.bincount(columns, self._totals, nodes))
        starts = np.searchsorted(self._links, self._starts)
        one_way = Graph((self._totals / (root[rows] * root[columns]), columns, starts), shape=(nodes, nodes))
        return Graph(one_way + one_way.T)
