"""A source: one file's rows, spelled as in the file. The graph is a function of the stored sources."""

import json
import zlib
from dataclasses import dataclass, field, fields
from typing import Self

import pandas as pd

_EVIDENCE = ("pmid", "direction", "method", "text")
_TERM = ("id", "name", "synonyms")

COLUMNS: dict[str, tuple[str, ...]] = {
    # `*_id` is an identifier that the file gives beside the name. `pmid` may list several papers.
    "lncrna-disease": ("lncrna", "lncrna_id", "disease", "disease_id", *_EVIDENCE),
    "mirna-disease": ("mirna", "mirna_id", "disease", "disease_id", *_EVIDENCE),
    "lncrna-mirna": ("lncrna", "lncrna_id", "mirna", "mirna_id", *_EVIDENCE),
    # The non-zero cells of a symmetric matrix, on and above its diagonal. The whole diagonal is present.
    "disease-similarity": ("disease", "other", "similarity"),
    # Descriptors of C and F03, with their tree numbers there. `id` is D001943, or empty in an mtrees file.
    "mesh": (*_TERM, "tree_numbers"),
    # Current OBO terms. `synonyms` are the exact ones; `xrefs` are MeSH ids, as MESH:D001943.
    "ontology": (*_TERM, "parents", "xrefs", "alt_ids"),
    # An ontology's term and a MeSH id that it refers to.
    "xrefs": ("id", "name", "xrefs"),
    "hgnc": ("id", "symbol", "name", "locus_type", "location", "previous", "aliases", "ensembl"),
    "mirbase": ("id", "aliases"),
    # The user's decisions. `type` is lncrna, mirna or disease; `same_as` and `parent` are names or ids.
    "corrections": ("type", "name", "same_as", "parent"),
}
"""The columns of each kind of source. Every cell is text, empty where the file has nothing."""

LIST_SEPARATOR = "|"
"""Joins the items of a cell that holds several: synonyms, tree numbers, aliases, PMIDs, ids."""

EDGE_KINDS = ("lncrna-disease", "lncrna-mirna", "mirna-disease")


@dataclass(frozen=True, kw_only=True, eq=False)
class Source:
    """The rows that one file contributes, with where they came from and what was left out."""

    name: str
    """The key in the store: the loader's name, a lab's own file's name, or the user's choice."""
    kind: str
    """A key of `COLUMNS`."""
    rows: pd.DataFrame
    loader: str = ""
    """The description in `loaders/` under whose key the file is stored, so that a new release replaces it.

    Empty for a lab's own file, for one of a source that comes as many, and under a name of the user's.
    """
    file: str = ""
    """The file's name, without its folder."""
    sha256: str = ""
    licence: str = ""
    citation: str = ""
    left_out: dict[str, int] = field(default_factory=dict)
    """How many of the file's rows are not in `rows`, by reason."""

    def pack(self) -> bytes:
        """Serialise for the store and for backups: compressed JSON, with the rows by column."""
        content = {spec.name: getattr(self, spec.name) for spec in fields(self)}
        content["rows"] = {column: self.rows[column].tolist() for column in COLUMNS[self.kind]}
        return zlib.compress(json.dumps(content, sort_keys=True).encode(), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Undo `pack`."""
        content = json.loads(zlib.decompress(packed))
        rows = pd.DataFrame(content.pop("rows"), columns=list(COLUMNS[content["kind"]]), dtype=str)
        return cls(rows=rows.fillna(""), **content)
