"""What a user sees when the server is not what they think."""

import socket

import pytest

from lncgraph import LncgraphError, api
from tests.tools import associations, finish, spawn


def test_an_unreachable_server(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{closed.getsockname()[1]}")
        status, out, err = finish(spawn("status"))
    assert (status, out) == (1, "")
    assert "Cannot reach Neo4j" in err
    assert "NEO4J_URI" in err


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("NEO4J_PASSWORD", "hunter2", "refused the password.*NEO4J_PASSWORD"),
        ("NEO4J_DATABASE", "absent", "no database 'absent'"),
        ("NEO4J_URI", "localhost", "not a Neo4j address"),
        ("NEO4J_URI", "bolt://neo4j:hunter2@localhost", "holds a login"),
    ],
)
def test_a_wrong_setting(cypher, monkeypatch, tmp_path, name, value, message):
    with monkeypatch.context() as patch, pytest.raises(LncgraphError, match=message) as error:  # noqa: PT012
        patch.setenv(name, value)
        api.ingest(associations(tmp_path, "a.tsv", ("H19", "glioma")))
    assert "hunter2" not in str(error.value)
    assert cypher("MATCH (n) RETURN count(n)") == [[0]]


def test_an_empty_graph(cypher, tmp_path):
    for command in (api.predict, api.evaluate, lambda: api.export(tmp_path / "m.npz")):
        with pytest.raises(LncgraphError, match="Run `lncgraph ingest`"):
            command()
    assert api.status()["count"].sum() == 0
    assert cypher("MATCH (n) RETURN count(n)") == [[0]]


def test_remove_asks_first(example):
    status, _, err = finish(spawn("remove", "mesh"))
    assert status == 1
    assert "--yes" in err
    assert "mesh" in set(api.status()["name"])
