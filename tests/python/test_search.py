"""Neighbours beside scikit-learn's, and the paper's method beside a plain version."""

import lazymeta as lm
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import neighbors
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.exceptions import FitFailedWarning
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from tables import orders, verdicts

RANDOM = np.random.default_rng(1)
ROWS, QUERIES = np.split(RANDOM.normal(size=(700, 5)) * [1, 2, 5, 0.1, 3], [550])


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("queries", [QUERIES, None])
def test_neighbours_are_scikit_learns(metric, form, queries):
    ours = lm.NearestNeighbors(n_neighbors=7, metric=metric).fit(form(ROWS))
    theirs = neighbors.NearestNeighbors(n_neighbors=7, metric=metric).fit(ROWS)
    assert_allclose(ours.kneighbors(queries), theirs.kneighbors(queries))
    for mode in ("connectivity", "distance"):
        own, other = (it.kneighbors_graph(queries, 3, mode).toarray() for it in (ours, theirs))
        assert_allclose(own, other)


def test_there_are_exactly_k_whatever_ties():
    search = lm.NearestNeighbors(n_neighbors=2).fit(np.zeros((4, 1)))
    assert search.kneighbors(return_distance=False).tolist() == [[1, 2], [0, 2], [0, 1], [0, 1]]
    with pytest.raises(ValueError, match="fewer than 4 rows"):
        search.kneighbors(n_neighbors=4)


def copies(query, radius):
    distances = np.linalg.norm((ROWS - query) / np.ptp(ROWS, axis=0), axis=1)
    relative = distances / distances.max()
    shares = len(ROWS) / relative / np.sum(1 / relative)
    return np.where(relative < radius, np.floor(shares) + 1, 0)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("jobs", [None, 2])
def test_answers_are_those_of_the_papers_steps(form, jobs):
    y = ROWS[:, 0] ** 2
    model = lm.LazyMetaRegressor(DummyRegressor(), radius=0.15, n_jobs=jobs).fit(form(ROWS), y)
    weights = np.array([copies(query, 0.15) for query in QUERIES])
    assert 0 < np.mean(weights.sum(axis=1) == 0) < 0.5
    assert_array_equal(
        [np.bincount(it, minlength=550) for it in model.local_sets(QUERIES)], weights
    )
    expected = [np.average(y, weights=own if own.any() else None) for own in weights]
    assert_allclose(model.predict(QUERIES), expected)


def test_local_lines_separate_a_ring_and_know_all_labels():
    rings, truth = (
        np.digitize(np.hypot(it[:, 0], it[:, 1] / 2), [1, 2.2]) for it in (ROWS, QUERIES)
    )
    model = lm.LazyMetaClassifier(LogisticRegression(), n_neighbors=12).fit(ROWS[:, :2], rings)
    assert model.score(QUERIES[:, :2], truth) > 0.9 > model.estimator_.score(QUERIES[:, :2], truth)
    assert_array_equal(model.predict_proba(QUERIES[:, :2]).argmax(1), model.predict(QUERIES[:, :2]))
    assert not hasattr(lm.LazyMetaClassifier(SVC()), "predict_proba")


def test_the_eager_model_answers_where_a_local_one_fails():
    learner = neighbors.KNeighborsRegressor(400)
    model = lm.LazyMetaRegressor(learner, n_neighbors=3).fit(ROWS, ROWS[:, 0])
    with pytest.warns(FitFailedWarning, match="failed on 150 local sets"):
        assert_array_equal(model.predict(QUERIES), model.estimator_.predict(QUERIES))


def test_a_frame_reaches_a_pipeline_as_it_is_and_others_as_numbers():
    (X, y), (new, truth) = orders(400), orders(70, 2)
    by_name = make_column_transformer(("passthrough", ["weight"]))
    model = lm.LazyMetaRegressor(make_pipeline(by_name, LinearRegression()), n_neighbors=60)
    assert model.fit(X, y).score(new, truth) > 0.6
    plain = lm.LazyMetaClassifier(LogisticRegression(), n_neighbors=60).fit(X, verdicts(y))
    assert plain.estimator_.n_features_in_ == 3 + 4 + 5 + 2
    assert plain.score(new, verdicts(truth)) > 0.7


def test_later_changes_to_the_training_array_change_no_answer():
    rows, y = ROWS.copy(), ROWS[:, 0].copy()
    model = lm.LazyMetaRegressor(LinearRegression()).fit(rows, y)
    before = model.predict(QUERIES[:9])
    rows[:], y[:] = 0, 0
    assert_array_equal(model.predict(QUERIES[:9]), before)
