"""Learning without dates: hide some edges, and learn to find them from the rest."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from lncgraph.matrices import Floats, Ints, Mask, Matrices
from lncgraph.methods.controls import paper_attention
from lncgraph.methods.ranker.background import Background, Sparse, column_cosine, without_diagonal
from lncgraph.methods.ranker.features import Feature, Features, Topic
from lncgraph.methods.ranker.lessons import Lesson, draw_lesson

FOLDS = 10
"""A round hides one of this many parts of the edges, or of the diseases."""
MIN_EDGES = 30
"""A graph with fewer is scored by the features' prior weights."""
ENOUGH_EXAMPLES = 30_000
DRAWS = 12_000
MISSING_SHARE = 0.2
"""The share of the true associations that the scores suppose the graph to lack."""


class Masking:
    """The course for a graph whose edges cannot be put in order of discovery."""

    ridge = 500.0
    decay = 0.5

    def __init__(self, data: Matrices, background: Background) -> None:
        self.background = background
        edges = background.edges
        self.edge_rounds = 0
        if len(edges) >= MIN_EDGES:
            self.edge_rounds = min(2 * FOLDS, len(edges) // 20, 1 + ENOUGH_EXAMPLES * FOLDS // len(edges))
        self.rounds = self.edge_rounds + self.edge_rounds // 4
        self.support = np.ones(len(edges))
        """The papers behind each edge, one that reports n lncRNAs counting 1 / n; 1 for an edge with none."""
        if (papers := data.lncrna_disease_papers) is not None:
            edge = np.searchsorted(edges, papers[:, 0] * background.shape[1] + papers[:, 1])
            self.support[edge] = 0
            np.add.at(self.support, edge, paper_attention(papers, np.inf))

        self.disease_mirnas = data.mirna_disease.sum(axis=0)
        self.from_mirnas = data.mirna_disease / np.sqrt(self.disease_mirnas + 1)
        self.shared_mirnas = column_cosine(sparse.csr_array(data.mirna_disease))
        self.binds = sparse.csr_array(background.binds / np.sqrt(background.mirna_count + 1)[:, None])

    def lessons(self, random: np.random.Generator) -> Iterator[list[Lesson]]:
        edges = self.background.edges
        diseases, disease = np.unique(edges % self.background.shape[1], return_inverse=True)
        for turn in range(self.edge_rounds):
            if turn % FOLDS == 0:
                fold = random.permutation(len(edges)) % FOLDS
            yield self._hide(fold == turn % FOLDS, random)
        # Whole diseases are hidden too, to learn about those that have no known lncRNA.
        fold = random.permutation(len(diseases))[disease] % FOLDS
        for turn in range(self.rounds - self.edge_rounds):
            yield self._hide(fold == turn, random, only_emptied=True)

    def present(self) -> Features:
        return self._features(self.background.edges, self.support)

    def expected(self) -> float:
        return len(self.background.edges) * MISSING_SHARE / (1 - MISSING_SHARE)

    def _hide(self, hidden: Mask, random: np.random.Generator, *, only_emptied: bool = False) -> list[Lesson]:
        """Make one lesson of the diseases that keep an edge, and one of those that are left with none.

        A node emptied by hiding is certain to have a hidden edge, unlike one that is empty in the data. So
        emptied lncRNAs are left out, and emptied diseases have a base rate of their own, which is dropped.
        """
        edges = self.background.edges
        visible = self.background.matrix(edges[~hidden])
        features = self._features(edges[~hidden], self.support[~hidden])
        lncrna_odds, disease_odds = np.sqrt(visible.sum(axis=1)), np.sqrt(visible.sum(axis=0))
        emptied = 1.0 * (self.background.active_diseases & (disease_odds == 0))
        parts = [(emptied, DRAWS // 4)] if only_emptied else [(disease_odds, DRAWS), (emptied, DRAWS // 20)]
        return [
            lesson
            for odds, draws in parts
            for lesson in draw_lesson(
                features,
                missing=edges[hidden],
                weight=np.sqrt(np.minimum(self.support[hidden], 1)),
                known=edges,
                lncrna_odds=lncrna_odds,
                disease_odds=odds,
                draws=max(draws, len(edges) * draws // DRAWS),
                random=random,
            )
        ]

    def _features(self, edges: Ints, support: Floats) -> Features:
        """Describe the graph that has these edges."""
        given, log = self.background, np.log1p
        known, supported = given.matrix(edges), given.matrix(edges, support)
        subtypes = known @ given.upwards
        # `closed` adds the ancestors of every known disease; `specific` drops what a subtype implies.
        closed = _indicator((known + subtypes).multiply(given.active_diseases).tocsr())
        specific = _indicator(known - known.multiply(subtypes > 0))
        degree, own, reach = (matrix.sum(axis=1) for matrix in (known, specific, closed))
        disease_degree, disease_own, disease_reach = (
            matrix.sum(axis=0) for matrix in (known, specific, closed)
        )
        per_link = 1 / np.maximum(own, 1)[:, None]
        ancestors, parents = given.downwards.sum(axis=0), given.to_children.sum(axis=0)
        closeness = given.close.sum(axis=0) + 0.001

        # How a link that no subtype explains would be shared among the disease's children.
        size = (disease_reach + 0.5) * given.active_diseases
        unexplained = 1 - np.maximum(disease_own - 1, 0) / (disease_reach + 0.5)
        per_child = given.to_children.multiply((1 / np.maximum(given.to_children @ size, 0.5))[:, None])
        share = sparse.csr_array(per_child.multiply(disease_reach + 0.5))
        to_heirs = sparse.csr_array(share.multiply(unexplained[:, None]))
        rarity = (disease_reach.max() + 1) / (disease_reach + 0.5)
        by_rarity = sparse.csr_array(given.downwards.multiply(rarity[:, None]))

        together = (closed.T @ closed).toarray()
        conditional = without_diagonal(together / (disease_reach[:, None] + 1)) ** 4
        # Each disease's column regressed on all the others, in closed form.
        inverse = np.linalg.inv(together + 5 * np.eye(len(together), dtype=np.float32))
        regression = without_diagonal(-inverse / inverse.diagonal())
        two_steps = (specific.multiply(per_link).T @ specific).toarray()
        two_steps = without_diagonal(two_steps / np.maximum(disease_own, 1)[:, None])
        cosine = column_cosine(specific)
        bound = (self.binds.T @ known).toarray()
        self_bound = (given.mirna_count / (given.mirna_count + 1))[:, None]
        linked = np.sign(degree, dtype=np.float64)[:, None]
        fellows = self.binds @ (self.binds.T @ linked) - self_bound * linked

        def pair(rows: Ints) -> list[Feature]:
            links, narrow, wide = known[rows], specific[rows], closed[rows]
            below = subtypes[rows].toarray()
            gaps = ancestors - (wide @ given.downwards).toarray()
            near = narrow @ given.close
            fellow_links = self.binds[rows] @ bound - links.toarray() * self_bound[rows]
            return [
                Feature(Topic.SUBTYPE, np.minimum(below, 1), 1.0),
                Feature(Topic.SUBTYPE, log(below)),
                Feature(Topic.BROADER, log(gaps)),
                Feature(Topic.BROADER, gaps == 0),
                Feature(Topic.BROADER, (wide @ given.to_children).toarray() / np.maximum(parents, 1)),
                Feature(Topic.BROADER, log((narrow @ given.to_children).toarray())),
                Feature(Topic.BROADER, log((narrow @ given.downwards).toarray())),
                Feature(Topic.BROADER, log((wide @ by_rarity).toarray())),
                Feature(Topic.BROADER, np.sqrt((narrow @ to_heirs).toarray())),
                Feature(Topic.RELATED, np.sqrt(np.sqrt(links @ given.close)), 1.0),
                Feature(Topic.RELATED, log(10 * near)),
                Feature(Topic.RELATED, np.sqrt(near / closeness)),
                Feature(Topic.RELATED, narrow @ given.similar * per_link[rows], 1.0),
                Feature(Topic.SHARED_LNCRNAS, np.sqrt(np.sqrt(wide @ conditional))),
                Feature(Topic.SHARED_LNCRNAS, log(30 * (narrow @ two_steps))),
                Feature(Topic.SHARED_LNCRNAS, log(3 * (narrow @ cosine)), 0.5),
                Feature(Topic.SHARED_LNCRNAS, wide @ regression),
                Feature(Topic.SHARED_MIRNAS, narrow @ self.shared_mirnas * per_link[rows], 0.5),
                Feature(Topic.MIRNA_PATHS, self.binds[rows] @ self.from_mirnas, 1.0),
                Feature(Topic.MIRNA_PATHS, np.sqrt(np.maximum(fellow_links, 0) / (fellows[rows] + 0.1))),
            ]

        lncrna = [
            Feature(Topic.LNCRNA_FAME, log(degree), 0.2),
            Feature(Topic.LNCRNA_FAME, log(supported.sum(axis=1)), 0.6),
            Feature(Topic.LNCRNA_FAME, log(own)),
            Feature(Topic.LNCRNA_FAME, log(reach)),
            Feature(Topic.LNCRNA_MIRNAS, log(given.mirna_count), 0.05),
        ]
        disease = [
            Feature(Topic.DISEASE_FAME, log(disease_degree), 0.2),
            Feature(Topic.DISEASE_FAME, log(supported.sum(axis=0)), 0.6),
            Feature(Topic.DISEASE_FAME, log(disease_own)),
            Feature(Topic.DISEASE_FAME, log(disease_reach)),
            Feature(Topic.DISEASE, log(own @ specific / np.maximum(disease_own, 1))),
            Feature(Topic.DISEASE, log(self.disease_mirnas), 0.05),
            Feature(Topic.DISEASE, log(ancestors)),
            Feature(Topic.DISEASE, log(given.upwards.sum(axis=0))),
            Feature(Topic.DISEASE, log(disease_own @ given.close / closeness)),
            Feature(Topic.DISEASE, given.similar.max(axis=0)),
            Feature(Topic.DISEASE, np.minimum(share.sum(axis=0), 3)),
        ]
        return Features(lncrna, disease, pair)


def _indicator(matrix: Sparse) -> Sparse:
    return matrix.sign()
