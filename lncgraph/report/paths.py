"""The paths in the graph that support a pair, whatever method proposed it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from lncgraph.graph.queries import named_query
from lncgraph.graph.semantics import read_semantics
from lncgraph.graph.store import Transaction

Pair = tuple[str, str]
"""An lncRNA's and a disease's ids."""

_SIMILARITY_POWER = 3
"""Any two cancers are a little similar. The power lets one close relative outweigh many distant ones."""
_LINKED_PAPERS = 50


@dataclass(frozen=True)
class Path:
    """One way from an lncRNA to a disease. The kind `known` is their own edge, which has no share."""

    kind: str
    via_id: str
    via: str
    shared: list[list[str]]
    """Ids and names: the diseases shared with a similar lncRNA, rarest first, or a known edge's sources."""
    share: float
    lncrna_pmids: list[int]
    """The papers of the edge that leaves the lncRNA."""
    disease_pmids: list[int]
    """The papers of the edge that reaches the disease."""
    similarity: float = math.nan

    @property
    def pmids(self) -> list[int]:
        """The papers of both ends, each end's newest first."""
        ends = (sorted(self.lncrna_pmids, reverse=True), sorted(self.disease_pmids, reverse=True))
        return list(dict.fromkeys(ends[0] + ends[1]))

    @property
    def sentence(self) -> str:
        """Say what the path is, about "it", the lncRNA."""
        names = [name for _, name in self.shared]
        if self.kind == "known":
            return f"Already reported in {', '.join(names)}"
        if self.kind == "related disease":
            return f"Known in {self.via} (similarity {self.similarity:.2f})"
        if self.kind == "similar lncRNA":
            others = f" and {len(names) - 1} more" if len(names) > 1 else ""
            return f"Shares {names[0]}{others} with {self.via}, which is known in this disease"
        verb = "Interacts with" if self.kind == "miRNA" else "Named in a paper with"
        return f"{verb} {self.via}, which is known in this disease"


def read_paths(transaction: Transaction, pairs: Sequence[Pair]) -> dict[Pair, list[Path]]:
    """Find each pair's paths: its own edge if it is known, then the others by shares that sum to 1."""
    found: dict[Pair, list[Path]] = {pair: [] for pair in pairs}
    records = transaction.run("store/paths", pairs=[list(pair) for pair in found])
    related = {record["via_id"] for record in records if record["kind"] == "related disease"}
    semantics = read_semantics(transaction, sorted(related | {disease for _, disease in found}))
    similarity, position = semantics.similarity(), semantics.position
    for lncrna, disease, *facts in records:
        path = Path(*facts)
        if path.kind == "related disease":
            value = float(similarity[position[disease], position[path.via_id]])
            path = replace(path, similarity=value, share=path.share * value**_SIMILARITY_POWER)
        if path.share > 0:
            found[lncrna, disease].append(path)
    return {pair: _with_shares(paths) for pair, paths in found.items()}


def _with_shares(paths: list[Path]) -> list[Path]:
    own = [replace(path, share=math.nan) for path in paths if path.kind == "known"]
    others = sorted((path for path in paths if path.kind != "known"), key=lambda p: (-p.share, p.via_id))
    total = math.fsum(path.share for path in others)
    return own + [replace(path, share=path.share / total) for path in others]


def strongest(paths: Sequence[Path], per_kind: int) -> tuple[list[Path], dict[str, list[Path]]]:
    """Split sorted paths into the first few of each kind, so that no kind hides another, and the rest."""
    kinds: dict[str, list[Path]] = {}
    for path in paths:
        kinds.setdefault(path.kind.removeprefix("named "), []).append(path)
    rest = {kind: each[per_kind:] for kind, each in kinds.items() if each[per_kind:]}
    return [path for each in kinds.values() for path in each[:per_kind]], rest


def pubmed_link(pmids: Sequence[int]) -> str:
    """Link to one paper, or to a search for several.

    >>> pubmed_link([1, 2])
    'https://pubmed.ncbi.nlm.nih.gov/?term=1,2'
    """
    listed = ",".join(map(str, pmids[:_LINKED_PAPERS]))
    return (
        ""
        if not pmids
        else "https://pubmed.ncbi.nlm.nih.gov/" + (f"?term={listed}" if len(pmids) > 1 else f"{listed}/")
    )


def drawing_query(pair: Pair, paths: Sequence[Path]) -> str:
    """Write the query that draws some paths in Neo4j Browser."""
    shared = [path.shared[0][0] for path in paths if path.kind == "similar lncRNA"]
    nodes = list(dict.fromkeys([*pair, *(path.via_id for path in paths), *shared]))
    related = [path.via_id for path in paths if path.kind == "related disease"]
    return named_query("store/draw").inlined(nodes=nodes, disease=pair[1], related=related)


def browser_link(browser: str, query: str) -> str:
    """Link to a Browser with `query` in its editor. The link holds no password."""
    return f"{browser}&cmd=edit&arg={quote(query, safe='')}"
