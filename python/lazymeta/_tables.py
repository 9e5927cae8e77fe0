"""Converts arrays, sparse matrices and data frames for the core."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import narwhals as nw
import numpy as np
from narwhals.dependencies import is_into_dataframe, is_into_series
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_array, check_consistent_length, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

type Numbers = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Labels = NDArray[Any]
# An array, a sparse matrix or a data frame. They share no type.
type Data = Any

type _Column = tuple[str, str, Numbers | list[object]]
type _Sparse = tuple[int, NDArray[np.uint32], NDArray[np.uint32], Numbers]
type Table = Numbers | _Sparse | list[_Column]


class TableEstimator(BaseEstimator):
    """An estimator that passes its tables to the core."""

    n_features_in_: int
    _is_sparse: bool

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """Keep the earlier fit if a new one fails or is stopped."""
        before = vars(self).copy()
        try:
            yield
        except BaseException:
            self.__dict__ = before
            raise

    def _training_table(self, X: Data) -> Table:
        converted = _table(X, sparse.issparse(X))
        validate_data(self, X, skip_check_array=True)
        self._is_sparse = sparse.issparse(X)
        return converted

    def _table(self, X: Data) -> Table:
        """Check that some more rows have the columns of training, and convert them likewise."""
        check_is_fitted(self)
        converted = _table(X, self._is_sparse)
        validate_data(self, X, reset=False, skip_check_array=True)
        return converted

    def _names(self) -> list[str]:
        default = (f"x{column}" for column in range(self.n_features_in_))
        return list(getattr(self, "feature_names_in_", default))


def _table(X: Data, as_sparse: bool) -> Table:
    if is_into_dataframe(X) and not as_sparse:
        frame = nw.from_native(X, eager_only=True)
        if 0 in frame.shape:
            raise ValueError(f"X has {frame.shape[0]} rows and {frame.shape[1]} columns.")
        return [_column(series) for series in frame.iter_columns()]
    if _has_strings(X) and not as_sparse:
        return [(f"x{place}", "strings", column.tolist()) for place, column in enumerate(X.T)]
    # The core refuses an infinite value with its place.
    matrix = check_array(X, "csr", dtype=np.float64, order="C", ensure_all_finite=False)
    if not as_sparse:
        return dense(matrix)
    rows = sparse.csr_array(matrix, copy=True)
    rows.sum_duplicates()
    return (
        rows.shape[1],
        rows.indptr[1:].astype(np.uint32),
        rows.indices.astype(np.uint32),
        rows.data,
    )


def _has_strings(X: Data) -> bool:
    is_candidate = isinstance(X, np.ndarray) and X.ndim == 2 and X.dtype.kind in "OU"
    return is_candidate and any(isinstance(cell, str) for cell in X.flat)


def dense(matrix: Data) -> Numbers:
    """Give an array for an array or a sparse matrix."""
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def part(table: Table, rows: slice) -> Table:
    """Give some consecutive rows."""
    if isinstance(table, list):
        return [(name, kind, values[rows]) for name, kind, values in table]
    if isinstance(table, tuple):
        width, ends, columns, values = table
        stored = slice(ends[rows.start - 1] if rows.start else 0, ends[rows][-1])
        return width, ends[rows] - stored.start, columns[stored], values[stored]
    return table[rows]


def _column(series: nw.Series[Any]) -> _Column:
    name, dtype = str(series.name), series.dtype
    if dtype.is_numeric():
        return name, "integers" if dtype.is_integer() else "numbers", _numbers(series)
    if dtype in (nw.Date, nw.Datetime):
        return name, "dates", _numbers(series.dt.timestamp("ms"))
    if dtype == nw.Duration:
        return name, "numbers", _numbers(series.dt.total_milliseconds()) / 1000
    if dtype.is_nested() or dtype == nw.Binary:
        raise ValueError(f"column '{name}': a model cannot learn from the type {dtype}")
    is_nominal = dtype in (nw.Categorical, nw.Enum, nw.Boolean)
    return name, "categories" if is_nominal else "strings", cells(series)


def _numbers(series: nw.Series[Any]) -> Numbers:
    return np.asarray(series.cast(nw.Float64).to_numpy(), dtype=np.float64)


def cells(values: ArrayLike | nw.Series[Any]) -> list[object]:
    """List a column's objects, with None or NaN for each gap."""
    if not is_into_series(values):
        return list(column_or_1d(np.asarray(values, dtype=object)))
    series = nw.from_native(values, series_only=True)
    objects = list(series.to_list())
    for row in np.flatnonzero(series.is_null().to_numpy()):
        objects[row] = None
    return objects


def _is_gap(cell: object) -> bool:
    return cell is None or (isinstance(cell, float) and math.isnan(cell))


def target(X: Data, y: ArrayLike | None, dtype: type | None = None) -> Labels:
    """Check that each row has a class."""
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    name = "y"
    if is_into_series(y):
        series = nw.from_native(y, series_only=True)
        name, y = f"y, column '{series.name}'", [None] if series.null_count() else series.to_numpy()
    # Among strings, NumPy would make a label of NaN.
    objects = np.asarray(y, dtype=object if isinstance(y, list) else None)
    if objects.dtype == object and any(_is_gap(it) for it in objects.flat):
        raise ValueError(f"{name}: it has gaps. Drop the rows that lack a class.")
    try:
        checked = check_array(y, ensure_2d=False, dtype=dtype, input_name="y")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error
    classes = column_or_1d(checked, warn=True)
    check_consistent_length(X, classes)
    return np.asarray(classes)
