"""Runs LightGBM and CatBoost for `./dev accuracy` and `./dev bench`.

Each line of input asks for "answers" or "costs", names a file of rows, and then gives each column's
number of labels (0 for a number), with the class last. A row starts with 1 if it is held out. Each
peer writes one line. Its answers are the seconds to fit and predict, and then the distributions of
the held-out rows. Its costs are the CPU seconds of each step.
"""

import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice

import catboost
import lightgbm
import numpy as np
import pandas as pd
from numpy.typing import NDArray

type Numbers = NDArray[np.float64]
# A peer pauses after its fit, after its predictions, and after any effects.
type Peer = Callable[[Numbers, Numbers, Numbers, list[int]], Iterator[Numbers]]


def light_gbm(
    train: Numbers, classes: Numbers, test: Numbers, labels: list[int]
) -> Iterator[Numbers]:
    kind = lightgbm.LGBMClassifier if labels[-1] else lightgbm.LGBMRegressor
    nominal = [column for column, count in enumerate(labels[:-1]) if count]
    model = kind(verbose=-1).fit(train, classes, categorical_feature=nominal)
    yield classes
    yield np.asarray(model.predict_proba(test) if labels[-1] else model.predict(test))
    yield np.asarray(model.predict(test, pred_contrib=True))


def cat_boost(
    train: Numbers, classes: Numbers, test: Numbers, labels: list[int]
) -> Iterator[Numbers]:
    nominal = [column for column, count in enumerate(labels[:-1]) if count]

    def frame(rows: Numbers) -> pd.DataFrame:
        table = pd.DataFrame(rows).fillna(dict.fromkeys(nominal, -1))
        return table.astype(dict.fromkeys(nominal, int))

    # With its defaults it takes minutes on wide tables and on many classes.
    quicker: dict[str, float] = {}
    if labels[-1] > 2 and len(train) > 4000:
        quicker = {"iterations": 300, "max_ctr_complexity": 1}
    elif len(labels) > 100 or labels[-1] > 8:
        quicker = {"border_count": 32, "rsm": 0.2}
    kind = catboost.CatBoostClassifier if labels[-1] else catboost.CatBoostRegressor
    model = kind(verbose=False, allow_writing_files=False, cat_features=nominal, **quicker)
    model.fit(frame(train), classes)
    yield classes
    yield np.asarray((model.predict_proba if labels[-1] else model.predict)(frame(test)))


def answers(steps: Iterator[Numbers], labels: int) -> list[float]:
    start = time.perf_counter()
    classes, found = islice(steps, 2)
    seconds = time.perf_counter() - start
    if labels:
        # The peers leave out labels that training lacks.
        seen, found = found, np.zeros((len(found), labels))
        found[:, np.unique(classes).astype(int)] = seen
    return [seconds, *found.ravel()]


def costs(steps: Iterator[Numbers]) -> list[float]:
    return list(np.diff([time.process_time(), *(time.process_time() for _ in steps)]))


def main() -> None:
    peers: list[Peer] = [light_gbm, cat_boost]
    for line in sys.stdin:
        wanted, path, *counts = line.rstrip("\n").split("\t")
        rows, labels = np.loadtxt(path, ndmin=2), list(map(int, counts))
        train, test = rows[rows[:, 0] == 0], rows[rows[:, 0] == 1]
        for peer in peers:
            steps = peer(train[:, 1:-1], train[:, -1], test[:, 1:-1], labels)
            print(*(costs(steps) if wanted == "costs" else answers(steps, labels[-1])), flush=True)


if __name__ == "__main__":
    main()
