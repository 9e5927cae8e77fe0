"""The method of Galván, Valls, Lecomte and Isasi around any scikit-learn estimator."""

import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from itertools import chain
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, RegressorMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import FitFailedWarning
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import Tags, _safe_indexing, check_array, gen_batches, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import check_is_fitted

from lazymeta import _options
from lazymeta._core import Search
from lazymeta._tables import (
    Data,
    Indices,
    Labels,
    Numbers,
    Table,
    TableEstimator,
    dense,
    part,
    target,
)

# The queries whose local sets are held at once. Each set may have twice the training rows.
_BATCH = 64
_MOST_INDICATORS = 20

# Has a fitted estimator answer some rows.
type _Question = Callable[[BaseEstimator, Data], Labels]


class _LazyMeta(MetaEstimatorMixin, TableEstimator):
    """All that does not depend on the kind of class."""

    _default: BaseEstimator

    def __init__(
        self,
        estimator: BaseEstimator | None = None,
        *,
        radius: float = 0.2,
        n_neighbors: int | None = None,
        random_state: _options.Seed = 1,
        n_jobs: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.radius = radius
        self.n_neighbors = n_neighbors
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        tags, taken = super().__sklearn_tags__(), get_tags(self._learner()).input_tags
        tags.input_tags.allow_nan, tags.input_tags.sparse = taken.allow_nan, taken.sparse
        tags.input_tags.positive_only = taken.positive_only
        return tags

    def _learner(self) -> BaseEstimator:
        """Give a new copy of the estimator, with our seed if it has none."""
        learner = clone(self._default if self.estimator is None else self.estimator)
        unseeded = (name for name, value in learner.get_params().items() if value is None)
        seeds = (name for name in unseeded if name.split("__")[-1] == "random_state")
        return learner.set_params(**dict.fromkeys(seeds, getattr(self, "_seed", None)))

    def _fit(self, X: Data, classes: Labels) -> Self:
        self._extent()
        with self._all_or_nothing():
            table, self._seed = self._training_table(X), _options.seed(self.random_state)
            self._search, self._encoder = Search.fit(table, (False, True, 1)), None
            self._rows, self._classes = deepcopy(self._inputs(X, table)), classes.copy()
            try:
                self.estimator_ = self._learner().fit(self._rows, classes)
            except TypeError, ValueError:
                if not isinstance(table, list):
                    raise
                self._rows = self._fit_encoder(table)
                self.estimator_ = self._learner().fit(self._rows, classes)
        return self

    def _fit_encoder(self, table: Table) -> Numbers:
        """Turn a frame into numbers, for an estimator that refuses it as it is."""
        values, numbers, labels = self._search.values(table)
        indicators = OneHotEncoder(handle_unknown="ignore", max_categories=_MOST_INDICATORS)
        filler = SimpleImputer(strategy="median", keep_empty_features=True)
        # A date's milliseconds would swamp every other number.
        steps = (make_pipeline(filler, StandardScaler()), numbers), (indicators, labels)
        self._encoder = encoder = make_column_transformer(*steps, sparse_threshold=0)
        return np.asarray(encoder.fit_transform(values))

    def _inputs(self, X: Data, table: Table) -> Data:
        """Give rows as the estimator takes them, in a form whose rows can be picked."""
        if self._encoder is not None:
            return self._encoder.transform(self._search.values(table)[0])
        if isinstance(table, list):
            return X
        matrix = check_array(X, "csr", ensure_all_finite=False)
        return matrix if self._is_sparse else dense(matrix)

    def _extent(self) -> tuple[float, int | None]:
        if not isinstance(self.radius, Real) or not 0 <= float(self.radius) < np.inf:
            raise ValueError(f"radius must be a number of 0 or more, not {self.radius!r}.")
        k = self.n_neighbors
        return self.radius, None if k is None else _options.count(k, "n_neighbors")

    def local_sets(self, X: Data) -> list[Indices]:
        """Give the training rows of each row's local model, with their copies, in shuffled order.

        Where there are none, `estimator_` answers.
        """
        table = self._table(X)
        return self._search.local_sets(table, *self._extent(), self._seed)

    def _answers(self, X: Data, ask: _Question, sole: Callable[[Labels], Labels]) -> Labels:
        """Answer each row. `sole` does so for a local set in which all rows have the same class."""
        table = self._table(X)
        inputs = self._inputs(X, table)
        answers = ask(self.estimator_, inputs)
        job = delayed(partial(_local_answers, self._learner(), ask, sole))
        found = Parallel(self.n_jobs)(
            job(self._rows, self._classes, _safe_indexing(inputs, batch), sets)
            for batch, sets in self._batches(table, len(answers))
        )
        failures = []
        for row, answer in enumerate(chain.from_iterable(found)):
            if isinstance(answer, Exception):
                failures.append(answer)
            elif answer is not None:
                answers[row] = answer[0]
        if failures:
            told = f"The estimator failed on {len(failures)} local sets, so estimator_ answered"
            warnings.warn(f"{told}: {failures[0]}", FitFailedWarning, stacklevel=3)
        return answers

    def _batches(self, table: Table, count: int) -> Iterator[tuple[slice, list[Indices]]]:
        for batch in gen_batches(count, _BATCH):
            yield batch, self._search.local_sets(part(table, batch), *self._extent(), self._seed)


def _local_answers(
    learner: BaseEstimator,
    ask: _Question,
    sole: Callable[[Labels], Labels],
    rows: Data,
    classes: Labels,
    queries: Data,
    sets: list[Indices],
) -> list[Labels | Exception | None]:
    def answer(query: int, local: Indices) -> Labels | Exception | None:
        own = classes[local]
        if (own == own[:1]).all():
            return sole(own[:1]) if len(own) else None
        try:
            model = clone(learner).fit(_safe_indexing(rows, local), own)
            found = ask(model, _safe_indexing(queries, [query]))
        except (ArithmeticError, ValueError) as failure:
            return failure
        is_finite = found.dtype.kind != "f" or np.isfinite(found).all()
        return found if is_finite else ValueError("its answer is not a finite number")

    return [answer(query, local) for query, local in enumerate(sets)]


def _probabilities(labels: Labels, model: BaseEstimator, rows: Data) -> Numbers:
    """Give a column for each of all labels, though a local model knows only some."""
    own = model.predict_proba(rows)
    probabilities = np.zeros((len(own), len(labels)))
    probabilities[:, np.searchsorted(labels, model.classes_)] = own
    return probabilities


def _predictions(dtype: np.dtype[np.generic], model: BaseEstimator, rows: Data) -> Labels:
    return np.array(model.predict(rows), dtype=dtype).ravel()


class LazyMetaClassifier(ClassifierMixin, _LazyMeta):
    """Trains an estimator anew for each query, on copies of the training rows nearby.

    The nearer a row is, the more copies it gets. Distances are those of the method: each number is
    scaled to its range, and two different categories are 1 apart.

    Parameters
    ----------
    estimator : classifier, default=None
        None means a decision tree. If it refuses a data frame, it gets numbers: indicators for
        categories, z-scores for numbers and dates, medians for gaps, and no text.
    radius : float, default=0.2
        Selects the rows that are nearer than this share of the distance to the farthest.
    n_neighbors : int or None, default=None
        If given, it selects so many rows and their ties instead.
    random_state : int, RandomState or None, default=1
        Decides the order of the copies, and seeds an estimator that has no seed.
    n_jobs : int or None, default=None
        The processes that train local models. None means one.

    Attributes
    ----------
    estimator_ : classifier
        The estimator trained on all rows. It answers where a local one fails or has no rows.
    classes_ : ndarray of shape (n_classes,)
        The labels, sorted.
    """

    _default = DecisionTreeClassifier()

    def fit(self, X: Data, y: ArrayLike) -> Self:
        """Keep a copy of some rows, and train `estimator_` on them."""
        classes = target(X, y)
        check_classification_targets(classes)
        self._fit(X, classes).classes_ = np.unique(classes)
        return self

    def predict(self, X: Data) -> Labels:
        """Give each row's label."""
        check_is_fitted(self)
        return self._answers(X, partial(_predictions, self.classes_.dtype), np.asarray)

    def _has_probabilities(self) -> bool:
        return hasattr(self._learner(), "predict_proba")

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Data) -> Numbers:
        """Give each row's probability of each label in `classes_`."""
        check_is_fitted(self)
        labels = self.classes_
        return self._answers(
            X, partial(_probabilities, labels), lambda sole: sole[:, None] == labels
        )


class LazyMetaRegressor(RegressorMixin, _LazyMeta):
    """The same as `LazyMetaClassifier`, for a numeric class.

    Parameters
    ----------
    estimator : regressor, default=None
        None means a decision tree.
    radius, n_neighbors, random_state, n_jobs
        As for `LazyMetaClassifier`.

    Attributes
    ----------
    estimator_ : regressor
        The estimator trained on all rows. It answers where a local one fails or has no rows.
    """

    _default = DecisionTreeRegressor()

    def fit(self, X: Data, y: ArrayLike) -> Self:
        """Keep a copy of some rows, and train `estimator_` on them."""
        return self._fit(X, target(X, y, np.float64))

    def predict(self, X: Data) -> Numbers:
        """Give each row's number."""
        return self._answers(X, partial(_predictions, np.dtype(np.float64)), np.asarray)
