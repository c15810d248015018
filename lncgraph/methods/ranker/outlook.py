"""Forecasting the papers that each lncRNA, or each disease, is about to get.

Papers beget papers, some kinds more than others. A node's rate is a self-exciting process:

    rate = (base + sum over its reports of exp(traits . w - fading * age)) ^ power

where the base, exp(covariates . v), stands for what would draw attention to a node with no paper at all.
"""

import numpy as np
from scipy.optimize import Bounds, minimize

from lncgraph.matrices import Floats, Ints
from lncgraph.methods.ranker.background import totals
from lncgraph.methods.ranker.literature import YEAR, Literature

OLDEST = 15 * YEAR
"""Reports older than this many quarters count as being this old."""
RIDGE = 3.0


def outlook(reports: Literature, node: Ints, covariates: Floats) -> Floats:
    """Fit the process, and give the log rate of every node at the start of each of the last quarters.

    `node` says whose each report is. `covariates` is states x nodes x any; state s is s quarters ago.
    """
    states, nodes, _ = covariates.shape
    traits = np.column_stack(
        [
            np.log(reports.lncrnas_in_paper),
            np.log(reports.pairs_in_paper / reports.lncrnas_in_paper),
            reports.lncrnas_in_paper == 1,
            reports.spread,
            ~reports.first,
            reports.tags,
        ]
    )
    traits -= np.average(traits, axis=0, weights=reports.lncrnas_in_paper**-2.0)
    cell = np.minimum(reports.quarter, OLDEST) * nodes + node

    def by_quarter(values: Floats) -> Floats:
        return totals(cell, values, (OLDEST + 1) * nodes).reshape(-1, nodes)

    years = (np.arange(OLDEST + 1) - np.arange(states)[:, None] + 0.5) / YEAR
    past = years > 0
    at_risk = past @ by_quarter(reports.weight) > 0
    at_risk[0] = False
    # What each state was followed by. The present has no sequel yet.
    sequel = np.roll(by_quarter(reports.weight * reports.dated)[:states], 1, axis=0) * at_risk
    seen = covariates[at_risk]
    covariates = (covariates - seen.mean(axis=0)) / (seen.std(axis=0) + 0.05)

    start = np.concatenate([[0.8, 0.6, -3.0, -1.0], np.zeros(traits.shape[1] - 1 + covariates.shape[2])])
    penalty = RIDGE * np.concatenate([[5, 5, 0.2], np.ones(len(start) - 3)])
    unit = 1 / np.sqrt(penalty + 50)

    def evaluate(shift: Floats) -> tuple[Floats, float, Floats]:
        (power, fading, level), w, v = np.split(start + unit * shift, [3, 3 + traits.shape[1]])
        impulse, memory = np.exp(traits @ w), np.exp(-fading * years * past) * past
        impulses, base = by_quarter(impulse), np.exp(level + covariates @ v)
        total = base + memory @ impulses
        log_total = np.log(total)
        # Each quarter's number of papers is taken as given; the loss is about who gets them.
        rate = np.exp(power * log_total) * at_risk
        scale = (sequel.sum(axis=1) / np.maximum(rate.sum(axis=1), 1e-300))[:, None]
        loss = -np.sum(sequel * (power * log_total + np.log(np.maximum(scale, 1e-300))))
        error = rate * scale - sequel
        slope = power * error / total
        gradient = np.concatenate(
            [
                [
                    np.vdot(error, log_total),
                    -np.vdot(slope @ impulses.T, memory * years),
                    np.vdot(slope, base),
                ],
                ((memory.T @ slope).ravel()[cell] * impulse) @ traits,
                np.tensordot(slope * base, covariates),
            ]
        )
        pull = penalty * unit * shift
        return power * log_total, loss + pull @ (unit * shift) / 2, unit * (gradient + pull)

    def objective(shift: Floats, *_: object) -> tuple[float, Floats]:
        return evaluate(shift)[1:]

    best = minimize(
        objective,
        np.zeros(len(start)),
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(-2.5 / unit, 2.5 / unit),
        options={"maxiter": 60},
    )
    return evaluate(best.x)[0]
