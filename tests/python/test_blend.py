"""What LazyBlend tells, against known truths."""

import pickle
from pathlib import Path

import lazymeta as lm
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.metrics import roc_auc_score
from tables import orders, verdicts

X, y = orders(1000)
NEW, TRUTH = orders(1500, 2)


@pytest.fixture(scope="module")
def regressor():
    return lm.LazyBlendRegressor().fit(X, y)


@pytest.fixture(scope="module")
def classifier():
    return lm.LazyBlendClassifier().fit(X, verdicts(y))


def test_intervals_and_sets_cover(regressor, classifier):
    low, high = regressor.predict_interval(NEW, 0.8).T
    assert 0.76 < TRUTH.between(low, high).mean() < 0.87
    marks = classifier.predict_set(NEW, 0.99)
    assert marks[verdicts(TRUTH).to_numpy()[:, None] == classifier.classes_].mean() > 0.975
    assert marks.sum(axis=1).mean() < 1.3


def test_effects_add_up_and_are_the_true_terms(regressor):
    effects = regressor.effects(NEW)
    assert_allclose(effects.base_values + effects.values.sum(axis=1), regressor.predict(NEW))
    by_name = pd.DataFrame(effects.values, columns=effects.feature_names)
    assert (by_name.weight - 2 * NEW.weight).abs().mean() < 0.25
    assert by_name.noise.abs().mean() < 0.05
    row = int(np.argmax(by_name.note))
    assert "broken" in " ".join(effects.words[row, "note"])
    assert_allclose(regressor.feature_importances_[:2], [1.6, 0], atol=0.2)


def test_effects_speak_of_the_label_asked_for(classifier):
    for label, column in [(None, 1), ("cheap", 0)]:
        effects = classifier.effects(NEW[:50], label)
        total = effects.base_values + effects.values.sum(axis=1)
        assert_allclose(total, classifier.predict_proba(NEW[:50])[:, column], atol=1e-9)
        assert set(effects.labels) == {classifier.classes_[column]}
    with pytest.raises(ValueError, match="'free' is not among"):
        classifier.effects(NEW, "free")


def test_validation_foretells_the_scores_on_new_rows(regressor, classifier):
    rmse = regressor.validation_scores_["rmse"]
    # Validation learns from two thirds of the rows, so it errs on the cautious side.
    assert 0.95 < rmse.value / np.std(regressor.predict(NEW) - TRUTH) < 1.3
    assert rmse.trivial == pytest.approx(y.std(), rel=0.01)
    auc = classifier.validation_scores_["auc"]
    found = roc_auc_score(verdicts(TRUTH), classifier.predict_proba(NEW)[:, 1])
    assert auc.low - 0.005 < found < auc.high + 0.005


def test_a_training_row_is_its_own_first_case():
    points = np.random.default_rng(1).random((200, 2))
    model = lm.LazyBlendRegressor().fit(points, np.sin(9 * points).sum(axis=1))
    assert np.mean(model.cases(points).indices[:, 0] == np.arange(200)) > 0.9
    indices, weights = model.cases(points[:3], 300)
    assert_allclose(weights.sum(axis=1), 1)
    assert (indices[:, -1] == -1).all()


def test_unusual_rows_name_their_column(regressor):
    assert np.mean(regressor.unusualness(NEW).percent >= 99) < 0.03
    for column, value in [("weight", 40.0), ("region", "moon")]:
        percent, columns = regressor.unusualness(NEW[:1].assign(**{column: value}))
        assert percent[0] >= 99
        assert columns[0][0] == column


def test_suspicion_finds_wrong_classes(regressor):
    wrong = y + 6 * (y.index < 10)
    assert set(np.argsort(lm.LazyBlendRegressor().fit(X, wrong).suspicion())[-10:]) == {*range(10)}
    assert_array_equal(regressor.suspicion(NEW[:2], TRUTH[:2].add([9, 0])) > 0.5, [True, False])


def test_rows_of_weight_zero_count_for_nothing():
    weights = np.arange(300) < 200
    model = lm.LazyBlendRegressor().fit(X[:300], y[:300].where(weights, 1e6), weights)
    assert model.score(NEW, TRUTH) > 0.9


def test_groups_keep_validation_honest():
    random = np.random.default_rng(1)
    subjects = np.repeat(np.arange(60), 6)
    points = random.normal(size=(60, 4))[subjects] + random.normal(0, 0.01, (360, 4))
    noise = random.normal(size=60)[subjects]
    for groups, (least, most) in [(None, (0, 0.3)), ([f"s{it}" for it in subjects], (0.8, 1.4))]:
        model = lm.LazyBlendRegressor().fit(points, noise, groups=groups)
        assert least < model.validation_scores_["rmse"].value < most


def test_batches_with_new_labels_end_as_one_fit_does():
    rows = X[:400].sort_values("region")
    model = lm.LazyBlendRegressor()
    for start, end in [(0, 60), (60, 70), (70, 190), (190, 400)]:
        model.partial_fit(rows[start:end], y[rows.index][start:end])
        assert np.isfinite(model.predict(NEW[:9])).all()
    whole = lm.LazyBlendRegressor().fit(rows, y[rows.index])
    assert_array_equal(model.predict(NEW), whole.predict(NEW))


def test_a_refused_batch_changes_nothing():
    model = lm.LazyBlendClassifier().partial_fit(X[:99], verdicts(y)[:99], ["cheap", "dear"])
    before = model.predict_proba(NEW[:20])
    with pytest.raises(ValueError, match="'free' is not among"):
        model.partial_fit(X[:1], ["free"])
    with pytest.raises(ValueError, match="column 'weight', row 1"):
        model.partial_fit(X[:2].assign(weight=[0, np.inf]), ["dear", "dear"])
    assert_array_equal(model.predict_proba(NEW[:20]), before)


def test_wide_sparse_rows_stay_sparse():
    words = sparse.random_array((300, 100_000), density=2e-4, rng=np.random.default_rng(1)).tolil()
    labels = np.arange(300) % 2
    words[:, 7] = labels[:, None]
    model = lm.LazyBlendClassifier().fit(words[:200], labels[:200])
    assert model.score(words[200:], labels[200:]) > 0.95
    effects = model.effects(words[200:])
    assert effects.feature_names[np.abs(effects.values).sum(axis=0).argmax()] == "x7"
    assert effects.values.shape[1] < 1000


@pytest.mark.parametrize("path", sorted((Path(__file__).parent / "models").glob("*.pickle")))
def test_a_released_pickle_answers_as_it_did(path):
    blend, search, columns, answers, neighbours = pickle.loads(path.read_bytes())
    rows = pd.DataFrame(columns)
    assert_allclose(blend.predict(rows), answers, rtol=1e-4)
    assert search.kneighbors(rows, return_distance=False).tolist() == neighbours
