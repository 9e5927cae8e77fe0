"""LazyBlend as scikit-learn estimators."""

import json
import warnings
from dataclasses import dataclass, field, fields
from typing import Self

import narwhals as nw
import numpy as np
from narwhals.dependencies import is_into_dataframe
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_array, check_consistent_length
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from lazymeta import _options
from lazymeta._core import Blend
from lazymeta._results import Cases, Effects, Score, Unusualness
from lazymeta._tables import Data, Labels, Numbers, TableEstimator, cells, dense, target

_WEIGHTS_ARE_NOT_COPIES = {
    f"check_sample_weight_equivalence_on_{layout}_data": "The fit draws rows by their order."
    for layout in ("dense", "sparse")
}


@dataclass
class BlendTags(Tags):
    """The usual tags, and the argument of the same name for `check_estimator`."""

    expected_failed_checks: dict[str, str] = field(default_factory=_WEIGHTS_ARE_NOT_COPIES.copy)


class _LazyBlend(TableEstimator):
    """All that does not depend on the kind of class."""

    _model: Blend

    def __init__(
        self, *, max_members: int = 5, random_state: _options.Seed = 1, n_jobs: int | None = None
    ) -> None:
        self.max_members = max_members
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> BlendTags:
        usual = super().__sklearn_tags__()
        return BlendTags(**{tag.name: getattr(usual, tag.name) for tag in fields(usual)})

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _classes(self, X: Data, y: ArrayLike) -> list[float]:
        """Give each row's number, or the place of its label."""
        return list(target(X, y, np.float64).tolist())

    def _targets(
        self, X: Data, y: ArrayLike, sample_weight: ArrayLike | None, groups: ArrayLike | None
    ) -> tuple[list[float], list[float], list[object]]:
        classes, weights = self._classes(X, y), []
        check_consistent_length(classes, groups)
        if sample_weight is not None:
            given = np.asarray(sample_weight, dtype=np.float64)
            if given.shape not in ((), (len(classes),)):
                raise ValueError(f"sample_weight has shape {given.shape}, for {len(classes)} rows.")
            weights = np.broadcast_to(given, len(classes)).tolist()
        return classes, weights, [] if groups is None else cells(groups)

    def _fit(
        self,
        X: Data,
        y: ArrayLike,
        sample_weight: ArrayLike | None,
        groups: ArrayLike | None,
        labels: Labels | None = None,
    ) -> Self:
        with self._all_or_nothing():
            table = self._training_table(X)
            if labels is not None:
                self.classes_ = labels
            targets = self._targets(X, y, sample_weight, groups)
            if targets[1] and not any(targets[1]):
                raise ValueError("sample_weight is zero for all rows.")
            options = (
                _options.count(self.max_members, "max_members"),
                _options.seed(self.random_state),
                _options.threads(self.n_jobs),
            )
            self._model = Blend.fit(table, targets, 0 if labels is None else len(labels), options)
        for name in self._model.counters():
            advice = "so it is not learned from. To keep it, convert it to floats."
            warnings.warn(f"Column '{name}' counts the rows, {advice}", stacklevel=3)
        return self

    def _extend(
        self, X: Data, y: ArrayLike, sample_weight: ArrayLike | None, groups: ArrayLike | None
    ) -> Self:
        self._model.extend(self._table(X), self._targets(X, y, sample_weight, groups))
        return self

    def _predict(self, X: Data) -> Numbers:
        table = self._table(X)
        return self._model.predict(table)

    def _effects(self, X: Data, label: int | None, classes: Labels | None) -> Effects:
        table, names = self._table(X), self._names()
        columns, sizes, averages, labels, words = self._model.effects(table, label)
        values = sizes.reshape(len(averages), len(columns))
        named_words = {(row, names[column]): own for row, column, own in words}
        if sparse.issparse(X):
            names, data = (
                [names[at] for at in columns],
                dense(check_array(X, "csr", ensure_all_finite=False)[:, columns]),
            )
        else:
            values, data = np.zeros((len(averages), len(names))), _objects(X)
            values[:, columns] = sizes.reshape(len(averages), len(columns))
        spoken_of = None if classes is None else classes[labels]
        return Effects(values, np.array(averages), spoken_of, names, data, named_words)

    def cases(self, X: Data, n_cases: int = 5) -> Cases:
        """Find the training rows that count most in each answer."""
        table, most = self._table(X), _options.count(n_cases, "n_cases")
        found = self._model.cases(table, most)
        padded = np.array([own + [(-1, 0.0)] * (most - len(own)) for own in found])
        return Cases(padded[..., 0].astype(np.intp), padded[..., 1])

    def unusualness(self, X: Data) -> Unusualness:
        """Tell how unlike the training rows each row is, and which columns are to blame."""
        table, names = self._table(X), self._names()
        percent, blamed = self._model.unusualness(table)
        return Unusualness(np.array(percent), [[names[at] for at in own] for own in blamed])

    def suspicion(self, X: Data = None, y: ArrayLike | None = None) -> Numbers:
        """Tell how strongly the training rows contradict each row's class, from 0 to 1.

        Above one half they do. Without arguments, each training row is judged by the others, which
        at first takes as long as a fit.
        """
        check_is_fitted(self)
        if X is None:
            return np.array(self._model.suspicion(None, []), dtype=np.float64)
        classes = self._classes(X, target(X, y))
        return np.array(self._model.suspicion(self._table(X), classes), dtype=np.float64)

    @property
    def feature_importances_(self) -> Numbers:
        """The mean size of each column's effects, in the unit of the answer."""
        check_is_fitted(self)
        importances = np.zeros(self.n_features_in_)
        for column, size in self._model.importance():
            importances[column] = size
        return importances

    @property
    def validation_scores_(self) -> dict[str, Score]:
        """The scores on rows that the last fit held out. There are none below 10 rows."""
        check_is_fitted(self)
        return {
            score["kind"].lower(): Score(**score["own"], trivial=score["trivial"])
            for score in json.loads(self._model.scores())
        }


