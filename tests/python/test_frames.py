"""The same table gives the same answers in any form, and a bad one a clear error."""

import io

import lazymeta as lm
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from tables import orders

X, y = orders(200)
NEW, _ = orders(40, 2)


@pytest.fixture(scope="module")
def model():
    return lm.LazyBlendRegressor().fit(X, y)


def through_csv(frame):
    text = io.StringIO(frame.to_csv(index=False))
    return pd.read_csv(text, dtype={"shop": "category"})


FORMS = {
    "polars": lambda it: pl.from_pandas(it.astype({"shop": str}).astype({"shop": "category"})),
    "polars dates": lambda it: FORMS["polars"](it).with_columns(pl.col("day").dt.date()),
    "arrow": lambda it: pa.Table.from_pandas(it, preserve_index=False),
    "nullable": lambda it: it.convert_dtypes(),
    "arrow-backed": lambda it: it.convert_dtypes(dtype_backend="pyarrow"),
    "objects": lambda it: it.astype({name: object for name in it if name != "shop"}),
    "dates as strings": through_csv,
    "seconds": lambda it: it.astype({"day": "datetime64[s]"}),
    "zoned": lambda it: it.assign(day=it.day.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")),
    "shuffled index": lambda it: it.set_axis(it.index[::-1] // 2),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_form_changes_no_answer(model, form):
    expected = model.predict(NEW)
    assert_array_equal(model.predict(form(NEW)), expected)
    assert_array_equal(lm.LazyBlendRegressor().fit(form(X), y).predict(NEW), expected)


def test_an_array_of_objects_is_read_as_a_frame_is():
    rows, new = X.drop(columns="shop"), NEW.drop(columns="shop")
    expected = lm.LazyBlendRegressor().fit(rows, y).predict(new)
    assert_array_equal(
        lm.LazyBlendRegressor().fit(rows.to_numpy(), y).predict(new.to_numpy()), expected
    )


def test_arrays_frames_and_sparse_matrices_of_numbers_agree():
    values = X[["weight", "noise"]].to_numpy()
    forms = [np.asfortranarray, np.ndarray.tolist, pd.DataFrame, sparse.coo_array]
    expected = lm.LazyBlendRegressor().fit(values, y).predict(values)
    for training in forms:
        model = lm.LazyBlendRegressor().fit(training(values), y)
        for query in forms:
            assert_allclose(model.predict(query(values)), expected)


@pytest.mark.parametrize("column", X)
@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, pd.NaT])
def test_any_gap_is_a_gap(model, column, gap):
    rows = NEW[:1].assign(**{column: gap})
    assert_array_equal(model.predict(rows), model.predict(NEW[:1].assign(**{column: np.nan})))


def test_an_unseen_label_is_a_gap_and_a_code_may_arrive_as_a_number(model):
    unseen, blank = NEW.assign(region="moon"), NEW.assign(region=None)
    assert_array_equal(model.predict(unseen), model.predict(blank))
    assert_array_equal(model.predict(NEW.astype({"shop": float})), model.predict(NEW))


def test_strings_with_a_unit_are_numbers():
    prices = np.arange(60) * 37.5
    written = pd.DataFrame({"price": [f"${price:,.2f}" for price in prices]})
    assert lm.LazyBlendRegressor().fit(written, prices).predict(written)[30] == pytest.approx(
        1125, 0.01
    )


def test_a_row_counter_cannot_give_a_sorted_class_away():
    noise = np.random.default_rng(1).random(200)
    rows, labels = pd.DataFrame({"Unnamed: 0": range(200), "x": noise}), np.arange(200) < 100
    with pytest.warns(UserWarning, match="'Unnamed: 0' counts the rows"):
        model = lm.LazyBlendClassifier().fit(rows, labels)
    assert model.validation_scores_["accuracy"].value < 0.65
    kept = lm.LazyBlendClassifier().fit(rows.astype(float), labels)
    assert kept.validation_scores_["accuracy"].value > 0.9


@pytest.mark.parametrize(
    ("column", "cells", "message"),
    [
        ("weight", np.inf, "column 'weight', row 0: the value is infinite"),
        ("weight", "heavy", "column 'weight': 'heavy' .row: 0. does not fit its numbers"),
        ("weight", pd.Timestamp(0), "column 'weight': it held numbers"),
        ("day", 3.5, "column 'day': it held dates"),
        ("day", "01/02/2024", "column 'day': '01/02/2024' .row: 0. can be read in two ways"),
        ("express", 1, "column 'express': it held labels"),
        ("note", 1, "column 'note': it held text"),
    ],
)
def test_a_bad_column_is_named(model, column, cells, message):
    for ask in (model.predict, model.unusualness):
        with pytest.raises(ValueError, match=message):
            ask(NEW.assign(**{column: cells}))


@pytest.mark.parametrize(
    ("rows", "classes", "message"),
    [
        (X.assign(weight=["1.5"] * 199 + ["1..5"]), y, "'weight': it looks like numbers.*row: 199"),
        (X.set_axis(["a"] * 7, axis=1), y, "'a'"),
        (pl.DataFrame({"parts": [[1, 2]] * 200}), y, "column 'parts'"),
        (X, y.mask(y.index == 3), "column 'cost': it has gaps"),
        (X, X.region, "column 'region': could not convert"),
        (X, ["a", np.nan] * 100, "y: it has gaps"),
        (X, y[:-1], "inconsistent numbers of samples"),
        (X[:0], y[:0], "0 rows"),
    ],
)
def test_a_bad_training_table_is_refused(rows, classes, message):
    with pytest.raises(ValueError, match=message):
        lm.LazyBlendRegressor().fit(rows, classes)


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_an_array_cannot_stand_in_for_labels(model):
    with pytest.raises(ValueError, match=r"column 'region'.*give a data frame"):
        model.predict(np.zeros((1, 7)))
