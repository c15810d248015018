"""The scores F for fixed graphs: equation 21 of the paper."""

import math

import numpy as np
from scipy import sparse

from lncgraph.matrices import Floats
from lncgraph.methods.mcgl.consensus import Graph

DENSE_SHARE = 0.15
"""Above this share of non-zero entries, a dense product is faster than a sparse one."""
_CACHED_FLOATS = 2**17
"""A product from the right transposes F. That is several times faster in pieces that fit the cache."""


class Sylvester:
    """(I + 2 beta LL) F + F (2 alpha LD) = Y, where each graph is I - its Laplacian.

    Rearranged, F = `known` + `lncrnas` F + F `diseases`: a contraction, as the graphs' eigenvalues lie in
    [-1, 1]. Each step adds the paths that are one link longer, so even the smallest scores keep their
    precision. Chebyshev acceleration keeps the steps few at large alpha and beta.
    """

    def __init__(
        self, known: sparse.coo_array, lncrnas: Graph, diseases: Graph, alpha: float, beta: float
    ) -> None:
        diagonal = 1 + 2 * alpha + 2 * beta
        self.lncrnas, self.diseases = lncrnas * (2 * beta / diagonal), diseases * (2 * alpha / diagonal)
        self._left, self._right = _fastest(self.lncrnas), _fastest(self.diseases)
        self._pairs, self._known = known.coords, known.data / diagonal
        self._rate = 1 - 1 / diagonal

    def solve(self, guess: Floats, tolerance: float) -> Floats:
        """Improve `guess` until its error, in the Frobenius norm, is provably below `tolerance`."""
        rate = self._rate
        before, scores = guess, self._step(guess)
        gain = rate / (1 + math.sqrt(1 - rate**2))
        error = 2 * gain * float(np.linalg.norm(scores - guess)) / (1 - rate)
        momentum = 2.0
        while error > tolerance:
            momentum = 1 / (1 - momentum * rate**2 / 4)
            after = self._step(scores)
            after -= before
            after *= momentum
            after += before
            before, scores = scores, after
            error *= gain
        return scores

    def _step(self, scores: Floats) -> Floats:
        spread: Floats = self._left @ scores
        height = max(_CACHED_FLOATS // scores.shape[1], 32)
        for start in range(0, len(scores), height):
            spread[start : start + height] += (self._right @ scores[start : start + height].T).T
        spread[self._pairs] += self._known
        return spread


def _fastest(graph: Graph) -> Graph | Floats:
    return graph.toarray() if graph.nnz > DENSE_SHARE * math.prod(graph.shape) else graph
