"""The core's exact search, with scikit-learn's interface."""

from typing import Literal, Self, overload

import numpy as np
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from lazymeta import _options
from lazymeta._core import Search
from lazymeta._tables import Data, Indices, Numbers, TableEstimator


class NearestNeighbors(TableEstimator):
    """Exact nearest neighbours, by distances that are not scaled.

    Two different categories are 1 apart, dates count in milliseconds, and text is left out. So is
    a column that the query lacks. A gap in a training row is as far away as it could be.

    Parameters
    ----------
    n_neighbors : int, default=5
        The number of neighbours. Of rows that tie, the earliest are taken.
    metric : {"euclidean", "manhattan"}, default="euclidean"
        The distance.
    n_jobs : int or None, default=None
        The most threads, from the next fit on. None means all cores.

    Attributes
    ----------
    n_samples_fit_ : int
        The number of training rows.
    """

    def __init__(
        self,
        *,
        n_neighbors: int = 5,
        metric: Literal["euclidean", "manhattan"] = "euclidean",
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.n_jobs = n_jobs

    def fit(self, X: Data, y: object = None) -> Self:
        """Take a copy of some rows. `y` is not used."""
        _options.count(self.n_neighbors, "n_neighbors")
        if self.metric not in ("euclidean", "manhattan"):
            raise ValueError(f"metric must be 'euclidean' or 'manhattan', not {self.metric!r}.")
        options = (self.metric == "manhattan", False, _options.threads(self.n_jobs))
        with self._all_or_nothing():
            self._search = Search.fit(self._training_table(X), options)
            self.n_samples_fit_ = np.shape(X)[0]
        return self

    @overload
    def kneighbors(
        self, X: Data = ..., n_neighbors: int | None = ..., return_distance: Literal[True] = ...
    ) -> tuple[Numbers, Indices]: ...

    @overload
    def kneighbors(
        self, X: Data = ..., n_neighbors: int | None = ..., *, return_distance: Literal[False]
    ) -> Indices: ...

    def kneighbors(
        self, X: Data = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> tuple[Numbers, Indices] | Indices:
        """Give the distances and the positions of each row's neighbours, the nearest first.

        Without `X`, each training row is asked about, and is not its own neighbour.
        """
        check_is_fitted(self)
        k = _options.count(self.n_neighbors if n_neighbors is None else n_neighbors, "n_neighbors")
        distances, indices = self._search.nearest(None if X is None else self._table(X), k)
        return (distances, indices) if return_distance else indices

    def kneighbors_graph(
        self,
        X: Data = None,
        n_neighbors: int | None = None,
        mode: Literal["connectivity", "distance"] = "connectivity",
    ) -> sparse.csr_matrix:
        """Give the same as a sparse matrix of rows by training rows, of ones or of distances."""
        if mode not in ("connectivity", "distance"):
            raise ValueError(f"mode must be 'connectivity' or 'distance', not {mode!r}.")
        distances, indices = self.kneighbors(X, n_neighbors)
        entries = distances.ravel() if mode == "distance" else np.ones(indices.size)
        starts = np.arange(0, indices.size + 1, indices.shape[1])
        shape = (len(indices), self.n_samples_fit_)
        return sparse.csr_matrix((entries, indices.ravel(), starts), shape=shape)
