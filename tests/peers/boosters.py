"""Runs LightGBM and CatBoost for `./dev accuracy`.

Each line of input names a file of rows, then gives each column's number of labels (0 for a number),
with the class last. A row starts with 1 if it is held out. For each peer, one line of output has
the seconds to fit and predict, and then the distributions of the held-out rows.
"""

import sys
import time
from collections.abc import Callable

import catboost
import lightgbm
import numpy as np
import pandas as pd
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Peer = Callable[[Numbers, Numbers, Numbers, list[int]], Numbers]


def light_gbm(train: Numbers, classes: Numbers, test: Numbers, labels: list[int]) -> Numbers:
    kind = lightgbm.LGBMClassifier if labels[-1] else lightgbm.LGBMRegressor
    nominal = [column for column, count in enumerate(labels[:-1]) if count]
    model = kind(verbose=-1).fit(train, classes, categorical_feature=nominal)
    return np.asarray(model.predict_proba(test) if labels[-1] else model.predict(test))


def cat_boost(train: Numbers, classes: Numbers, test: Numbers, labels: list[int]) -> Numbers:
    nominal = [column for column, count in enumerate(labels[:-1]) if count]

    def frame(rows: Numbers) -> pd.DataFrame:
        table = pd.DataFrame(rows).fillna(dict.fromkeys(nominal, -1))
        return table.astype(dict.fromkeys(nominal, int))

    # With its defaults it takes minutes on wide tables and on many classes.
    quicker = {"border_count": 32, "rsm": 0.2} if len(labels) > 100 or labels[-1] > 8 else {}
    kind = catboost.CatBoostClassifier if labels[-1] else catboost.CatBoostRegressor
    model = kind(verbose=False, allow_writing_files=False, cat_features=nominal, **quicker)
    model.fit(frame(train), classes)
    return np.asarray((model.predict_proba if labels[-1] else model.predict)(frame(test)))


def answer(peer: Peer, rows: Numbers, labels: list[int]) -> str:
    held_out = rows[:, 0] == 1
    train, classes, test = rows[~held_out, 1:-1], rows[~held_out, -1], rows[held_out, 1:-1]
    start = time.perf_counter()
    found = peer(train, classes, test, labels)
    seconds = time.perf_counter() - start
    if labels[-1]:
        # The peers leave out labels that training lacks.
        seen, found = found, np.zeros((len(test), labels[-1]))
        found[:, np.unique(classes).astype(int)] = seen
    return " ".join(map(str, [seconds, *found.ravel()]))


def main() -> None:
    for line in sys.stdin:
        path, *labels = line.rstrip("\n").split("\t")
        rows = np.loadtxt(path, ndmin=2)
        for peer in (light_gbm, cat_boost):
            print(answer(peer, rows, list(map(int, labels))), flush=True)


if __name__ == "__main__":
    main()
