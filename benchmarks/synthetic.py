"""A generated graph with the skew of the real one, written as files that `lncgraph ingest` reads.

python -m benchmarks.synthetic FOLDER [--scale 0.1]
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd


def skewed_pairs(rng: np.random.Generator, rows: int, columns: int, count: int) -> np.ndarray:
    """Draw distinct pairs whose degrees follow Zipf's law, and which touch every row and column."""
    weights = [1 / np.arange(1, size + 1) ** 0.8 for size in (rows, columns)]
    cover = np.arange(max(rows, columns))
    keys = np.unique(cover % rows * columns + cover % columns)
    while len(keys) < count:
        row, column = (rng.choice(len(w), count - len(keys), p=w / w.sum()) for w in weights)
        keys = np.union1d(keys, row * columns + column)
    return np.column_stack(np.divmod(rng.permutation(keys), columns))


def write_graph(folder: Path, scale: float = 1.0, seed: int = 0) -> list[Path]:
    """At scale 1: 20,000 lncRNAs, 2,000 diseases, 2,000 miRNAs, 100,000 associations, a million edges."""
    rng = np.random.default_rng(seed)
    folder.mkdir(parents=True, exist_ok=True)
    side = scale**0.5
    names = {
        "lncRNA": np.array([f"LINC{n:05}" for n in range(int(20_000 * side))]),
        "disease": np.array([f"DOID:{n + 1}" for n in range(int(2_000 * side))]),
        "miRNA": np.array([f"hsa-mir-{n + 1}" for n in range(int(2_000 * side))]),
    }
    terms = []
    for n, term in enumerate(names["disease"]):
        parents = set(names["disease"][rng.integers(n // 8, n // 3 + 1, 1 + (n % 3 == 0))]) if n > 8 else ()
        terms.append(
            f"[Term]\nid: {term}\nname: disease {n}\n" + "".join(f"is_a: {p}\n" for p in sorted(parents))
        )
    files = [folder / "diseases.obo"]
    files[0].write_text("format-version: 1.2\nontology: doid\n\n" + "\n".join(terms), encoding="utf-8")
    for start, end, count in (
        ("lncRNA", "disease", 100_000),
        ("miRNA", "disease", 300_000),
        ("lncRNA", "miRNA", 600_000),
    ):
        pairs = skewed_pairs(rng, len(names[start]), len(names[end]), int(count * scale))
        table = pd.DataFrame({start: names[start][pairs[:, 0]], end: names[end][pairs[:, 1]]})
        if end == "disease":
            # The literature grows, so later papers are commoner.
            table["PMID"] = (20e6 + 13e6 * rng.power(3, len(table))).astype(int)
        files.append(folder / f"{start}-{end}.tsv".lower())
        table.to_csv(files[-1], sep="\t", index=False)
    return files


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1.0, help="The share of the million edges.")
    options = parser.parse_args()
    print(*write_graph(options.folder, options.scale), sep="\n")
