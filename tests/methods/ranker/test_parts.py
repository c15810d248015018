from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize
from scipy.special import expit

from lncgraph.methods.ranker import outlook
from lncgraph.methods.ranker.background import Background
from lncgraph.methods.ranker.features import Feature, Features, Topic
from lncgraph.methods.ranker.history import History
from lncgraph.methods.ranker.lessons import Lesson, draw_lesson
from lncgraph.methods.ranker.masking import Masking
from lncgraph.methods.ranker.model import fit
from tests.methods.graphs import random_matrices

DATA = random_matrices(120, 30, 20, density=0.15, papers=True)


def history_of(data):
    return History(data, data.lncrna_disease_papers, Background(data))


@pytest.mark.parametrize("course", [history_of(DATA), Masking(DATA, Background(DATA))])
def test_training_and_scoring_see_the_same_features(course, monkeypatch):
    monkeypatch.setattr("lncgraph.methods.ranker.features.BLOCK", 200)
    features = course.present()
    rows, columns = np.nonzero(np.random.default_rng(0).random((120, 30)) < 0.05)
    expected = features.grid(np.arange(120))[:, rows, columns]
    np.testing.assert_allclose(features.table(rows, columns), expected, atol=1e-5)


def test_a_lesson_does_not_see_the_papers_that_it_asks_about():
    def last_lesson(data):
        history = history_of(data)
        # The outlook is one model fitted to the whole past, like the ranker itself.
        history.__dict__["outlooks"] = np.zeros((99, 120)), np.zeros((99, 30))
        return next(history.lessons(np.random.default_rng(0)))[0]

    recent = DATA.lncrna_disease_papers[:, 2] > DATA.lncrna_disease_papers[:, 2].max() - 300_000
    changed = replace(DATA, lncrna_disease_tags=DATA.lncrna_disease_tags ^ recent[:, None])
    assert last_lesson(DATA).found.any()
    np.testing.assert_array_equal(last_lesson(changed).table, last_lesson(DATA).table)


def test_the_outlook_descends_its_true_gradient(monkeypatch):
    errors = []

    def checked(function, start, **options):
        point = np.random.default_rng(0).normal(size=len(start))
        numeric = optimize.approx_fprime(point, lambda x: function(x)[0], 1e-6)
        errors.append(abs(numeric - function(point)[1]).max())
        return optimize.minimize(function, start, **options)

    monkeypatch.setattr(outlook, "minimize", checked)
    history_of(DATA).present()
    assert errors == pytest.approx([0, 0], abs=1e-3)


def test_uneven_sampling_does_not_bias_the_model():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 600))
    features = Features(
        [Feature(Topic.LNCRNA_FAME, x)],
        [Feature(Topic.DISEASE_FAME, y)],
        lambda rows: [Feature(Topic.RELATED, np.zeros((len(rows), 600)))],
    )
    truth = np.add.outer(x, -y / 2)
    missing = np.flatnonzero(rng.random(truth.shape) < expit(truth - 5))
    lessons = draw_lesson(
        features,
        missing=missing,
        weight=np.ones(len(missing)),
        known=missing[:0],
        lncrna_odds=np.exp(x),
        disease_odds=np.exp(y / 2),
        draws=20_000,
        random=rng,
    )
    model = fit(lessons, np.zeros(3, np.float32), ridge=10, random=rng)
    learnt = model.log_odds(features.grid(np.arange(600)).reshape(3, -1))
    assert np.std(learnt - truth.ravel()) < 0.2


def test_the_networks_learn_an_interaction_that_curves_cannot():
    rng = np.random.default_rng(0)
    table = rng.standard_normal((2, 8000), np.float32)
    truth = 2 * table[0] * table[1]
    found = (rng.random(8000) < expit(truth)).astype(np.float32)
    lessons = [Lesson(table, found, np.ones_like(found), np.zeros_like(found))]
    curves, full = (fit(lessons, np.zeros(2, np.float32), ridge=10, networks=n, random=rng) for n in (0, 2))
    assert np.corrcoef(curves.log_odds(table), truth)[0, 1] < 0.2
    assert np.corrcoef(full.log_odds(table), truth)[0, 1] > 0.9
    parts = full.contributions(table, table[:, ::-1])
    np.testing.assert_allclose(
        parts.sum(axis=0), full.log_odds(table) - full.log_odds(table)[::-1], atol=1e-3
    )