def _objects(X: Data) -> Labels:
    """Give a table's own values, with NaN for a gap, as SHAP's plots need them."""
    if not is_into_dataframe(X):
        return np.asarray(X)
    columns = [cells(series) for series in nw.from_native(X, eager_only=True).iter_columns()]
    objects = np.array([[np.nan if it is None else it for it in own] for own in columns], object)
    return objects.T


class LazyBlendClassifier(ClassifierMixin, _LazyBlend):
    """A blend of local kernel models in learned spaces, with calibrated probabilities.

    It takes numbers, categories, dates, text and gaps as they are, and needs no tuning.

    Parameters
    ----------
    max_members : int, default=5
        The most local models in one answer. Fewer are faster.
    random_state : int, RandomState or None, default=1
        Decides the validation rows and the batches of learning.
    n_jobs : int or None, default=None
        The most threads, from the next fit on. None means all cores. It changes no answer.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels, sorted.
    """

    classes_: Labels

    def fit(
        self,
        X: Data,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Learn from some rows. In validation, those of one group never predict each other."""
        return self._fit(X, y, sample_weight, groups, _labels(target(X, y)))

    def partial_fit(
        self,
        X: Data,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Add rows, which serve at once. It fits again whenever the rows have grown by half.

        The first call must list all labels in `classes`.
        """
        labels = None if classes is None else _labels(np.asarray(classes))
        if not self.__sklearn_is_fitted__():
            if labels is None:
                raise ValueError("classes must be passed on the first call to partial_fit.")
            return self._fit(X, y, sample_weight, groups, labels)
        if labels is not None and not np.array_equal(labels, self.classes_):
            raise ValueError(f"classes={labels} is not the same as before, {self.classes_}.")
        return self._extend(X, y, sample_weight, groups)

    def _classes(self, X: Data, y: ArrayLike) -> list[float]:
        return list(self._places(target(X, y).tolist()))

    def predict_proba(self, X: Data) -> Numbers:
        """Give each row's probability of each label in `classes_`."""
        return self._predict(X)

    def predict(self, X: Data) -> Labels:
        """Give each row's likeliest label."""
        likeliest = self._predict(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def predict_set(self, X: Data, confidence: float = 0.9) -> NDArray[np.bool_]:
        """Mark labels that include the true one for about this share of new rows.

        The result has a column for each label in `classes_`, and at least one mark in each row.
        """
        table = self._table(X)
        sets = self._model.label_sets(table, confidence)
        marks = np.zeros((len(sets), len(self.classes_)), dtype=np.bool_)
        for row, labels in enumerate(sets):
            marks[row, labels] = True
        return marks

    def effects(self, X: Data, label: object = None) -> Effects:
        """Divide the probability of a label among the columns.

        The default is the second of two labels, and of more each row's likeliest.
        """
        check_is_fitted(self)
        if label is None:
            return self._effects(X, 1 if len(self.classes_) == 2 else None, self.classes_)
        return self._effects(X, self._places([label])[0], self.classes_)

    def _places(self, labels: list[object]) -> list[int]:
        places = {label: place for place, label in enumerate(self.classes_.tolist())}
        if unknown := set(labels) - places.keys():
            raise ValueError(f"The label {unknown.pop()!r} is not among {self.classes_}.")
        return [places[label] for label in labels]


def _labels(classes: Labels) -> Labels:
    check_classification_targets(classes)
    return np.unique(classes)


class LazyBlendRegressor(RegressorMixin, _LazyBlend):
    """A blend of local kernel models in learned spaces, with conformal intervals.

    It takes numbers, categories, dates, text and gaps as they are, and needs no tuning. A row that
    is later than all training rows gets a forecast.

    Parameters
    ----------
    max_members : int, default=5
        The most local models in one answer. Fewer are faster.
    random_state : int, RandomState or None, default=1
        Decides the validation rows and the batches of learning.
    n_jobs : int or None, default=None
        The most threads, from the next fit on. None means all cores. It changes no answer.
    """

    def fit(
        self,
        X: Data,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Learn from some rows. In validation, those of one group never predict each other."""
        return self._fit(X, y, sample_weight, groups)

    def partial_fit(
        self,
        X: Data,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Add rows, which serve at once. It fits again whenever the rows have grown by half."""
        learn = self._extend if self.__sklearn_is_fitted__() else self._fit
        return learn(X, y, sample_weight, groups)

    def predict(self, X: Data) -> Numbers:
        """Give each row's number."""
        return self._predict(X)[:, 0]

    def predict_interval(self, X: Data, confidence: float = 0.9) -> Numbers:
        """Give two ends between which the true number lies for about this share of new rows.

        They are infinite if there were too few rows to validate.
        """
        table = self._table(X)
        return self._model.intervals(table, confidence)

    def effects(self, X: Data) -> Effects:
        """Divide each predicted number among the columns."""
        return self._effects(X, None, None)
