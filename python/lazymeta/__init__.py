"""Lazy learning for scikit-learn, on the Rust core of the WEKA package LazyMeta."""

from importlib.metadata import version

from lazymeta._blend import LazyBlendClassifier, LazyBlendRegressor
from lazymeta._meta import LazyMetaClassifier, LazyMetaRegressor
from lazymeta._neighbors import NearestNeighbors
from lazymeta._results import Cases, Effects, Score, Unusualness

__version__ = version("lazymeta")
__all__ = [
    "Cases",
    "Effects",
    "LazyBlendClassifier",
    "LazyBlendRegressor",
    "LazyMetaClassifier",
    "LazyMetaRegressor",
    "NearestNeighbors",
    "Score",
    "Unusualness",
]
