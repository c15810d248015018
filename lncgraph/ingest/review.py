"""The table in which a user settles the names that lncgraph would not guess."""

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process

from lncgraph.ingest.blueprint import Blueprint
from lncgraph.ingest.keys import lookup_keys
from lncgraph.ingest.resolve.base import Status

COLUMNS = (
    "type",
    "name",
    "same_as",
    "parent",
    "suggestions",
    "status",
    "note",
    "rows",
    "sources",
    "resolved_to",
    "id",
)
_LABELS = {"lncrna": "LncRNA", "mirna": "MiRNA", "disease": "Disease"}
_OPEN = [Status.AMBIGUOUS.value, Status.UNRESOLVED.value]
_LEAST_SCORE = 80
_MOST_SUGGESTIONS = 3
_BATCH = 256


def review_table(blueprint: Blueprint, *, everything: bool = False) -> pd.DataFrame:
    """List the ambiguous and unresolved names, most rows first, with empty `same_as` and `parent` columns.

    Names whose correction could not be followed are listed too, and with `everything` all names are.
    Suggestions are near spellings from the vocabularies; nothing ever applies them.
    """
    names = blueprint.names
    is_open = names["status"].isin(_OPEN)
    suggestions = pd.Series("", index=names.index, dtype=str)
    for kind, label in _LABELS.items():
        wanted = is_open & (names["type"] == kind)
        nodes = blueprint.nodes[label]
        settled = nodes[~nodes["id"].isin(names.loc[wanted, "id"])]
        suggestions.loc[wanted] = _suggest(label, names.loc[wanted, "name"].tolist(), settled)
    table = names.assign(
        same_as="", parent="", suggestions=suggestions, sources=names["sources"].map(", ".join)
    )
    if not everything:
        table = table[is_open | names["note"].str.startswith("correction ignored")]
    table = table.sort_values(["rows", "type", "name", "id"], ascending=[False, True, True, True])
    return table[list(COLUMNS)].reset_index(drop=True)


def _suggest(label: str, names: list[str], nodes: pd.DataFrame) -> list[str]:
    owners = {
        _comparable(label, text): name
        for name, synonyms in zip(nodes["name"], nodes["synonyms"], strict=True)
        for text in (*(synonyms or ()), name)
    }
    choices, targets = list(owners), list(owners.values())
    suggestions = []
    for start in range(0, len(names), _BATCH):
        batch = [_comparable(label, name) for name in names[start : start + _BATCH]]
        for scores in process.cdist(
            batch, choices, scorer=fuzz.ratio, score_cutoff=_LEAST_SCORE, dtype=np.uint8
        ):
            near = sorted(np.flatnonzero(scores).tolist(), key=scores.__getitem__, reverse=True)
            suggestions.append(" | ".join(list(dict.fromkeys(targets[i] for i in near))[:_MOST_SUGGESTIONS]))
    return suggestions


def _comparable(label: str, text: str) -> str:
    return lookup_keys(label, text)[-1]
