"""The names of the public databases."""

import pytest

from benchmarks.names import coverage
from lncgraph.ingest.build import build
from lncgraph.ingest.read import read_sources
from tests.names.helpers import assert_sound, find, parents, source


@pytest.fixture(scope="module")
def sources(public_data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LNCGRAPH_MIRROR", str(public_data))
        return read_sources([])


@pytest.fixture(scope="module")
def blueprint(sources):
    return build(sources)


def test_nearly_all_rows_sit_in_the_dag(sources, blueprint):
    shares = coverage(sources, blueprint)["in the DAG"]
    assert min(shares["lncrnadisease"], shares["lnc2cancer"]) >= 0.99
    assert shares["hmdd"] >= 0.97


def test_every_name_finds_its_node(blueprint):
    assert_sound(blueprint)
    assert (
        find(blueprint, "Disease", "DOID:10534")
        == find(blueprint, "Disease", "gastric cancer")
        == "MESH:D013274"
    )
    assert find(blueprint, "Disease", "fatty liver disease") == "MESH:D005234"
    assert find(blueprint, "LncRNA", "anril") == "HGNC:34341"


@pytest.mark.parametrize(
    ("name", "parent"),
    [
        ("pancreatic ductal adenocarcinoma", "Carcinoma, Pancreatic Ductal"),
        ("tongue squamous cell carcinoma", "Tongue Neoplasms"),
        ("lung squamous cell carcinoma", "Carcinoma, Non-Small-Cell Lung"),
        ("Carcinoma, Hepatocellular, HBV-Related", "Carcinoma, Hepatocellular"),
    ],
)
def test_subtypes(blueprint, name, parent):
    assert parent in parents(blueprint, find(blueprint, "Disease", name))


def test_a_benchmarks_doids_resolve(public_data, sources):
    header = (public_data / "fu2018" / "lnc_di.csv").read_text(encoding="utf-8").splitlines()[0]
    edges = source("lncrna-disease", [("H19", "", code) for code in header.split(",")[1:]])
    names = build([edges, *(s for s in sources if s.kind in ("mesh", "ontology", "xrefs"))]).names
    assert (names["status"] == "identifier").sum() >= 410
