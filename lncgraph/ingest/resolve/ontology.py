"""An OBO ontology's terms, and which of them are MeSH descriptors under another id."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from lncgraph.ingest.keys import disease_key
from lncgraph.ingest.resolve.base import items, records
from lncgraph.ingest.resolve.mesh import Mesh
from lncgraph.ingest.resolve.wording import reword
from lncgraph.ingest.source import Source

_BLAND_WORDS = {"disease", "syndrome", "of", "the"}


@dataclass
class Term:
    """A term, with all that the loaded releases say of it."""

    name: str
    synonyms: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    xrefs: list[str] = field(default_factory=list)
    alt_ids: list[str] = field(default_factory=list)


def read_terms(sources: Sequence[Source]) -> dict[str, Term]:
    """Gather terms from ontologies and cross-reference tables. An id that was merged into another follows it."""
    rows = list(records(sources, "ontology"))
    rows += [(node, name, "", "", xrefs, "") for node, name, xrefs in records(sources, "xrefs")]
    merged = {old: row[0] for row in reversed(rows) for old in items(row[5])}
    merged = {old: new for old, new in merged.items() if new not in merged}
    terms: dict[str, Term] = {}
    for node, name, synonyms, parents, xrefs, alt_ids in rows:
        node = merged.get(node, node)
        term = terms.setdefault(node, Term(name or node))
        term.synonyms += [text for text in (name, *items(synonyms)) if text and text != term.name]
        term.parents += [merged.get(parent, parent) for parent in items(parents)]
        term.xrefs += items(xrefs)
        term.alt_ids += items(alt_ids)
    for node, term in terms.items():
        term.parents = sorted({parent for parent in term.parents if parent in terms} - {node})
    return terms


def closure(starts: Iterable[str], parents: Callable[[str], Iterable[str]]) -> set[str]:
    """Give `starts` and all that lies above them. Loops are harmless."""
    found = set(starts)
    pending = list(found)
    while pending:
        above = set(parents(pending.pop())) - found
        found |= above
        pending += above
    return found


def align(
    terms: dict[str, Term], mesh: Mesh, in_mesh: Callable[[str], list[str]]
) -> tuple[dict[str, str], dict[str, str]]:
    """Give the descriptor that each term equals, and the descriptor that each other term is filed under.

    A cross-reference alone does not make two things equal: the Disease Ontology points "tongue squamous
    cell carcinoma" at "Carcinoma, Squamous Cell". `in_mesh` finds the descriptors of a name.
    """
    same: dict[str, str] = {}
    referred: dict[str, str] = {}
    for node, term in terms.items():
        xrefs = {xref for xref in term.xrefs if xref in mesh.descriptors}
        named = in_mesh(term.name)
        if len(named) == 1:
            same[node] = named[0]
        elif len(agreed := xrefs.intersection(named)) == 1:
            same[node] = min(agreed)
        elif len(xrefs) == 1:
            referred[node] = min(xrefs)
        else:
            # A synonym picks among several cross-references, or stands in for a missing one.
            by_synonym = {found for name in term.synonyms for found in mesh.lexicon.find(name)[0]}
            headings = {disease_key(name) for name in term.synonyms}
            chosen = by_synonym & xrefs or {
                found for found in by_synonym if disease_key(mesh.descriptors[found].name) in headings
            }
            if len(chosen) == 1:
                referred[node] = min(chosen)

    claimants = defaultdict(list)
    for node, descriptor in (same | referred).items():
        claimants[descriptor].append(node)
    below: dict[str, str] = {}
    for node, descriptor in referred.items():
        rivals = [rival for rival in claimants[descriptor] if rival != node]
        narrower = [rival for rival in rivals if node in closure([rival], lambda n: terms[n].parents)]
        if any(rival in same for rival in narrower):
            continue
        if len(narrower) == len(rivals) and not _adds_words(terms[node].name, mesh, descriptor):
            same[node] = descriptor
        else:
            below[node] = descriptor
    return same, below


def _adds_words(name: str, mesh: Mesh, node: str) -> bool:
    words = set(reword(name)) - _BLAND_WORDS
    descriptor = mesh.descriptors[node]
    others = [set(reword(other)) - _BLAND_WORDS for other in (descriptor.name, *descriptor.synonyms)]
    return words not in others and any(other < words for other in others)
