"""Times volley2d beside SciPy's cKDTree at its best settings, on one thread, and checks that they agree."""

import argparse
import statistics
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy  # type: ignore[import]
import volley2d
from numpy.typing import NDArray
from scipy.spatial import cKDTree  # type: ignore[import]

Array = NDArray[Any]
Contenders = dict[str, Callable[[], Array]]

LEAF_SIZES = (8, 16, 32, 64)


def race(title: str, ours: Contenders, theirs: Contenders, agree: Callable[[Array, Array], bool], rounds: int) -> None:
    """They take turns. The first round warms up, and has its answers compared."""
    everyone = {**ours, **theirs}
    answers = [run() for run in everyone.values()]
    if not all(agree(answer, answers[-1]) for answer in answers):
        sys.exit(f"{title}: the answers differ")
    del answers
    times: dict[str, list[float]] = {name: [] for name in everyone}
    for _ in range(rounds):
        for name, run in everyone.items():
            start = time.perf_counter()
            run()
            times[name].append(1e3 * (time.perf_counter() - start))
    best, setting = min((statistics.median(times[name]), name) for name in theirs)
    print(f"{title}: SciPy {best:.1f} ms ({setting})", end="")
    for name in ours:
        median = statistics.median(times[name])
        print(f"; {name} {median:.2f} ms, {best / median:.1f}x", end="")
    print(flush=True)


def tree_of(points: Array, leaf_size: int) -> Any:
    return cKDTree(points, leafsize=leaf_size, balanced_tree=False, compact_nodes=False)


def tree_pairs(points: Array, leaf_size: int) -> Any:
    return tree_of(points, leaf_size).query_pairs(1, output_type="ndarray")


def same_pairs(pairs: Array, others: Array) -> bool:
    """But for the few whose gap is within rounding of nothing."""
    keys, other_keys = (each.astype(np.int64) @ (1 << 32, 1) for each in (pairs, others))
    return len(np.setxor1d(keys, other_keys)) <= len(pairs) // 10_000


def race_pairs(count: int, neighbours: int, dtype: str, rounds: int) -> None:
    points = (np.random.default_rng(0).random((count, 2)) * (count * np.pi / neighbours) ** 0.5).astype(dtype)
    crowd = volley2d.Crowd()
    ours: Contenders = {
        "a new Index": lambda: volley2d.Index(volley2d.circles(points, 0.5)).pairs(),
        "a Crowd": lambda: crowd.update(volley2d.circles(points, 0.5)).pairs,
    }
    theirs: Contenders = {f"leafsize {size}": partial(tree_pairs, points, size) for size in LEAF_SIZES}
    race(f"pairs, {neighbours} neighbours, {dtype}", ours, theirs, same_pairs, rounds)


def morton_order(points: Array) -> Array:
    """Keys of 16 bits get NumPy's radix sort. The points lie in the unit square."""
    bits = (points * 255).astype(np.uint16)
    for shift, mask in ((4, 0x0F0F), (2, 0x3333), (1, 0x5555)):
        bits = ((bits | bits << shift) & mask).astype(np.uint16)
    return np.argsort(bits[:, 0] | bits[:, 1] << 1, kind="stable")


def tree_nearest(tree: Any, queries: Array, k: int) -> Any:
    """SciPy is faster with its queries sorted, and is spared putting its answers back in order."""
    return tree.query(queries[morton_order(queries)], k, workers=1)[0]


def same_distances(distances: Array, others: Array) -> bool:
    return np.allclose(np.sort(distances, axis=0), np.sort(others, axis=0), rtol=2**-18, atol=0)


def race_nearest(count: int, k: int, rounds: int) -> None:
    random = np.random.default_rng(k)
    points, queries = random.random((count, 2), np.float32), random.random((count // 10, 2), np.float32)
    index = volley2d.Index(volley2d.circles(points))
    ordered = points[morton_order(points)]
    theirs: Contenders = {
        f"leafsize {size}": partial(tree_nearest, tree_of(ordered, size), queries, k) for size in LEAF_SIZES
    }
    race(f"{k} nearest", {"Index": lambda: index.nearest(queries, k)[0]}, theirs, same_distances, rounds)


def time_a_small_call(dtype: str, rounds: int) -> None:
    discs = volley2d.circles((np.random.default_rng(0).random((100, 2)) * 20).astype(dtype), 0.5)
    names = {"discs": discs, "volley2d": volley2d, "probe": volley2d.Circle(10, 10, 3)}
    for call in "discs.overlap(probe)", "discs.overlap(volley2d.Circle(10, 10, 3))":
        seconds = statistics.median(timeit.repeat(call, number=10_000, repeat=rounds, globals=names))
        print(f"100 rows, {dtype}: {call} {100 * seconds:.2f} us")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", choices=volley2d.backends(), default=volley2d.backend())
    parser.add_argument("--count", type=int, default=100_000, help="of points; default: %(default)s")
    parser.add_argument("--rounds", type=int, default=9, help="default: %(default)s")
    arguments = parser.parse_args()
    if arguments.count < 1000 or arguments.rounds < 1:
        parser.error("it takes at least 1000 points and one round")
    volley2d.use_backend(arguments.backend)
    print(f"volley2d on {volley2d.backend()}, SciPy {scipy.__version__}, {arguments.count} points")
    for dtype in "float64", "float32":
        time_a_small_call(dtype, arguments.rounds)
        for neighbours in 1, 6, 30:
            race_pairs(arguments.count, neighbours, dtype, arguments.rounds)
    for k in 1, 8, 64:
        race_nearest(arguments.count, k, arguments.rounds)


if __name__ == "__main__":
    main()
