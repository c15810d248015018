"""Creating edges in bulk."""

from typing import Any

import numpy as np
import pandas as pd

from lncgraph.graph.store import Transaction

_BATCH = 100_000
"""Edges in one message. All batches share the caller's transaction."""


def cells(column: "pd.Series[Any]") -> list[Any]:
    """Return a column as plain values, with None where one is missing."""
    return column.astype(object).where(column.notna(), None).tolist()


def create_edges(transaction: Transaction, type: str, edges: pd.DataFrame) -> None:
    """Create an edge for each row, from the node id `start` to `end`. The other columns are properties."""
    for first in range(0, len(edges), _BATCH):
        batch = edges.iloc[first : first + _BATCH]
        positions, ids = pd.factorize(np.concatenate([batch["start"], batch["end"]]))
        properties = batch.drop(columns=["start", "end"]).dropna(axis="columns", how="all")
        transaction.run(
            "store/create_edges",
            type=type,
            ids=ids.tolist(),
            starts=positions[: len(batch)].tolist(),
            ends=positions[len(batch) :].tolist(),
            columns={name: cells(properties[name]) for name in properties},
        )
