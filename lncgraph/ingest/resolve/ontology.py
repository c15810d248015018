"""An OBO ontology's terms, and which of them are MeSH descriptors under another id."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from lncgraph.ingest.resolve.base import items, records
from lncgraph.ingest.resolve.mesh import Descriptor, Mesh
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
    """Gather terms from ontologies and cross-reference tables. An id merged into another follows it."""
    rows = list(records(sources, "ontology"))
    rows += [(node, name, "", "", xrefs, "") for node, name, xrefs in records(sources, "xrefs")]
    merged = {old: row[0] for row in reversed(rows) for old in items(row[5])}
    merged = {old: new for old, new in merged.items() if new not in merged}
    terms: dict[str, Term] = {}
    for node, name, synonyms, parents, xrefs, alt_ids in sorted(rows, key=lambda row: row[0] in merged):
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
        elif xrefs:
            by_synonym = xrefs.intersection(found for name in term.synonyms for found in in_mesh(name))
            if len(by_synonym) == 1:
                referred[node] = min(by_synonym)

    claimants = defaultdict(list)
    for node, descriptor in (same | referred).items():
        claimants[descriptor].append(node)
    term_parents = {parent for term in terms.values() for parent in term.parents}
    mesh_parents = (
        {parent for node in mesh.descriptors for parent in mesh.parents(node)} if referred else set()
    )
    below: dict[str, str] = {}
    for node, descriptor in referred.items():
        rivals = [rival for rival in claimants[descriptor] if rival != node]
        narrower = [rival for rival in rivals if node in closure([rival], lambda n: terms[n].parents)]
        adds_words, lacks_words = _compare_words(terms[node].name, mesh.descriptors[descriptor])
        if any(rival in same for rival in narrower) or (lacks_words and not adds_words):
            continue
        # A term with no subtypes that points at a heading with some is most often one of them.
        fits = node in term_parents or descriptor not in mesh_parents
        confirmed = fits or any(descriptor in in_mesh(name) for name in terms[node].synonyms)
        if len(narrower) == len(rivals) and confirmed and not adds_words:
            same[node] = descriptor
        else:
            below[node] = descriptor
    return same, below


def _compare_words(name: str, descriptor: Descriptor) -> tuple[bool, bool]:
    """Tell whether `name` is one of the descriptor's with words added, and whether with words left out."""
    words = set(reword(name)) - _BLAND_WORDS
    others = [set(reword(other)) - _BLAND_WORDS for other in (descriptor.name, *descriptor.synonyms)]
    if words in others:
        return False, False
    return any(other < words for other in others), any(words < other for other in others)
