"""Times the Python estimators beside their peers on all cores, and as their input grows tenfold.

Usage: estimators.py [FOLDER]. The folder has pairs of files, x.train.arff.gz and x.test.arff.gz.
"""

import gzip
import io
import multiprocessing
import re
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import catboost
import lazymeta
import lightgbm
import numpy as np
import pandas as pd
from sklearn import neighbors


def seconds(work: Callable[[], object]) -> float:
    """Give the least time of a few runs. Slow work runs once."""
    times: list[float] = []
    while sum(times) < 0.5:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def read_arff(path: Path) -> pd.DataFrame:
    header, rows = re.split(r"(?im)^@data\n", gzip.decompress(path.read_bytes()).decode())
    declared = re.findall(r"(?im)^@attribute +('.*?'|\S+) +(\{|\w+)", header)
    types = {"{": "category", "string": "str", "date": "datetime64[ms]", "numeric": "float"}
    frame = pd.read_csv(
        io.StringIO(rows),
        names=[name for name, _ in declared],
        dtype=str,
        quotechar="'",
        escapechar="\\",
        na_values="?",
        keep_default_na=False,
    )
    return frame.astype({name: types[kind] for name, kind in declared})


def for_boosters(frame: pd.DataFrame) -> pd.DataFrame:
    """They get dates as numbers, no text, and a label for a gap."""
    frame = frame.select_dtypes(exclude="str").rename(columns=lambda it: re.sub(r"\W", "_", it))
    dates = {name: frame[name].astype("int64") for name in frame.select_dtypes("datetime")}
    labels = frame.select_dtypes("category")
    filled = {name: labels[name].cat.add_categories("?").fillna("?") for name in labels}
    return frame.assign(**dates, **filled)


def answer(model: Any, X: Any, y: Any, new: Any) -> None:
    model.fit(X, y).predict(new)


def on_pairs(folder: Path) -> None:
    print("\nSeconds to fit and predict from a DataFrame, and what reading the frames adds")
    print(f"{'':16}{'LazyBlend':>10}{'LightGBM':>10}{'CatBoost':>10}{'frames, %':>10}")
    lines = []
    for path in sorted(folder.glob("*.train.arff.gz")):
        X, new = read_arff(path), read_arff(Path(str(path).replace(".train", ".test")))
        y, _ = X.pop(X.columns[-1]), new.pop(new.columns[-1])
        kind = "Classifier" if y.dtype == "category" else "Regressor"
        plain = for_boosters(X), y, for_boosters(new)
        quiet = {"verbose": False, "allow_writing_files": False}
        nominal = list(plain[0].select_dtypes("category"))
        times = [
            seconds(partial(answer, getattr(lazymeta, f"LazyBlend{kind}")(), X, y, new)),
            seconds(partial(answer, getattr(lightgbm, f"LGBM{kind}")(verbose=-1), *plain)),
            seconds(
                partial(
                    answer,
                    getattr(catboost, f"CatBoost{kind}")(cat_features=nominal, **quiet),
                    *plain,
                )
            ),
        ]
        # A search's fit converts a frame as LazyBlend does, and then only copies the rows.
        reading = sum(seconds(partial(lazymeta.NearestNeighbors().fit, it)) for it in (X, new))
        lines.append([*times, 100 * reading / (times[0] - reading)])
        print(f"{path.name.split('.')[0]:16}" + "".join(f"{it:10.2f}" for it in lines[-1]))
    print("Geometric mean  " + "".join(f"{it:10.2f}" for it in np.exp(np.log(lines).mean(axis=0))))


def searching() -> None:
    print("\nSeconds to fit 50,000 rows and answer 1,024 queries")
    print(f"{'columns':>8}{'ours':>10}{'sklearn':>10}{'LazyBlend':>12}{'KNeighborsClassifier':>22}")
    for width in (4, 16, 64, 256):
        X, new = np.split(np.random.default_rng(1).random((51_024, width)), [50_000])
        y = X[:, 0] + X[:, 1] > 1
        own, peer = (
            seconds(
                partial(lambda search, *its: search.fit(its[0]).kneighbors(its[1]), search, X, new)
            )
            for search in (lazymeta.NearestNeighbors(), neighbors.NearestNeighbors(n_jobs=-1))
        )
        blend, votes = (
            seconds(partial(answer, model, X, y, new))
            for model in (lazymeta.LazyBlendClassifier(), neighbors.KNeighborsClassifier(n_jobs=-1))
        )
        print(f"{width:8}{own:10.3f}{peer:10.3f}{blend:12.2f}{votes:22.3f}")


def cost(
    rows: int = 10_000, words: int = 0, labels: int = 10, classes: int = 3
) -> tuple[float, float]:
    """Give the seconds and the megabytes to fit, and to predict and explain 2,000 rows."""
    random = np.random.default_rng(1)
    X = pd.DataFrame(random.random((rows, 10))).add_prefix("x")
    X["label"] = pd.Categorical(random.integers(labels, size=rows))
    y = ((X.x0 + X.x1) / 2 * classes).astype(int)
    if words:
        X["text"] = [
            " ".join(f"w{it}" for it in random.zipf(1.2, words) % 50_000 + own) for own in y
        ]
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    lazymeta.LazyBlendClassifier().fit(X, y).effects(X[:2000])
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return time.perf_counter() - start, grown / 1000


def growth() -> None:
    print("\nLazyBlend's seconds and peak megabytes, before and after one size grows tenfold")
    for name, size, others in [
        ("rows", 100_000, {}),
        ("words", 50, {}),
        ("labels", 10_000, {"rows": 200_000}),
        ("classes", 100, {}),
    ]:
        with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as fresh:
            costs = [fresh.apply(cost, kwds={name: it, **others}) for it in (size, 10 * size)]
        print(f"{size:>8,} {name:8}" + "".join(f"{s:8.2f}{mb:8.0f}" for s, mb in costs))


if __name__ == "__main__":
    growth()
    searching()
    for argument in sys.argv[1:]:
        on_pairs(Path(argument))
