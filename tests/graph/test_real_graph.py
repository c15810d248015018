"""The six public files, through Neo4j and back."""

import numpy as np
import pandas as pd
from scipy.io import loadmat

from lncgraph import api
from lncgraph.graph.lookup import find_nodes
from lncgraph.graph.semantics import read_semantics
from lncgraph.graph.store import open_store
from tests.servers import SIX_FILES


def test_its_size_and_its_candidates(real_server):
    data = api.load_matrices(home=real_server.home)
    assert 6_800 < len(data.lncrnas) < 7_500
    assert 280 < np.char.startswith(data.diseases, "MESH:").sum() < 330
    assert 10_500 < data.lncrna_disease.sum() < 12_000
    best = api.candidates(disease="gastric cancer", top=200, method="mcgl", home=real_server.home)
    assert best["rank"].tolist()[:100] == list(range(1, 101))
    known = data.lncrnas[data.lncrna_disease[:, data.diseases == "MESH:D013274"].ravel() > 0]
    assert "CDKN2B-AS1" in known
    assert not set(known) & set(best["lncrna"])


def test_a_second_ingest_accounts_for_every_row_and_changes_nothing(real_server, public_data):
    before = api.status(home=real_server.home)
    summary = api.ingest(*(public_data / name for name in SIX_FILES), home=real_server.home).set_index(
        "source"
    )
    pd.testing.assert_frame_equal(api.status(home=real_server.home), before)
    assert (summary["rows"] == summary[["loaded", "merged", "left_out"]].sum(axis=1)).all()
    assert summary["rows"][["lncrnadisease", "lnc2cancer", "hmdd", "starbase"]].tolist() == [
        10_564,
        9_254,
        35_547,
        10_212,
    ]


def test_semantic_similarity_agrees_with_the_mcgl_authors(real_server, public_data):
    folder = public_data / "mcgl" / "Dataset_2017"
    names = [line.split("\t")[1] for line in (folder / "diseaseNames_2017.txt").read_text().splitlines()]
    published = loadmat(folder / "disease_sim_2017.mat")["disease_sim_matrix"]
    with open_store(real_server.home) as store:
        ours = store.read(
            lambda tx: read_semantics(tx, [node.id for node in find_nodes(tx, "Disease", names)])
        )
    assert np.corrcoef(ours.similarity().ravel(), published.ravel())[0, 1] >= 0.99
