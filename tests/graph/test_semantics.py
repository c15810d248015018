"""Wang's similarity from Cypher, against a version that knows nothing of the graph."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lncgraph import LncgraphError, api
from tests.tools import associations, mesh, revision, table

TREES = {
    "Root": ["C01"],
    "Left": ["C01.100", "C02.500"],
    "Right": ["C01.200"],
    "Diamond": ["C01.100.100", "C01.200.100"],
    "Shortcut": ["C01.100.100.100", "C01.300"],
    "Elsewhere": ["C02"],
    "Hen": ["C03.100", "C03.200.100"],
    "Egg": ["C03.200", "C03.100.100"],
    "Farm": ["C03"],
    "Chick": ["C03.100.100.100"],
}


def contributions(trees, name, decay):
    heading = {number: name for name, numbers in trees.items() for number in numbers}
    steps = set()
    for number in trees[name]:
        while "." in number:
            steps.add((heading[number], heading[number := number.rpartition(".")[0]]))
    values = {name: 1.0}
    for _ in steps:
        for child, parent in steps:
            values[parent] = max(values.get(parent, 0), decay * values.get(child, 0))
    return values


def wang(dags):
    terms = sorted(set().union(*dags))
    values = np.array([[dag.get(term, 0) for term in terms] for dag in dags])
    shared = values @ (values > 0).T
    return (shared + shared.T) / np.add.outer(values.sum(axis=1), values.sum(axis=1))


def load(folder, trees):
    edges = associations(folder, "edges.tsv", *(("H19", name) for name in trees))
    api.ingest(mesh(folder, trees), edges)


def check(cypher, trees, decay):
    data = api.load_matrices()
    dags = [contributions(trees, name, decay) for name in data.disease_names]
    np.testing.assert_allclose(data.disease_similarity, wang(dags), rtol=0, atol=1e-9)
    stored = dict(cypher("MATCH (d:Disease) RETURN d.name, d.semantic_value"))
    for name, dag, above in zip(data.disease_names, dags, data.disease_ancestors, strict=True):
        assert stored[name] == pytest.approx(sum(dag.values()), abs=1e-9)
        assert set(data.disease_names[above]) == dag.keys() - {name}


def test_diamonds_shortcuts_and_a_cycle(cypher, tmp_path):
    load(tmp_path, TREES)
    check(cypher, TREES, 0.5)
    dag = api.query("ancestor_contributions", {"diseases": "Diamond"}).iloc[0]
    assert dag["contributions"] == [1, 0.5, 0.5, 0.25], (
        "Elsewhere is above Left, but on none of Diamond's numbers"
    )


def test_random_trees(cypher, tmp_path):
    @settings(max_examples=8)
    @given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 6)), min_size=5, max_size=25))
    def run(places):
        numbers, trees = ["C01", "C02"], {"Kinda": ["C01"], "Kindb": ["C02"]}
        for n, (parent, owner) in enumerate(places):
            numbers.append(f"{numbers[parent % len(numbers)]}.{n:03}")
            trees.setdefault(f"Kind{'abcdefg'[owner]}", []).append(numbers[-1])
        load(tmp_path, trees)
        check(cypher, trees, 0.5)

    run()


def test_changing_the_decay_or_the_ontology_leaves_nothing_stale(cypher, tmp_path):
    load(tmp_path, TREES)
    api.ingest(decay=0.8)
    check(cypher, TREES, 0.8)
    moved = TREES | {"Chick": ["C01.200.100.700"]}
    api.ingest(mesh(tmp_path, moved))
    check(cypher, moved, 0.8)
    assert revision(cypher) == 3
    once = api.export(tmp_path / "m.npz", decay=0.3)
    np.testing.assert_allclose(
        once.disease_similarity, wang([contributions(moved, n, 0.3) for n in once.disease_names])
    )
    with pytest.raises(LncgraphError, match="decay"):
        api.ingest(decay=0)


def test_a_disease_outside_mesh_inherits_its_parents_dag_or_is_alone(cypher, tmp_path):
    edges = associations(tmp_path, "edges.tsv", ("H19", "Diamond"), ("H19", "Qux"), ("H19", "Zork"))
    fix = table(tmp_path, "fix.tsv", ("type", "name", "same_as", "parent"), ("disease", "Qux", "", "Diamond"))
    api.ingest(mesh(tmp_path, TREES), edges, fix)
    data, parent = api.load_matrices(), contributions(TREES, "Diamond", 0.5)
    dags = {
        "Diamond": parent,
        "Qux": {"Qux": 1} | {term: v / 2 for term, v in parent.items()},
        "Zork": {"Zork": 1},
    }
    np.testing.assert_allclose(data.disease_similarity, wang([dags[name] for name in data.disease_names]))


def test_an_ontology_gives_its_is_a_closure(cypher, tmp_path):
    parents = {1: [], 2: [1], 3: [1], 4: [2, 3], 5: [4, 1]}
    terms = [
        f"[Term]\nid: DOID:{n}\nname: kind {n}\n" + "".join(f"is_a: DOID:{p}\n" for p in above)
        for n, above in parents.items()
    ]
    (tmp_path / "do.obo").write_text("format-version: 1.2\nontology: doid\n\n" + "\n".join(terms))
    api.ingest(tmp_path / "do.obo", associations(tmp_path, "e.tsv", ("H19", "DOID:4"), ("H19", "DOID:5")))
    dags = [{4: 1, 2: 0.5, 3: 0.5, 1: 0.25}, {5: 1, 4: 0.5, 1: 0.5, 2: 0.25, 3: 0.25}]
    np.testing.assert_allclose(api.load_matrices().disease_similarity, wang(dags))


def test_a_given_similarity_matrix_wins_among_its_diseases(cypher, tmp_path):
    load(tmp_path, TREES)
    derived = api.load_matrices().disease_similarity.copy()
    given = table(
        tmp_path,
        "sim.tsv",
        ("", "Root", "Left", "Right"),
        ("Root", 1, 0.125, 0),
        ("Left", 0.125, 1, 0),
        ("Right", 0, 0, 1),
    )
    api.ingest(given, kind="disease-similarity")
    derived[:3, :3] = [[1, 0.125, 0], [0.125, 1, 0], [0, 0, 1]]
    np.testing.assert_allclose(api.load_matrices().disease_similarity, derived)
