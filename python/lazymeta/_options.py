"""Converts scikit-learn's usual parameters for the core."""

from numbers import Integral
from os import process_cpu_count

import numpy as np
from sklearn.utils import check_random_state

type Seed = int | np.random.RandomState | None


def count(value: object, name: str) -> int:
    """Check a parameter that counts something."""
    if not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be a whole number of 1 or more, not {value!r}.")
    return int(value)


def seed(random_state: Seed) -> int:
    """Give a whole number as it is, so that it means what WEKA's -S does."""
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


def threads(n_jobs: int | None) -> int:
    """Give the most threads, where 0 means all cores."""
    if n_jobs is None:
        return 0
    if isinstance(n_jobs, Integral) and n_jobs < 0:
        return max(1, (process_cpu_count() or 1) + 1 + n_jobs)
    return count(n_jobs, "n_jobs")
