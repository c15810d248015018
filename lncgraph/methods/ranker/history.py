"""Learning from the graph's past: what was known at the start of a quarter, and what was found in it."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from lncgraph.matrices import Floats, Ints, Matrices
from lncgraph.methods.ranker.background import (
    Background,
    Sparse,
    column_cosine,
    log_lift,
    totals,
    without_diagonal,
)
from lncgraph.methods.ranker.features import Feature, Features, Topic
from lncgraph.methods.ranker.lessons import Lesson, draw_lesson
from lncgraph.methods.ranker.literature import YEAR, Literature
from lncgraph.methods.ranker.outlook import outlook

QUARTERS = 5 * YEAR
MIN_DISCOVERIES = 50
DRAWS = 15_000
FAME_WEIGHT = 0.7
OUTLOOK_WEIGHT = 0.45


class History:
    """The course for a graph whose edges have papers."""

    ridge = 150.0
    decay = 1.5

    def __init__(self, data: Matrices, papers: Ints, background: Background) -> None:
        self.background, self.mirnas = background, len(data.mirnas)
        self.reports = reports = Literature(data, papers, background)
        self.discoveries = reports.discovery & (reports.quarter < QUARTERS)
        self.rounds = int(reports.quarter[self.discoveries].max(initial=-1)) + 1

    @property
    def is_enough(self) -> bool:
        """Whether most edges are dated, and a year or more of discoveries can be learnt from."""
        return bool(
            2 * len(self.reports.undated) <= len(self.background.edges)
            and self.rounds >= YEAR
            and self.reports.weight[self.discoveries].sum() >= MIN_DISCOVERIES
        )

    def lessons(self, random: np.random.Generator) -> Iterator[list[Lesson]]:
        reports = self.reports
        for ago in range(1, self.rounds + 1):
            state = _State(self, ago)
            found = reports.discovery & (reports.quarter == ago - 1)
            yield draw_lesson(
                self._features(state),
                missing=reports.pair[found],
                weight=reports.weight[found],
                known=np.concatenate([state.pairs, reports.undated]),
                lncrna_odds=(state.lncrna.attention + 0.01) ** 0.7 * (state.lncrna.degree > 0),
                disease_odds=(state.disease.attention + 0.1) ** 0.6 * (state.disease.degree > 0),
                draws=max(DRAWS, 5 * int(found.sum())),
                random=random,
            )

    def present(self) -> Features:
        return self._features(_State(self, 0))

    def expected(self) -> float:
        """Last year's pace, taken from its median quarter so that one large screen does not set it."""
        counts = np.bincount(self.reports.quarter[self.discoveries], minlength=YEAR)[:YEAR]
        return YEAR * float(np.median(counts))

    @cached_property
    def outlooks(self) -> tuple[Floats, Floats]:
        covariates = (_State(self, ago).covariates() for ago in range(self.rounds + 1))
        lncrna, disease = map(np.array, zip(*covariates, strict=True))
        reports = self.reports
        return outlook(reports, reports.lncrna, lncrna), outlook(reports, reports.disease, disease)

    def _features(self, state: "_State") -> Features:
        given, log = self.background, np.log1p
        lncrna, disease = state.lncrna, state.disease
        links = given.matrix(state.pairs, state.share).sqrt()
        strength: Floats = links.sum(axis=1)[:, None]
        shared_lncrnas = without_diagonal(log_lift(without_diagonal((links.T @ links).toarray()), 1))
        mirna_links = state.mirna_links()
        shared_mirnas = column_cosine(mirna_links)
        # How much more each miRNA is studied in each disease than the totals of the active diseases suggest.
        from_mirnas = mirna_links.toarray()
        studied = from_mirnas @ given.active_diseases.astype(np.float32)
        usual = np.outer(studied, from_mirnas.sum(axis=0) / max(studied.sum(), 1))
        from_mirnas = np.log((from_mirnas + 0.5) / (usual + 0.5))
        same_branch = np.sign(given.similar)
        lncrna_methods, disease_methods = lncrna.tag_excess(2), disease.tag_excess(3)
        size = log(disease.attention).astype(np.float32)

        def pair(rows: Ints) -> list[Feature]:
            own, total = links[rows], strength[rows]
            paths = given.binds[rows] @ from_mirnas / (given.mirna_count[rows, None] + 5)
            return [
                Feature(Topic.SUBTYPE, log((own @ given.upwards).toarray())),
                Feature(Topic.BROADER, log((own @ given.downwards).toarray())),
                Feature(Topic.RELATED, own @ given.similar / (total + 0.5), 0.5),
                Feature(Topic.RELATED, log(5 * (own @ given.close))),
                Feature(Topic.RELATED, own @ same_branch / (total + 0.1)),
                Feature(Topic.SHARED_LNCRNAS, own @ shared_lncrnas / (total + 1)),
                Feature(Topic.SHARED_MIRNAS, own @ shared_mirnas / (total + 0.5), 0.5),
                Feature(Topic.MIRNA_PATHS, paths, 1.0),
                Feature(Topic.SAME_METHODS, 10 * lncrna_methods[rows] @ disease_methods.T),
                Feature(Topic.SPREAD, log(lncrna.degree[rows, None]).astype(np.float32) * size),
            ]

        lncrna_outlook, disease_outlook = (rates[state.ago] for rates in self.outlooks)
        own_mirnas = [
            log(given.mirna_count),
            np.sign(given.mirna_count),
            given.binds @ log(studied) / (given.mirna_count + 1),
        ]
        field = [
            state.branch_attention,
            log(disease.attention @ given.similar**2),
            log(given.downwards.sum(axis=0)),
            log(np.sign(disease.degree) @ given.upwards),
        ]
        return Features(
            [
                *lncrna.features(Topic.LNCRNA_FAME, Topic.SPREAD, Topic.LNCRNA_EVIDENCE, lncrna_outlook),
                *(Feature(Topic.LNCRNA_MIRNAS, values) for values in own_mirnas),
            ],
            [
                *disease.features(Topic.DISEASE_FAME, Topic.DISEASE, Topic.DISEASE, disease_outlook),
                Feature(Topic.DISEASE, disease.mean(log(lncrna.attention)[lncrna.node], 1)),
                *(Feature(Topic.DISEASE, state.mirna_attention(years)) for years in (2, 0.5)),
                *(Feature(Topic.DISEASE, values) for values in field),
            ],
            pair,
        )


