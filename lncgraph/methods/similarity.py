"""Similarities between the rows of a 0/1 matrix, shared by the methods. All are float64."""

import numpy as np
from scipy import sparse

from lncgraph.matrices import Floats


def overlaps(profiles: Floats) -> Floats:
    """Count the neighbours that each two rows share."""
    rows = sparse.csr_array(profiles, dtype=np.float64)
    return np.ascontiguousarray(rows @ profiles.T)


def gaussian(profiles: Floats, mean_degree: float | None = None) -> Floats:
    """Gaussian interaction profile kernel. Pass `mean_degree` where `profiles` are not all of the rows."""
    degree = profiles.sum(axis=1, dtype=np.float64)
    width = degree.mean() if mean_degree is None else mean_degree
    kernel = overlaps(profiles)
    kernel *= 2
    kernel -= degree[:, None]
    kernel -= degree
    kernel /= width or 1.0
    return np.exp(kernel, out=kernel)


def cosine(profiles: Floats) -> Floats:
    """Cosine similarity, 0 for an empty profile."""
    norm = np.sqrt(np.maximum(profiles.sum(axis=1, dtype=np.float64), 1))
    similarity = overlaps(profiles)
    similarity /= norm[:, None]
    similarity /= norm
    return similarity


def best_match(profiles: Floats, similarity: Floats) -> Floats:
    """At [i, p], the greatest similarity of column p to any neighbour of row i; 0 for an empty row."""
    rows = sparse.csr_array(profiles)
    degree = np.diff(rows.indptr)
    by_neighbour = np.ascontiguousarray(similarity.T)
    best = np.zeros(profiles.shape)
    for nth in range(degree.max(initial=0)):
        active = np.flatnonzero(degree > nth)
        best[active] = np.maximum(best[active], by_neighbour[rows.indices[rows.indptr[active] + nth]])
    return best


def functional(profiles: Floats, similarity: Floats) -> Floats:
    """Best-match average of two rows' neighbours under `similarity`; 0 where either has none."""
    degree = profiles.sum(axis=1, dtype=np.float64)
    one_way = sparse.csr_array(profiles, dtype=np.float64) @ best_match(profiles, similarity).T
    both_ways: Floats = one_way + one_way.T
    both_ways /= np.maximum(np.add.outer(degree, degree, out=one_way), 1, out=one_way)
    return both_ways


def normalised(similarity: Floats) -> Floats:
    """Divide by the square roots of the row and column sums, leaving empty rows empty."""
    total = similarity.sum(axis=1)
    scale = np.divide(1, np.sqrt(total), out=np.zeros_like(total), where=total > 0)
    return np.asarray(similarity * scale[:, None] * scale)
