"""Python and WEKA give the same answers. `./dev pythonTest` tells how to start WEKA."""

import io
import json
import os
import subprocess

import lazymeta as lm
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from tables import orders, verdicts

TOWNS = [f"town{number}" for number in range(40)]


def with_towns(rows, seed):
    """So many labels get an encoding."""
    frame, cost = orders(rows, seed)
    town = np.random.default_rng(seed + 9).integers(len(TOWNS), size=rows)
    return frame.assign(town=np.array(TOWNS)[town]), cost + town % 3


X, y = with_towns(400, 1)
NEW, TRUTH = with_towns(30, 2)
HEADER = f"""@relation orders
@attribute weight numeric
@attribute noise numeric
@attribute region {{east,north,south,west}}
@attribute shop {{1,2,3,4,5}}
@attribute express {{False,True}}
@attribute day date yyyy-MM-dd
@attribute note string
@attribute town {{{",".join(TOWNS)}}}
"""


def weka(*arguments):
    command = [*json.loads(os.environ["LAZYMETA_JAVA"]), "weka.Run", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def arff(path, rows, classes):
    kind = "numeric" if classes.dtype == float else "{cheap,dear}"
    table = rows.assign(note="'" + rows.note + "'", target=classes)
    data = table.to_csv(header=False, index=False, na_rep="?")
    path.write_text(f"{HEADER}@attribute target {kind}\n@data\n{data}")
    return path


@pytest.mark.parametrize("as_class", [lambda cost: cost, verdicts], ids=["numeric", "nominal"])
def test_lazy_blend_predicts_the_same(tmp_path, as_class):
    known = arff(tmp_path / "known.arff", X, as_class(y))
    new = arff(tmp_path / "new.arff", NEW, as_class(TRUTH))
    output = "weka.classifiers.evaluation.output.prediction.CSV -decimals 12"
    text = weka("LazyBlend", "-t", known, "-T", new, "-S", 7, "-classifications", output)
    found = pd.read_csv(io.StringIO(text[text.index("inst#") :]))
    if as_class is verdicts:
        model = lm.LazyBlendClassifier(random_state=7).fit(X, verdicts(y))
        assert_allclose(model.predict_proba(NEW).max(axis=1), found.prediction, atol=1e-9)
        assert list(model.predict(NEW)) == [label[2:] for label in found.predicted]
    else:
        model = lm.LazyBlendRegressor(random_state=7).fit(X, y)
        assert_allclose(model.predict(NEW), found.predicted, atol=1e-9)


@pytest.mark.parametrize(
    ("option", "extent"), [("-R 0.7", {"radius": 0.7}), ("-K 9", {"n_neighbors": 9})]
)
def test_local_sets_are_the_same(tmp_path, option, extent):
    known, new = tmp_path / "known.csv", tmp_path / "new.csv"
    X.assign(verdict=verdicts(y)).to_csv(known, index=False)
    NEW.to_csv(new, index=False)
    scheme = f"LazyMeta {option}"
    text = weka("LazyExplain", "-t", known, "-T", new, "-nominal", "shop", "-W", scheme, "-json")
    expected = {each["row"] - 1: each["copies"] for each in json.loads(text)["neighbours"]}
    local = lm.LazyMetaClassifier(**extent).fit(X, verdicts(y)).local_sets(NEW[:1])[0]
    assert len(expected) >= 9
    assert dict(zip(*np.unique(local, return_counts=True), strict=True)) == expected
