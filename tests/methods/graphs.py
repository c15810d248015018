"""Random graphs for tests."""

import numpy as np

from lncgraph.matrices import Matrices

TAGS = ["qpcr", "screen", "perturbation", "protein", "binding", "animal", "sponge", "prognosis", "variant"]
PMIDS_2010_TO_2020 = (20_000_000, 33_400_000)


def random_matrices(l, d, m, *, density=0.2, seed=0, papers=False):  # noqa: E741
    """Edges drawn uniformly, a DAG over the diseases with its similarity, and on request their evidence."""
    rng = np.random.default_rng(seed)
    lncrna_disease, lncrna_mirna, mirna_disease = (rng.random(s) < density for s in ((l, d), (l, m), (m, d)))
    contributions = _contributions(d, rng)
    shared = contributions @ (contributions > 0).T
    values = contributions.sum(axis=1)
    return Matrices(
        lncrnas=np.array([f"LNC{i}" for i in range(l)], dtype=str),
        diseases=np.array([f"MESH:D{i:06}" for i in range(d)], dtype=str),
        disease_names=np.array([f"Disease {i}" for i in range(d)], dtype=str),
        mirnas=np.array([f"hsa-mir-{i}" for i in range(m)], dtype=str),
        lncrna_disease=lncrna_disease,
        lncrna_mirna=lncrna_mirna,
        mirna_disease=mirna_disease,
        disease_similarity=(shared + shared.T) / np.add.outer(values, values),
        disease_ancestors=(contributions > 0) & ~np.eye(d, dtype=bool),
        **(_evidence(lncrna_disease, mirna_disease, rng) if papers else {}),
    )


def _contributions(d, rng):
    """At [i, j], 0.5 to the least number of steps up from i to j. A disease has up to two earlier parents."""
    contributions = np.eye(d)
    for disease in range(1, d):
        for parent in rng.integers(disease, size=rng.choice(3, p=[0.25, 0.6, 0.15])):
            contributions[disease] = np.maximum(contributions[disease], contributions[parent] / 2)
    return contributions


def _papers(edges, rng):
    """One or two papers an edge. Some papers report several edges."""
    pairs = np.argwhere(edges)
    pairs = pairs.repeat(rng.integers(1, 3, len(pairs)), axis=0)
    pmids = rng.integers(*PMIDS_2010_TO_2020, len(pairs))
    return np.unique(np.column_stack([pairs, rng.choice(pmids, len(pairs))]), axis=0)


def _evidence(lncrna_disease, mirna_disease, rng):
    papers, mirnas = _papers(lncrna_disease, rng), len(mirna_disease)
    mentions = papers[rng.random(len(papers)) < (0.3 if mirnas else 0)]
    mentions[:, 1] = rng.integers(max(mirnas, 1), size=len(mentions))
    return {
        "lncrna_disease_papers": papers,
        "lncrna_disease_tags": rng.random((len(papers), len(TAGS))) < 0.3,
        "tag_names": np.array(TAGS),
        "mirna_disease_papers": _papers(mirna_disease, rng),
        "lncrna_mirna_mentions": np.unique(mentions, axis=0),
    }
