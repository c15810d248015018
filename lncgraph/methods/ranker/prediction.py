"""Scoring every pair, and saying for any of them how specific its score is and what it rests on."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import block_diag
from scipy.optimize import brentq
from scipy.special import expit

from lncgraph.matrices import Floats, Ints, Mask
from lncgraph.methods.base import Prediction, Reason
from lncgraph.methods.ranker.features import BLOCK, FAME, Features, Topic
from lncgraph.methods.ranker.lessons import Course
from lncgraph.methods.ranker.model import Model

REASONS = 4
LIMIT = 30.0
"""Log-odds are kept below this, and above ten times its negative, so that no score is exactly 1 or 0."""


@dataclass(kw_only=True)
class RankerPrediction(Prediction):
    """Scores that are probabilities. docs/ranker.md says of what."""

    learnt_from: str
    """`history` or `masking`."""
    model: Model
    topics: list[Topic]
    lncrna_table: Floats
    disease_table: Floats
    pair_table: Floats
    """Features x l x d, in half precision: computing them again for scattered pairs would take as long."""
    typical: Floats
    """Features x d: each disease paired with the average active lncRNA."""
    fame: tuple[Floats, Floats]
    """Each lncRNA's and each disease's part of the log-odds under the model that sees only fame."""

    @classmethod
    def of(cls, course: Course, features: Features, model: Model, fame: Model) -> Self:
        """Score all pairs, so that the unknown pairs of active nodes add up to what the course expects."""
        given, expected = course.background, course.expected()
        lncrna_table, disease_table = features.lncrna_table, features.disease_table
        nodes = len(lncrna_table) + len(disease_table)
        pair_table = np.empty((len(features.listed) - nodes, *given.shape), np.float16)
        log_odds, typical = np.empty(given.shape), np.zeros((len(pair_table), given.shape[1]), np.float32)
        share = (given.active_lncrnas / max(given.active_lncrnas.sum(), 1)).astype(np.float32)
        for rows in features.blocks(np.arange(given.shape[0])):
            grid = features.grid(rows)
            log_odds[rows] = model.log_odds(grid.reshape(len(grid), -1)).reshape(len(rows), -1)
            pair_table[:, rows[0] : rows[-1] + 1] = grid[nodes:]
            typical += share[rows] @ grid[nodes:]
        average = np.repeat(lncrna_table @ share[:, None], given.shape[1], axis=1)

        counted = np.outer(given.active_lncrnas, given.active_diseases)
        counted.flat[given.edges] = False
        log_odds += _level(log_odds, counted, expected)
        # The model of fame is additive, so each side can be scored with the other's features at 0.
        is_fame = [feature.topic in FAME for feature in features.listed[:nodes]]
        apart = fame.log_odds(block_diag(lncrna_table, disease_table)[is_fame])
        by_lncrna, by_disease = np.split(apart, [given.shape[0]])
        by_lncrna += _level(np.add.outer(by_lncrna, by_disease), counted, expected)
        return cls(
            expit(np.clip(log_odds, -10 * LIMIT, LIMIT, out=log_odds), out=log_odds),
            learnt_from=type(course).__name__.lower(),
            model=model,
            topics=[feature.topic for feature in features.listed],
            lncrna_table=lncrna_table,
            disease_table=disease_table,
            pair_table=pair_table,
            typical=np.vstack([average, disease_table, typical]),
            fame=(by_lncrna, by_disease),
        )

    def specificity(self, rows: Ints, columns: Ints) -> Floats:
        """log2 of the score over what fame alone would give: 1 is twice as likely, -1 half as likely."""
        by_fame = expit(self.fame[0][rows] + self.fame[1][columns], dtype=np.float64)
        return np.asarray(np.log2(self.scores[rows, columns] / by_fame))

    def contributions(self, rows: Ints, columns: Ints) -> Floats:
        """Pairs x `Topic`: they add up to a pair's log-odds, less the average lncRNA's in that disease."""
        belongs = np.array([[topic is own for own in self.topics] for topic in Topic], np.float32)
        parts = np.empty((len(rows), len(Topic)))
        for start in range(0, len(rows), BLOCK // 8):
            block = slice(start, start + BLOCK // 8)
            i, p = rows[block], columns[block]
            table = np.vstack([self.lncrna_table[:, i], self.disease_table[:, p], self.pair_table[:, i, p]])
            parts[block] = (belongs @ self.model.contributions(table, self.typical[:, p])).T
        return parts

    def reasons(self, rows: Ints, columns: Ints) -> list[list[Reason]]:
        parts = self.contributions(rows, columns).round(3)
        strongest = np.argsort(-np.abs(parts), axis=1, kind="stable")[:, :REASONS]
        weights = np.take_along_axis(parts, strongest, axis=1)
        texts = np.array([topic.value for topic in Topic], dtype=object)[strongest]
        flat = list(map(Reason, texts.ravel().tolist(), weights.ravel().tolist()))
        counts = np.count_nonzero(weights, axis=1).tolist()
        return [flat[pair * REASONS : pair * REASONS + count] for pair, count in enumerate(counts)]


def _level(log_odds: Floats, counted: Mask, expected: float) -> float:
    """Find what to add to the log-odds so that the counted pairs' chances add up to `expected`."""
    values = log_odds[counted]
    if not len(values):
        return 0.0
    # Thousands of narrow bins stand for millions of pairs.
    counts, edges = np.histogram(values, bins=4096)
    centres = (edges[1:] + edges[:-1]) / 2
    target = min(max(expected, 0.25), len(values) / 2)
    bracket = -edges[-1] - LIMIT, -edges[0] + LIMIT
    return float(brentq(lambda level: counts @ expit(centres + level) - target, *bracket))
