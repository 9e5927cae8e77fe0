"""What LazyBlend tells beside its answers."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from lazymeta._tables import Indices, Labels, Numbers


@dataclass(frozen=True)
class Effects:
    """Shapley values. A row's base value and effects add up to its answer.

    Attributes
    ----------
    values : ndarray of shape (n_samples, n_features)
        What each column adds to the predicted number, or to the label's probability.
    base_values : ndarray of shape (n_samples,)
        The model's average answer.
    labels : ndarray of shape (n_samples,), or None
        The label whose probability is explained. None for a regressor.
    feature_names : list of str
        The columns. Of sparse data, only those that have effects are listed.
    data : ndarray of shape (n_samples, n_features)
        The rows' own values.
    words : dict
        For the row number and the column name of a text that is a leading reason, its telling
        words.
    """

    values: Numbers
    base_values: Numbers
    labels: Labels | None
    feature_names: list[str]
    data: Labels
    words: dict[tuple[int, str], list[str]]

    def to_shap(self) -> Any:
        """Convert to a ``shap.Explanation``, for SHAP's plots. It needs the package shap."""
        import shap

        return shap.Explanation(
            self.values, self.base_values, self.data, feature_names=self.feature_names
        )


class Cases(NamedTuple):
    """The training rows that count most in each answer, the weightiest first.

    Attributes
    ----------
    indices : ndarray of shape (n_samples, n_cases)
        Their positions in the training data, or -1 where an answer rests on fewer rows.
    weights : ndarray of shape (n_samples, n_cases)
        Their weights in the answer.
    """

    indices: Indices
    weights: Numbers


class Unusualness(NamedTuple):
    """Whether rows are like those of training.

    Attributes
    ----------
    percent : ndarray of shape (n_samples,)
        The percentage of training rows that are less unusual. From 99 on, distrust the answer.
    columns : list of list of str
        For each row, the columns to blame. An ordinary row has none.
    """

    percent: Numbers
    columns: list[list[str]]


class Score(NamedTuple):
    """One score of the model's own validation.

    Attributes
    ----------
    value, low, high : float
        The score, and the ends of its 95 % range.
    trivial : float or None
        The score of the answer that knows nothing of a row, where that has one.
    """

    value: float
    low: float
    high: float
    trivial: float | None
