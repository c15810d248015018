import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score

from lncgraph.api.evaluation import evaluate
from lncgraph.evaluation.metrics import famous_lncrnas, measure, within_top
from lncgraph.evaluation.splits import Splits
from lncgraph.methods.controls import Degree
from tests.methods.graphs import random_matrices


def by_scikit_learn(scores, test, negatives):
    candidates = test | negatives
    return [score(test[candidates], scores[candidates]) for score in (roc_auc_score, average_precision_score)]


@given(seed=st.integers(0, 1000), levels=st.sampled_from([1, 2, 5, 10**9]))
def test_metrics_equal_scikit_learn_ties_included(seed, levels):
    split = Splits(random_matrices(70, 5, 0, density=0.4, seed=seed, papers=True), "kfold", folds=2)[0]
    scores = np.random.default_rng(seed).integers(levels, size=split.test.shape) * 1e-12
    found = measure(scores, split)
    arrays = scores, split.test, split.negatives
    assert [found["auc"], found["ap"]] == pytest.approx(by_scikit_learn(*arrays), abs=1e-12)
    diseases = [by_scikit_learn(*(a[:, j] for a in arrays)) for j in np.flatnonzero(split.test.any(axis=0))]
    assert [found["disease_auc"], found["disease_ap"]] == pytest.approx(np.mean(diseases, axis=0), abs=1e-12)
    obscure = ~famous_lncrnas(split.train)
    assert obscure.sum() == 20
    assert found["ap_beyond_famous"] == pytest.approx(by_scikit_learn(*(a[obscure] for a in arrays))[1])


def test_recall_and_hits_count_the_top_of_the_list():
    split = Splits(random_matrices(150, 6, 0), "kfold")[0]
    scores = np.random.default_rng(1).random(split.test.shape)
    found = measure(scores, split)
    ranked = np.where(split.test | split.negatives, scores, -1)
    for k in (10, 100):
        assert found[f"hits_at_{k}"] == split.test.flat[np.argsort(-ranked, axis=None)[:k]].sum()
    hits = np.take_along_axis(split.test, np.argsort(-ranked, axis=0), axis=0)
    for k in (30, 60, 90, 120, 240):
        assert found[f"recall_at_{k}"] == pytest.approx(np.mean(hits[:k].sum(axis=0) / hits.sum(axis=0)))


def test_a_tie_counts_as_the_mean_of_all_its_orders():
    # One negative and one positive come first. Then the edge ties with a positive and two negatives.
    listed = np.array([9, 1, 2, 1, 2])
    ranks = np.array([3 + order.index(0) for order in itertools.permutations(range(4))])
    assert [within_top(k, listed) for k in range(8)] == [np.mean(ranks <= k) for k in range(8)]


def test_a_constant_score_earns_what_chance_does():
    split = Splits(random_matrices(60, 10, 0), "kfold")[0]
    found = measure(np.ones(split.test.shape), split)
    share = split.test.sum() / (split.test | split.negatives).sum()
    assert [found["auc"], found["ap"], found["hits_at_100"]] == pytest.approx([0.5, share, 100 * share])


def test_training_pairs_are_never_scored():
    split = Splits(random_matrices(60, 10, 0), "kfold")[0]
    scores = np.random.default_rng(0).random(split.test.shape)
    assert measure(scores + 9 * split.train.lncrna_disease, split) == measure(scores, split)


@pytest.mark.parametrize("protocol", ["kfold", "loocv", "lodocv"])
def test_the_summary_averages_as_the_protocol_says(protocol):
    data = random_matrices(14, 6, 0, density=0.3)
    splits = Splits(data, protocol)
    each = [by_scikit_learn(Degree().predict(s.train).scores, s.test, s.negatives) for s in splits]
    weights = [s.test.sum() for s in splits] if protocol == "lodocv" else None
    summary = evaluate("degree", matrices=data, protocol=protocol).summary
    assert summary.loc[0, ["auc", "ap"]].tolist() == pytest.approx(np.average(each, axis=0, weights=weights))


def noisy_oracle(data, strength, seed=1):
    noise = np.random.default_rng(seed).normal(size=data.lncrna_disease.shape)
    return lambda train: noise + strength * data.lncrna_disease


def test_curves_enclose_the_metrics():
    data = random_matrices(30, 9, 0, density=0.3)
    result = evaluate({"mine": noisy_oracle(data, 1)}, matrices=data, protocol="kfold")
    curve = result.curves.query("method == 'mine' and list == 'all'")
    area = np.trapezoid([0, *curve["recall"]], [0, *curve["false_positive_rate"]])
    assert area == pytest.approx(result.summary["auc"][0], abs=0.002)
    data = random_matrices(80, 9, 0, density=0.05)
    result = evaluate({"mine": noisy_oracle(data, 1)}, matrices=data, protocol="kfold")
    recall = result.curves.query("method == 'mine' and list == 'disease' and top == 30")["recall"].item()
    assert recall == pytest.approx(result.summary["recall_at_30"][0])


def test_intervals_are_as_wide_as_the_metric_varies():
    summaries = []
    for seed in range(30):
        data = random_matrices(100, 20, 0, density=0.08, seed=seed)
        method = {"mine": noisy_oracle(data, 1.5, seed + 100)}
        summaries.append(evaluate(method, matrices=data, protocol="kfold", folds=2).summary.iloc[0])
    table = pd.DataFrame(summaries)
    for metric in ("auc", "ap", "disease_auc", "disease_ap"):
        truth = table[metric].mean()
        assert ((table[f"{metric}_low"] < truth) & (truth < table[f"{metric}_high"])).mean() >= 0.8
        assert (table[f"{metric}_high"] - table[f"{metric}_low"]).mean() < 1.5 * 3.92 * table[metric].std()


def test_repeats_do_not_pass_for_more_evidence():
    data = random_matrices(60, 10, 0)
    method = {"mine": noisy_oracle(data, 1)}
    once, often = (evaluate(method, matrices=data, protocol="kfold", repeats=n).summary for n in (1, 6))
    widths = [table["auc_high"][0] - table["auc_low"][0] for table in (once, often)]
    assert widths[1] == pytest.approx(widths[0], rel=0.15)


def test_methods_are_compared_disease_by_disease():
    data = random_matrices(60, 20, 0)
    methods = {"good": noisy_oracle(data, 2), "twin": noisy_oracle(data, 2), "poor": noisy_oracle(data, 0.5)}
    result = evaluate(methods, matrices=data, protocol="kfold")
    rows = result.comparisons.set_index(["method", "other", "metric"])
    good, poor = (result.diseases.set_index("method")["disease_auc"][name] for name in ("good", "poor"))
    assert rows.loc["good", "poor", "disease_auc"]["p_value"] == pytest.approx(
        stats.wilcoxon(good, poor).pvalue
    )
    assert rows.loc["good", "poor", "ap"]["low"] > 0
    assert rows.loc["good", "twin", "disease_ap"].tolist() == [0, 0, 0, 1]
