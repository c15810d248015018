import pytest

from lncgraph.evaluation.study import evaluate_matrices

# Per-disease AUC on the same folds, from the authors' own programs or, for Ping's method, a rewrite.
REFERENCE = {"mcgl": 0.982, "simclda": 0.856, "biwalklda": 0.840, "ping": 0.873, "degree": 0.875}


def test_five_fold_results_on_fu2018(benchmark_matrices):
    summary = evaluate_matrices(benchmark_matrices("fu2018"), list(REFERENCE), "kfold").summary
    found = summary.set_index("method")["disease_auc"][list(REFERENCE)].to_dict()
    assert found == pytest.approx(REFERENCE, abs=0.02)
