"""Times batch 10-nearest search on one thread: the kernel beside scikit-learn, faiss and kiddo.

Usage: compare.py SCRATCH_FOLDER. The data goes there, for nearest.rs to read.
"""

import json
import os
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import faiss
import numpy as np
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

ROWS, QUERIES, K = 100_000, 2_000, 10
Search = Callable[[], NDArray[np.int64]]


def python_peers(rows: NDArray[np.float64], queries: NDArray[np.float64]) -> dict[str, Search]:
    def scikit(algorithm: str) -> Search:
        index = NearestNeighbors(n_neighbors=K, algorithm=algorithm).fit(rows)
        return lambda: index.kneighbors(queries)[1]

    flat = faiss.IndexFlatL2(rows.shape[1])
    flat.add(rows.astype(np.float32))
    narrow = queries.astype(np.float32)
    return {
        "scikit-learn brute": scikit("brute"),
        "scikit-learn kd-tree": scikit("kd_tree"),
        "faiss flat (f32)": lambda: flat.search(narrow, K)[1],
    }


def measure(search: Search) -> tuple[float, NDArray[np.int64]]:
    """The median seconds of a batch, and its answers. A very slow peer runs once."""
    start = timeit.default_timer()
    found = search()
    first = timeit.default_timer() - start
    times = [first] if first > 3 else timeit.repeat(search, number=1, repeat=5)
    return statistics.median(times), found


def rust_results(folder: Path, width: int) -> dict[str, tuple[float, NDArray[np.int64]]]:
    manifest = Path(__file__).with_name("Cargo.toml")
    environment = {"PEERS_FOLDER": str(folder), "PEERS_WIDTH": str(width)}
    cargo = subprocess.run(
        ["cargo", "bench", "--quiet", "--locked", "--manifest-path", manifest],
        env=os.environ | environment | {"CRITERION_HOME": str(folder / "criterion")},
        capture_output=True,
        text=True,
        check=False,
    )
    if cargo.returncode != 0:
        sys.exit(cargo.stderr)
    results = {}
    for name in ["lazymeta", "kiddo"] if width == 4 else ["lazymeta"]:
        estimates = json.loads((folder / "criterion" / name / "new/estimates.json").read_text())
        found = np.loadtxt(folder / f"{name}.txt", dtype=np.int64)
        results[name] = (estimates["median"]["point_estimate"] / 1e9, found)
    return results


def compare(folder: Path, width: int) -> None:
    random = np.random.default_rng(width)
    rows, queries = random.random((ROWS, width)), random.random((QUERIES, width))
    rows.tofile(folder / "rows.f64")
    queries.tofile(folder / "queries.f64")
    results = rust_results(folder, width)
    results |= {name: measure(search) for name, search in python_peers(rows, queries).items()}
    ours, exact = results["lazymeta"]
    if not np.array_equal(exact, results["scikit-learn kd-tree"][1]):
        sys.exit("The kernel's neighbours differ from those of scikit-learn's kd-tree.")
    for name, (seconds, found) in results.items():
        same = np.mean(np.all(found == exact, axis=1))
        print(
            f"{width:>10}  {name:<22}{seconds / QUERIES * 1e6:>10.2f}"
            f"{seconds / ours:>8.2f}x{same:>12.1%}",
            flush=True,
        )


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    print(f"\nBatch {K}-nearest, {ROWS:,} rows, one thread")
    print(f"{'Attributes':>10}  {'':<22}{'us a query':>10}{'ratio':>9}{'same rows':>12}")
    with threadpool_limits(1):
        for width in (4, 16, 64):
            compare(folder, width)


if __name__ == "__main__":
    main()
