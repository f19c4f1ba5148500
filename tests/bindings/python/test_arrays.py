"""Any array serves as a column, and is read as it is at each call."""

import array
import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
import volley2d

GRID = np.indices((12, 9)).reshape(2, -1).T
PROBE = volley2d.Circle(5, 4, 1.5)
HIT = np.flatnonzero(np.hypot(*(GRID - (5, 4)).T) <= 2)


def unaligned(values):
    memory = np.zeros(values.nbytes + 1, np.uint8)[1:].view(values.dtype).reshape(values.shape)
    memory[...] = values
    return memory


def in_records(values):
    records = np.zeros(len(values), [("tag", "u2"), ("value", values.dtype, values.shape[1:])])
    records["value"] = values
    return records["value"]


def read_only(values):
    values.flags.writeable = False
    return values


LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    lambda values: np.flip(np.flip(values).copy()),
    lambda values: np.repeat(values, 3, axis=0)[::3],
    unaligned,
    in_records,
    read_only,
    np.ndarray.tolist,
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["f4", "f8", "f2", ">f4", ">f8", "longdouble", "i1", "u2", "u4", "i8", "u8"])
def test_any_dtype_and_layout_gives_the_same_rows(dtype, layout):
    points, ones = layout(GRID.astype(dtype)), layout(np.ones(len(GRID), dtype))
    assert volley2d.circles(points, 0.5).overlap(PROBE).tolist() == HIT.tolist()
    assert volley2d.circles(points, ones).overlap(volley2d.Circle(5, 4, 1)).tolist() == HIT.tolist()
    if np.dtype(dtype).kind != "f":
        discs = volley2d.circles(points, 0.5, layer=layout((np.arange(len(GRID)) % 2).astype(dtype)))
        assert discs.overlap(PROBE).tolist() == HIT[HIT % 2 == 1].tolist()


@pytest.mark.parametrize("radius", [0.5, np.float32(0.5), np.array(0.5), np.broadcast_to(0.5, len(GRID))])
def test_one_value_serves_all_rows(radius):
    assert volley2d.circles(GRID, radius).overlap(PROBE).tolist() == HIT.tolist()


def test_other_buffers_serve_and_may_be_resized_between_calls():
    radius = array.array("f", [1])
    discs = volley2d.circles((0, 0), radius)
    assert discs.overlap(volley2d.Circle(2, 0)).tolist() == []
    radius.extend([2] * 1000)
    assert discs.overlap(volley2d.Circle(2, 0)).tolist() == list(range(1, 1001))


@pytest.mark.parametrize("make", [np.float32, np.float64, np.int64, list])
def test_a_batch_follows_its_arrays_and_an_index_keeps_its_copy(make):
    points = make([[0, 0], [9, 9]])
    discs = volley2d.circles(points, 1)
    index, probe = volley2d.Index(discs), volley2d.Circle(0, 0)
    points[0][0], points[1] = 50, [0, 1]
    assert discs.overlap(probe).tolist() == [1]
    assert index.overlap(probe).tolist() == [0]
    discs.radius = [50, 0]
    assert discs.overlap(probe).tolist() == [0]
    discs.radius = 1
    index.rebuild(discs)
    assert index.overlap(probe).tolist() == [1]


def peak_kilobytes_of_a_scan(dtype):
    script = f"""
import resource, numpy, volley2d
discs = volley2d.circles(numpy.ones((10_000_000, 2), "{dtype}"))
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
discs.overlap(volley2d.Circle(5, 5))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""
    return int(subprocess.check_output([sys.executable, "-c", script]))


def test_float32_is_not_copied():
    assert peak_kilobytes_of_a_scan("f4") < 4000 < peak_kilobytes_of_a_scan("f8")


@pytest.mark.parametrize("offset", [4e6, (-4e6, 123456.789), 1e8])
def test_an_offset_leaves_the_pairs_as_they_are(random, offset):
    points = random.random((100_000, 2)) * 250
    pairs = volley2d.circles(points, 0.5).pairs()
    assert len(pairs) > 200_000
    assert np.array_equal(volley2d.circles(points + offset, 0.5).pairs(), pairs)


def test_far_outliers_cost_the_rest_no_precision():
    points = np.vstack([[-1e9, 1e9], GRID * 2.0**-10 + 4e6, [1e9, 0]])
    assert len(volley2d.circles(points, 2.0**-11).pairs()) == 11 * 9 + 12 * 8


def test_float32_meets_float64_in_either_order():
    coarse = volley2d.circles(np.float32([[4e6, 4e6]]), 0.01)
    fine = volley2d.circles(4e6 + np.array([[0.015, 0], [0.03, 0]]), 0.01)
    assert coarse.pairs(fine).tolist() == fine.pairs(coarse).tolist() == [[0, 0]]


@pytest.mark.parametrize("empty", [[], np.zeros((0, 2)), np.zeros((0, 2), np.float32)])
def test_no_rows_give_empty_answers(empty):
    none, some = volley2d.circles(empty, 1), volley2d.circles(GRID, 1)
    assert len(none) == len(none.overlap(PROBE)) == len(none.overlap_rowwise(none)) == 0
    index = volley2d.Index(none)
    for pairs in none.pairs(), none.pairs(some), some.pairs(none), index.pairs(some), index.overlap_many(some):
        assert pairs.shape == (0, 2)
    assert none.cast(PROBE).row == index.nearest((0, 0))[1] == volley2d.NO_ROW
    assert some.manifolds(empty).point.shape == (0, 2, 2)
    assert volley2d.Index(some).move(none).move.shape == (0, 2)
    assert none.bounds().shape == (0, 4) and len(index.order()) == 0
    assert volley2d.Crowd(neighbors=True).update(none).pairs.shape == (0, 2)
    assert volley2d.Tracker().update(none).began.shape == (0, 2)


@pytest.mark.parametrize("count", [1, 1023, 1024, 1025, 300_000])
def test_outputs_grow(count):
    stack = volley2d.circles(np.zeros((count, 2), np.float32), 1)
    everything = volley2d.Circle(0, 0)
    assert np.array_equal(stack.overlap(everything), np.arange(count))
    assert np.array_equal(np.sort(volley2d.Index(stack).overlap(everything)), np.arange(count))
    assert np.array_equal(stack.pairs(volley2d.circles([(0, 0)]))[:, 0], np.arange(count))


def test_batches_and_shapes_can_be_copied_and_pickled():
    for duplicate in copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value)):
        assert duplicate(volley2d.circles(GRID, 0.5)).overlap(duplicate(PROBE)).tolist() == HIT.tolist()
