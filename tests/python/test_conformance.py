"""The estimators inside scikit-learn, and in other threads and processes."""

import multiprocessing
import pickle
import signal
import threading
import time

import lazymeta as lm
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn import config_context
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)
from tables import orders, verdicts

ESTIMATORS = [
    lm.LazyBlendClassifier(),
    lm.LazyBlendRegressor(),
    lm.LazyMetaClassifier(),
    lm.LazyMetaRegressor(),
    lm.NearestNeighbors(),
]


@parametrize_with_checks(
    ESTIMATORS,
    expected_failed_checks=lambda it: getattr(get_tags(it), "expected_failed_checks", {}),
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_column_names_are_checked(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


def test_a_grid_search_over_a_pipeline_runs_in_other_processes():
    X = np.random.default_rng(1).uniform(-1, 1, (200, 2))
    pipeline = make_pipeline(StandardScaler(), lm.LazyMetaRegressor(Ridge()))
    grid = {"lazymetaregressor__radius": [0.0, 0.25]}
    search = GridSearchCV(pipeline, grid, cv=2, n_jobs=2).fit(X, np.abs(X).sum(axis=1))
    assert search.best_params_ == {"lazymetaregressor__radius": 0.25}
    assert search.best_score_ > 0.8


def test_cross_validation_routes_groups_to_the_fit():
    X, y = orders(400)
    with config_context(enable_metadata_routing=True):
        model = lm.LazyBlendClassifier().set_fit_request(groups=True)
        groups = {"groups": np.arange(400) % 50}
        scores = cross_val_score(model, X, verdicts(y), cv=GroupKFold(2), params=groups, n_jobs=2)
    assert scores.min() > 0.85


@pytest.mark.parametrize("estimator", [lm.LazyBlendRegressor(), lm.LazyMetaRegressor(Ridge())])
def test_a_pickle_of_a_frames_model_answers_the_same(estimator):
    new, _ = orders(30, 2)
    copy = pickle.loads(pickle.dumps(estimator.fit(*orders(300))))
    assert_array_equal(copy.predict(new), estimator.predict(new))


def test_a_damaged_pickle_is_refused():
    restore, (saved, threads) = lm.LazyBlendRegressor().fit(*orders(50))._model.__reduce__()
    with pytest.raises(ValueError, match="damaged"):
        restore(saved[:-9], threads)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_fits_after_its_parent_has_started_threads():
    X, y = orders(300)
    expected = lm.LazyBlendRegressor().fit(X, y).predict(X)

    def again():
        assert_array_equal(lm.LazyBlendRegressor().fit(X, y).predict(X), expected)

    child = multiprocessing.get_context("fork").Process(target=again, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_other_threads_run_during_a_prediction():
    X = np.random.default_rng(1).random((30_000, 5))
    model = lm.LazyBlendRegressor(n_jobs=1).fit(X[:300], X[:300, 0])
    worker, turns = threading.Thread(target=model.predict, args=[X]), 0
    worker.start()
    while worker.is_alive():
        turns += 1
        time.sleep(0.001)
    assert turns > 20


def test_ctrl_c_stops_a_fit_and_keeps_the_earlier_one():
    X = np.random.default_rng(1).random((200_000, 40))
    model = lm.LazyBlendRegressor(n_jobs=1).fit(X[:50, :3], X[:50, 0])
    before, y = model.predict(X[:9, :3]), np.sin(9 * X).sum(axis=1)
    # A process in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        model.fit(X, y)
    assert_array_equal(model.predict(X[:9, :3]), before)
