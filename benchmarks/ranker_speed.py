"""The ranker's time and memory, against MCGL in the same run, on a file's graph or a generated large one.

python -m benchmarks.ranker_speed [--matrices FILE.npz] [--learn-from masking] [--baseline]
"""

import argparse
import threading
import time

import numpy as np
import psutil

from benchmarks.synthetic import skewed_pairs
from lncgraph.matrices import Matrices
from lncgraph.methods.mcgl import MCGL
from lncgraph.methods.ranker import Ranker


def large_graph(lncrnas: int = 20_000, diseases: int = 2_000, mirnas: int = 2_000) -> Matrices:
    """The shape and skew of `benchmarks.synthetic`, as matrices."""
    rng = np.random.default_rng(0)

    def edges(rows: int, columns: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        pairs, matrix = skewed_pairs(rng, rows, columns, count), np.zeros((rows, columns), np.float32)
        matrix[tuple(pairs.T)] = 1
        return matrix, np.column_stack([pairs, (20e6 + 13e6 * rng.power(3, len(pairs))).astype(int)])

    weights = np.eye(diseases)
    for n in range(9, diseases):
        weights[n] += weights[rng.integers(n // 8, n // 3 + 1, 1 + (n % 3 == 0))].max(axis=0) / 2
    shared = weights @ (weights > 0).T
    lncrna_disease, papers = edges(lncrnas, diseases, 100_000)
    mirna_disease, mirna_papers = edges(mirnas, diseases, 300_000)
    return Matrices(
        lncrnas=np.arange(lncrnas).astype(str),
        diseases=np.arange(diseases).astype(str),
        mirnas=np.arange(mirnas).astype(str),
        lncrna_disease=lncrna_disease,
        lncrna_disease_papers=papers,
        lncrna_mirna=edges(lncrnas, mirnas, 600_000)[0],
        mirna_disease=mirna_disease,
        mirna_disease_papers=mirna_papers,
        disease_similarity=(shared + shared.T) / np.add.outer(*[weights.sum(axis=1)] * 2),
        disease_ancestors=(weights > 0) & ~np.eye(diseases, dtype=bool),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matrices", help="an .npz file; by default, 20,000 lncRNAs x 2,000 diseases")
    parser.add_argument("--learn-from", default="auto")
    parser.add_argument("--baseline", action="store_true", help="also time mcgl")
    options = parser.parse_args()
    data = Matrices.load(options.matrices) if options.matrices else large_graph()
    process, peak = psutil.Process(), [0]

    def watch() -> None:
        while True:
            peak[0] = max(peak[0], process.memory_info().rss)
            time.sleep(0.02)

    threading.Thread(target=watch, daemon=True).start()
    start = time.process_time()
    ranking = Ranker(learn_from=options.learn_from).predict(data)
    seconds = time.process_time() - start
    print(f"{data}, from {ranking.learnt_from}: {seconds:.1f} CPU s, {peak[0] / 1e9:.2f} GB at most")

    # As many pairs as a run stores: 100 a disease and 5 an lncRNA.
    count = 100 * len(data.diseases) + 5 * len(data.lncrnas)
    cells = np.sort(np.random.default_rng(0).integers(ranking.scores.size, size=count))
    rows, columns = np.divmod(cells, len(data.diseases))
    start = time.process_time()
    ranking.specificity(rows, columns)
    ranking.reasons(rows, columns)
    print(f"specificity and reasons of {count:,} pairs: {time.process_time() - start:.1f} CPU s")

    if options.baseline:
        del ranking
        start = time.process_time()
        MCGL().predict(data)
        print(f"{seconds / (time.process_time() - start):.1f} times the CPU time of mcgl")


if __name__ == "__main__":
    main()
