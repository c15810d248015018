"""Time the metrics against scikit-learn's, and MCGL's cross-validation from start to finish."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from lncgraph import Matrices, api
from lncgraph.evaluation.metrics import measure
from lncgraph.evaluation.splits import Split, Splits
from lncgraph.matrices import Floats


def timed(label: str, job: Callable[[], object]) -> float:
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{label}: {wall:.2f} s, {cpu:.2f} CPU s", flush=True)
    return cpu


def random_split(lncrnas: int, diseases: int) -> Split:
    data = Matrices(
        lncrnas=np.arange(lncrnas).astype(str),
        diseases=np.arange(diseases).astype(str),
        mirnas=np.array([], dtype=str),
        lncrna_disease=(np.random.default_rng(0).random((lncrnas, diseases)) < 0.005).astype(np.float32),
        lncrna_mirna=np.zeros((lncrnas, 0)),
        mirna_disease=np.zeros((0, diseases)),
        disease_similarity=np.eye(diseases),
    )
    return Splits(data, "kfold")[0]


def by_scikit_learn(scores: Floats, split: Split) -> None:
    """AUC and AP, overall and per disease: four of the twelve metrics."""
    candidates = split.test | split.negatives
    for part in (slice(None), *np.flatnonzero(split.test.any(axis=0))):
        for metric in (roc_auc_score, average_precision_score):
            metric(split.test[:, part][candidates[:, part]], scores[:, part][candidates[:, part]])


def cross_validate(data: Matrices, protocol: str) -> object:
    return api.evaluate("mcgl", protocol=protocol, matrices=data, jobs=1).summary


def main() -> None:
    for shape in ((6_000, 333), (20_000, 2_000)):
        split = random_split(*shape)
        scores = np.random.default_rng(1).random(shape)
        ours = timed(f"All metrics of {scores.size:,} pairs", partial(measure, scores, split))
        theirs = timed("  scikit-learn", partial(by_scikit_learn, scores, split))
        print(f"  {theirs / ours:.0f} times as fast")
    for benchmark, protocol in (("fu2018", "kfold"), ("mcgl-3", "loocv")):
        timed(
            f"MCGL, {protocol}, {benchmark}", partial(cross_validate, api.load_matrices(benchmark), protocol)
        )


if __name__ == "__main__":
    main()
