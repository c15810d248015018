"""Where the diseases that MeSH lacks hang in its DAG."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from lncgraph.ingest.keys import join_words
from lncgraph.ingest.resolve import wording
from lncgraph.ingest.resolve.mesh import Mesh
from lncgraph.ingest.resolve.ontology import Term, closure

# MeSH has descriptors of these names, about the notions themselves. They are not the top of its tree.
_EMPTY_PARENTS = {"Disease", "Syndrome", "Acute Disease", "Chronic Disease"}


class Hierarchy:
    """The parents of ontology terms and of local diseases: only the nearest, and only those that lead to MeSH."""

    def __init__(
        self,
        mesh: Mesh,
        terms: dict[str, Term],
        same: dict[str, str],
        below: dict[str, str],
        mesh_wordings: dict[str, list[str]],
        term_wordings: dict[str, list[str]],
    ) -> None:
        self._mesh, self._terms, self._same, self._below = mesh, terms, same, below
        self._mesh_wordings, self._term_wordings = mesh_wordings, term_wordings
        self._known_words = {word for key in (*mesh_wordings, *term_wordings) for word in key.split()}
        self._candidates: dict[str, set[str]] = {}
        self._chosen: dict[str, list[str]] = {}

    def place(self, node: str, parents: Iterable[str]) -> None:
        """Put a local disease below `parents`."""
        self._candidates.setdefault(node, set()).update(parents)

    def choose(self, node: str, parents: Iterable[str]) -> None:
        """Give a disease the user's parents in place of its own."""
        self._chosen[node] = sorted(parents)

    def parents(self, node: str) -> list[str]:
        """Give the parents of a disease outside MeSH."""
        if node in self._chosen:
            return self._chosen[node]
        return self._nearest(self._above(node)) if self._mesh.descriptors else sorted(self._above(node))

    def ancestry(self, nodes: Iterable[str]) -> set[str]:
        """Give `nodes` with all their ancestors."""
        found = closure(nodes, self._above)
        return found.union(*(self._mesh.ancestors(node) for node in found if node in self._mesh.descriptors))

    def _above(self, node: str) -> Iterable[str]:
        if node in self._chosen:
            return self._chosen[node]
        if node not in self._candidates and node in self._terms:
            term = self._terms[node]
            found = {self._same.get(parent, parent) for parent in term.parents}
            found |= {self._below[node]} if node in self._below else set()
            found |= self._broader(wording.main_clause(wording.reword(term.name)), [self._mesh_wordings])
            self._candidates[node] = {parent for parent in found if not self._is_empty(parent)}
        return self._candidates.get(node, ())

    def _is_empty(self, node: str) -> bool:
        return node in self._mesh.descriptors and self._mesh.descriptors[node].name in _EMPTY_PARENTS

    def _nearest(self, nodes: Iterable[str]) -> list[str]:
        above = {node: self.ancestry([node]) for node in nodes}
        if descriptors := self._mesh.descriptors:
            above = {node: found for node, found in above.items() if any(n in descriptors for n in found)}
        return sorted(
            node
            for node in above
            if not any(node in found and other not in above[node] for other, found in above.items())
        )

    def parents_by_wording(self, name: str) -> list[str]:
        """Find the nearest diseases of which `name` is, by its own words, a kind."""
        words = wording.main_clause(wording.reword(name))
        if any(map(self._is_misspelt_site, words)):
            return []
        indexes = [self._mesh_wordings, self._term_wordings]
        # What holds of "A or B" is what holds of both.
        each = [self.ancestry(self._broader(option, indexes)) for option in wording.alternatives(words)]
        return self._nearest(node for node in set.intersection(*each) if not self._is_empty(node))

    def _is_misspelt_site(self, word: str) -> bool:
        """A typo would put "Carcinoma, Tounge" among all carcinomas, where nobody would look for it."""
        if len(word) < 5 or word in self._known_words or not self._known_words:
            return False
        slips = 1 if len(word) < 6 else 2
        near = process.extractOne(
            word, wording.SITE_WORDS, scorer=DamerauLevenshtein.distance, score_cutoff=slips
        )
        return near is not None

    def _broader(self, words: tuple[str, ...], indexes: list[dict[str, list[str]]]) -> set[str]:
        """Find the diseases whose names are `words` with modifiers left out, or with a broader head noun."""
        if not words:
            return set()

        def named(*name: str) -> list[str]:
            key = join_words(list(name))
            nodes = next((index[key] for index in indexes if key in index), [])
            return nodes if len(nodes) == 1 else []

        heads = wording.broader_heads(words[-1])
        found = {node for kept in wording.shortenings(words) for head in heads for node in named(*kept, head)}
        found = {node for node in found if not self._is_empty(node)}
        # Any tumour of a site is among its neoplasms, and any other lesion among its diseases.
        descriptors = [node for node in found if node in self._mesh.descriptors]
        for site in wording.SITES.intersection(words[:-1]):
            if any(self._mesh.is_under(node, "C04.557") for node in descriptors):
                found.update(named(site, "neoplasm"))
            elif descriptors and all(self._mesh.is_under(node, "C23", "C26") for node in descriptors):
                found.update(named(site, "disease"))
        return found
