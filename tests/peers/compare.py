"""Times exact nearest-neighbour search on one thread: the core beside release 0.2.0 and its peers.

Usage: compare.py SCRATCH_FOLDER [NAME...]. A name chooses a data set, such as uniform-64.
"""

import io
import json
import shutil
import statistics
import subprocess
import sys
import tarfile
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import faiss
import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_sample_images
from sklearn.feature_extraction.image import extract_patches_2d
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

HERE = Path(__file__).resolve().parent
RELEASE = "4a4b452"
ROWS, QUERIES, FEW_QUERIES, SINGLE_QUERIES = 50_000, 1_024, 10, 20
COLUMNS = ["k = 10, us", "k = 128, us", "one by one, us", "build + 10, ms", "build + 1,024, ms"]

type Matrix = NDArray[np.float64]
type Search = Callable[[Matrix, int], NDArray[np.int64]]


@dataclass
class Figures:
    """The 10 nearest rows of each query, and seconds: for one query, or with the build for all."""

    found: NDArray[np.int64]
    batch: float
    many: float
    single: float
    build_and_few: float
    build_and_batch: float

    def cells(self) -> list[float]:
        """In the order and units of COLUMNS."""
        each = [1e6 * time for time in (self.batch, self.many, self.single)]
        return [*each, 1e3 * self.build_and_few, 1e3 * self.build_and_batch]


def uniform(width: int) -> Matrix:
    return np.random.default_rng(width).random((ROWS + QUERIES, width))


def photos(side: int, colour: bool) -> Matrix:
    """Square patches of scikit-learn's two photographs: real data whose columns correlate."""
    patches = []
    for image in load_sample_images().images:
        pixels = image if colour else image[:, :, 1]
        count = (ROWS + QUERIES) // 2
        patches.append(extract_patches_2d(pixels, (side, side), max_patches=count, random_state=1))
    rows = np.concatenate(patches).reshape(ROWS + QUERIES, -1).astype(np.float64)
    return np.random.default_rng(side).permutation(rows)


DATA: dict[str, Callable[[], Matrix]] = {
    **{f"uniform-{width}": partial(uniform, width) for width in (4, 16, 64, 256, 768)},
    "photos-64": partial(photos, 8, False),
    "photos-256": partial(photos, 16, False),
    "photos-768": partial(photos, 16, True),
}


def seconds(work: Callable[[], object]) -> float:
    """The median of three runs. Slow work runs once."""
    first = timeit.timeit(work, number=1)
    return first if first > 0.7 else statistics.median(timeit.repeat(work, number=1, repeat=3))


def scikit(algorithm: str, rows: Matrix) -> Search:
    index = NearestNeighbors(algorithm=algorithm).fit(rows)
    return lambda queries, k: index.kneighbors(queries, k)[1]


def faiss_flat(rows: Matrix) -> Search:
    index = faiss.IndexFlatL2(rows.shape[1])
    index.add(rows.astype(np.float32))
    return lambda queries, k: index.search(queries.astype(np.float32), k)[1]


def in_python(build: Callable[[Matrix], Search], rows: Matrix, queries: Matrix) -> Figures:
    search, few = build(rows), queries[:SINGLE_QUERIES]
    return Figures(
        found=search(queries, 10),
        batch=seconds(lambda: search(queries, 10)) / QUERIES,
        many=seconds(lambda: search(queries, 128)) / QUERIES,
        single=seconds(lambda: [search(query[None], 10) for query in few]) / len(few),
        build_and_few=seconds(lambda: build(rows)(queries[:FEW_QUERIES], 10)),
        build_and_batch=seconds(lambda: build(rows)(queries, 10)),
    )


def in_rust(program: Path, library: str, folder: Path, width: int) -> Figures:
    figures = json.loads(subprocess.check_output([program, library, folder, str(width)]))
    return Figures(**figures | {"found": np.array(figures["found"])})


def compiled(crate: Path, program: Path) -> Path:
    """Both versions share one target folder, so that their dependencies compile once."""
    target = program.parent / "target"
    command = ["cargo", "build", "--release", "--quiet", "--target-dir", str(target)]
    subprocess.run(command, cwd=crate, check=True)
    return Path(shutil.copy(target / "release" / "nearest", program))


def release(folder: Path) -> Path:
    """The same benchmark, built against the release's source from the history."""
    source = folder / RELEASE
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=HERE.parent.parent)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(source, filter="data")
    shutil.copytree(HERE, source / "tests/peers", dirs_exist_ok=True)
    return compiled(source / "tests/peers", folder / "released")


def compare(name: str, folder: Path, ours: Path, released: Path) -> None:
    rows, queries = np.split(DATA[name](), [ROWS])
    width = rows.shape[1]
    rows.tofile(folder / "rows.f64")
    queries.tofile(folder / "queries.f64")
    results = {
        "LazyMeta": in_rust(ours, "lazymeta", folder, width),
        "release 0.2.0": in_rust(released, "lazymeta", folder, width),
        "scikit-learn brute": in_python(partial(scikit, "brute"), rows, queries),
        "faiss flat (f32)": in_python(faiss_flat, rows, queries),
    }
    if width == 4:
        results["scikit-learn kd-tree"] = in_python(partial(scikit, "kd_tree"), rows, queries)
        results["kiddo"] = in_rust(ours, "kiddo", folder, width)

    def distances(library: str) -> Matrix:
        """Libraries order ties as they like, so rows cannot be compared."""
        gaps = rows[results[library].found] - queries[:, None]
        return np.asarray(np.linalg.norm(gaps, axis=2))

    own = results["LazyMeta"]
    if not np.array_equal(own.found, results["release 0.2.0"].found):
        sys.exit(f"The neighbours in {name} differ from those of release 0.2.0.")
    if not np.allclose(distances("LazyMeta"), distances("scikit-learn brute"), rtol=1e-9):
        sys.exit(f"The neighbours in {name} differ from scikit-learn's.")
    for library, its in results.items():
        cells = zip(its.cells(), own.cells(), strict=True)
        line = "".join(f"{time:>10.1f}{time / base:>7.1f}x" for time, base in cells)
        print(f"{name:<13}{library:<21}{line}", flush=True)


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    ours, released = compiled(HERE, folder / "ours"), release(folder)
    print(f"\nThe nearest of {ROWS:,} rows on one thread, as a time and a multiple of ours")
    print(" " * 34 + "".join(f"{column:>18}" for column in COLUMNS))
    with threadpool_limits(1):
        for name in sys.argv[2:] or DATA:
            compare(name, folder, ours, released)


if __name__ == "__main__":
    main()
