"""Metrics, all computed from where each held-out edge came in its lists.

An edge stands in three lists: that of all candidates (`all`), its disease's (`disease`), and that of all
candidates without the famous lncRNAs (`beyond`). Five counts a list give every metric exactly, ties included,
so the scores themselves are never kept.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lncgraph.evaluation.splits import Split
from lncgraph.matrices import Floats, Ints, Mask, Matrices
from lncgraph.methods.controls import recent_attention

FAMOUS = 50
RECALL_AT = (30, 60, 90, 120, 240)
HITS_AT = (10, 100)
LISTS = ("all", "disease", "beyond")
COUNTS = ("negatives", "negatives_above", "negatives_tied", "positives_above", "positives_tied")
"""`positives_tied` includes the edge itself. It is 0 in a list that the edge is not in."""
PLACES = ("lncrna", "disease", *(f"{name}_{count}" for name in LISTS for count in COUNTS))
PER_DISEASE = ("disease_auc", "disease_ap", *(f"recall_at_{k}" for k in RECALL_AT))


def measure(scores: Floats, split: Split) -> dict[str, float]:
    """Compute every metric for the scores that a method gave on `split.train`."""
    values = edge_values(pd.DataFrame(place(scores, split), columns=PLACES))
    return {str(name): float(value) for name, value in averaged(values.assign(round=0)).iloc[0].items()}


def famous_lncrnas(train: Matrices) -> Mask:
    """Mark the 50 lncRNAs that the `popularity` control rates highest, which nobody needs a tool for."""
    attention, _ = recent_attention(train)
    famous = np.zeros(len(attention), dtype=bool)
    famous[np.argsort(-attention, kind="stable")[:FAMOUS]] = True
    return famous


def place(scores: Floats, split: Split) -> Ints:
    """Find each held-out edge's place in its lists: one row an edge, with the columns `PLACES`."""
    famous = famous_lncrnas(split.train)
    rows, columns = np.divmod(np.flatnonzero(split.test), scores.shape[1])
    held_out = scores[rows, columns]
    among_all = _standing(scores[split.negatives], held_out)
    overall = np.hstack([among_all, _standing(held_out.copy(), held_out)[:, 1:]])

    obscure = ~famous[rows]
    among_famous = _standing(scores[famous][split.negatives[famous]], held_out)
    beyond = np.hstack([among_all - among_famous, _standing(held_out[obscure], held_out)[:, 1:]])
    beyond[~obscure] = 0

    by_disease = np.zeros_like(overall)
    for column in np.unique(columns):
        own = np.flatnonzero(columns == column)
        by_disease[own, :3] = _standing(scores[:, column][split.negatives[:, column]], held_out[own])
        by_disease[own, 3:] = _standing(held_out[own], held_out[own])[:, 1:]
    return np.column_stack([split.rows[rows], split.columns[columns], overall, by_disease, beyond])


def _standing(rivals: Floats, scores: Floats) -> Ints:
    """For each score, count all rivals, those above it and those tied with it. Sorts `rivals` in place."""
    rivals.sort()
    below, up_to = np.searchsorted(rivals, scores, "left"), np.searchsorted(rivals, scores, "right")
    return np.column_stack([np.full(len(scores), len(rivals)), len(rivals) - up_to, up_to - below])


def counts(places: pd.DataFrame, name: str) -> NDArray[Any]:
    """Return the `COUNTS` of one list as five rows: NaN where it has no negative or lacks the edge."""
    table = places[[f"{name}_{count}" for count in COUNTS]].to_numpy(dtype=np.float64, copy=True)
    table[table[:, 0] == 0] = np.nan
    return table.T


def within_top(k: Any, listed: NDArray[Any]) -> NDArray[Any]:
    """The chance that each edge is among the first `k` of its list, where ties are broken by lot."""
    _, above, tied, positives_above, positives_tied = listed
    return np.asarray(np.clip((k - above - positives_above) / (tied + positives_tied), 0, 1))


def _outranked(listed: NDArray[Any]) -> NDArray[Any]:
    """The share of negatives below each edge, a tie counting half. Its mean is the AUC."""
    negatives, above, tied, _, _ = listed
    return np.asarray(1 - (above + tied / 2) / negatives)


def _precision(listed: NDArray[Any]) -> NDArray[Any]:
    """The precision at each edge's score, all that is tied with it included. Its mean is the AP."""
    _, above, tied, positives_above, positives_tied = listed
    found = positives_above + positives_tied
    return np.asarray(found / (found + above + tied))


def edge_values(places: pd.DataFrame) -> pd.DataFrame:
    """Replace the counts by what each edge adds to each metric. Other columns are kept."""
    overall, disease, beyond = (counts(places, name) for name in LISTS)
    return places.drop(columns=list(PLACES[2:])).assign(
        auc=_outranked(overall),
        ap=_precision(overall),
        ap_beyond_famous=_precision(beyond),
        disease_auc=_outranked(disease),
        disease_ap=_precision(disease),
        **{f"recall_at_{k}": within_top(k, disease) for k in RECALL_AT},
        **{f"hits_at_{k}": within_top(k, overall) for k in HITS_AT},
    )


def by_disease(values: pd.DataFrame) -> pd.DataFrame:
    """Give the per-disease metrics of each `round` and disease."""
    return values.groupby(["round", "disease"])[list(PER_DISEASE)].mean()


def averaged(values: pd.DataFrame) -> pd.DataFrame:
    """Give every metric of each `round`: a group of edges that is measured together, such as a fold."""
    rounds = values.groupby("round")
    return pd.concat(
        [
            rounds[["auc", "ap", "ap_beyond_famous"]].mean(),
            by_disease(values).groupby("round").mean(),
            rounds[[f"hits_at_{k}" for k in HITS_AT]].sum(),
        ],
        axis="columns",
    )