class _State:
    """The reports that were there `ago` quarters ago. Nothing later is reachable from here."""

    def __init__(self, history: History, ago: int) -> None:
        reports, self.given, self.ago = history.reports, history.background, ago
        kept = reports.quarter >= ago
        self.pairs, self.tags = reports.pair[kept], reports.tags[kept]
        self.first, self.spread = reports.first[kept], reports.spread[kept]
        self.years = (reports.age[kept] - ago) / YEAR
        self.share = 1 / reports.lncrnas_in_paper[kept]
        self.lncrna = _Side(self, reports.lncrna[kept], self.given.shape[0])
        self.disease = _Side(self, reports.disease[kept], self.given.shape[1])
        attention = self.disease.attention
        self.branch_attention = attention @ (self.given.similar > 0) / attention.sum()
        """The share of all attention that goes to the diseases in the same branches of the ontology."""

        kept = (reports.mirna_age >= ago) | ~reports.mirna_dated
        self._mirna_shape = (history.mirnas, self.given.shape[1])
        self._mirna_pairs = reports.mirna[kept], reports.mirna_disease[kept]
        self._mirna_share = reports.mirna_share[kept]
        self._mirna_years = np.where(reports.mirna_dated, reports.mirna_age - ago, YEAR)[kept] / YEAR

    def mirna_links(self) -> Sparse:
        share = self._mirna_share.astype(np.float32)
        return sparse.csr_array((share, self._mirna_pairs), shape=self._mirna_shape).sqrt()

    def mirna_attention(self, years: float) -> Floats:
        weight = self._mirna_share * np.exp(-self._mirna_years / years)
        return np.asarray(np.log(totals(self._mirna_pairs[1], weight, self._mirna_shape[1]) + 0.5))

    def covariates(self) -> tuple[Floats, Floats]:
        """What might draw attention to an lncRNA, and to a disease, apart from its own papers."""
        lncrna = [
            np.sign(self.given.mirna_count),
            self.lncrna.mean(self.branch_attention[self.disease.node], 0.2),
        ]
        disease = [
            self.mirna_attention(2),
            self.branch_attention,
            np.log1p(self.disease.attention @ self.given.similar**2),
        ]
        return np.column_stack(lncrna), np.column_stack(disease)


class _Side:
    """A state's reports, summed by lncRNA or by disease."""

    def __init__(self, state: _State, node: Ints, nodes: int) -> None:
        self.node, self.nodes = node, nodes
        self.share, self.years, self.tags = state.share, state.years, state.tags
        self.first, self.spread = state.first, state.spread
        self.attention = self.total(self.share * np.exp(-self.years))
        self.degree = self.total(self.first)

    def total(self, values: Floats) -> Floats:
        return totals(self.node, values, self.nodes)

    def mean(self, values: Floats, shrinkage: float) -> Floats:
        """Average over each node's reports, as if it had `shrinkage` more papers with the value 0."""
        return self.total(self.share * values) / (self.total(self.share) + shrinkage)

    def tag_excess(self, shrinkage: float) -> Floats:
        """nodes x tags: how much more often than usual a node's reports carry each tag."""
        excess = self.tags - self.share @ self.tags / self.share.sum()
        means = [self.mean(tag, shrinkage) for tag in excess.T]
        return np.array(means, np.float32).reshape(-1, self.nodes).T

    def features(self, fame: Topic, growth: Topic, evidence: Topic, log_rate: Floats) -> list[Feature]:
        share, years, total = self.share, self.years, self.total
        recent, lasting = np.exp(-years), np.exp(-years / 3)
        log_attention = np.log(self.attention + 0.05)
        oldest, newest = np.zeros(self.nodes), np.full(self.nodes, 8.0)
        np.maximum.at(oldest, self.node, years)
        np.minimum.at(newest, self.node, years)
        return [
            Feature(fame, log_attention, FAME_WEIGHT),
            Feature(fame, np.log1p(self.attention)),
            Feature(fame, np.log(total(share * recent**3) + 0.05)),
            Feature(fame, np.log(total(share * lasting) + 0.05)),
            Feature(fame, np.log1p(self.degree)),
            Feature(growth, np.log(total(share**0.5 * recent * self.spread) + 0.2)),
            Feature(growth, np.log(total(share * recent * ~self.first) + 0.2)),
            Feature(growth, np.log1p(oldest)),
            Feature(growth, np.log1p(newest)),
            Feature(evidence, log_rate - FAME_WEIGHT * log_attention, OUTLOOK_WEIGHT),
            Feature(evidence, np.log(total(lasting * (share == 1)) + 0.2) - log_attention),
            *(Feature(evidence, self.mean(tag, 0.7)) for tag in self.tags.T),
        ]
