"""Nothing is read after it is freed, nothing leaks, and threads cannot harm each other."""

import contextlib
import gc
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import volley2d
from volley2d import Atlas, Circle, Crowd, Index, Tracker, circles, instances

PROBE = Circle(0, 0, 1)


def test_an_index_and_a_tracker_keep_their_atlas_and_results_outlive_them():
    def squares():
        atlas = Atlas()
        return instances(atlas, [atlas.add(volley2d.AABB(0, 0, 1, 1))] * 2)

    index, tracker = Index(squares()), Tracker()
    step, tracked = tracker.update(squares()), tracker.index
    tracker.update(squares())
    del tracker
    gc.collect()
    others = [Atlas() for _ in range(100)]
    assert sorted(index.overlap(PROBE)) == sorted(tracked.overlap(PROBE)) == [0, 1]
    del tracked, others
    assert step.pairs.tolist() == [[0, 1]] and step.manifolds.distance[0].tolist() == [-2, -2]


def test_a_long_list_of_pairs_belongs_to_its_array():
    pairs, other = (Index(circles(np.zeros((100, 2)))).pairs() for _ in range(2))
    other[:] = 0
    assert sorted(pairs.tolist()) == np.transpose(np.triu_indices(100, 1)).tolist()
    buffer = other
    while isinstance(buffer, np.ndarray | memoryview):
        buffer = buffer.base if isinstance(buffer, np.ndarray) else buffer.obj
    kind = type(buffer)
    lists = sys.getrefcount(kind)
    del other, buffer
    assert sys.getrefcount(kind) == lists - 1
    with pytest.raises(TypeError):
        kind()


def test_a_removed_geometry_hits_nothing_in_an_old_index():
    atlas = Atlas()
    geometry = atlas.add_solid([[(0, 0), (2, 0), (0, 2)]])
    index = Index(instances(atlas, geometry))
    atlas.remove(geometry)
    assert len(index.overlap(PROBE)) == 0


def test_a_tracker_can_be_asked_before_its_first_update():
    assert len(Tracker().index.overlap(PROBE)) == len(Tracker().index.order()) == 0


def test_an_array_that_was_reshaped_or_resized_is_read_as_it_is_now():
    points = np.zeros((4, 2), np.float32)
    discs = circles(points)
    points.resize((100_000, 2), refcheck=False)
    assert len(discs.overlap(PROBE)) == 100_000
    points.resize(200_000, refcheck=False)
    with pytest.raises(ValueError, match="points"):
        discs.overlap(PROBE)


def test_calls_keep_no_reference_whether_or_not_they_fail():
    atlas, points = Atlas(), np.zeros((3, 2), np.float32)
    batch = instances(atlas, atlas.add(PROBE), points)
    watched = atlas._owner, points, batch, None
    for turn in range(200):
        if turn == 100:
            gc.collect()
            before = list(map(sys.getrefcount, watched))
        Index(batch).cast(batch)
        Tracker().update(batch)
        Crowd().update(batch)
        for shape in Circle(0, 0, -1), Circle("0", 0), batch:
            with contextlib.suppress(ValueError, TypeError):
                batch.overlap(shape)
    gc.collect()
    after = list(map(sys.getrefcount, watched))
    assert after[:-1] == before[:-1]
    # None is counted only before Python 3.12. A leak adds one a turn; other uses come and go.
    assert sys.version_info >= (3, 12) or abs(after[-1] - before[-1]) < 10


def test_code_that_runs_during_a_call_cannot_change_what_it_uses():
    atlas = Atlas()
    index = Index(instances(atlas, [atlas.add(PROBE)]))

    class Meddling:
        def __init__(self, meddle):
            self.meddle = meddle

        def __array__(self, *_, **__):
            self.meddle()
            return np.array(1.0)

    for name, meddle in ("index", lambda: index.rebuild(circles([]))), ("atlas", lambda: atlas.add(PROBE)):
        with pytest.raises(RuntimeError, match=f"the {name} cannot be changed"):
            index.overlap(Circle(0, 0, Meddling(meddle)))
        assert index.overlap(PROBE).tolist() == [0]


def test_threads_share_an_index(random):
    points = random.random((20_000, 2))
    index = Index(circles(points))
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda part: index.nearest(part, 4)[1], np.split(points, 20)))
    assert np.array_equal(np.vstack(parts), index.nearest(points, 4)[1])


@contextlib.contextmanager
def meanwhile(work):
    stop = threading.Event()

    def repeat():
        while not stop.is_set():
            work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def test_another_thread_runs_during_a_call(random):
    """Only a thread that runs while a query has the index can be refused it."""
    points = random.random((50_000, 2), np.float32)
    discs, refusals = circles(points), []
    index = Index(discs)
    one = circles(points[:1])

    def rebuild():
        try:
            index.rebuild(one)
        except RuntimeError as error:
            refusals.append(error)

    with meanwhile(rebuild):
        for _ in range(2000):
            index.nearest(discs, 8)
            if refusals:
                break
    assert refusals


@pytest.mark.parametrize(
    "call",
    [
        lambda batch: batch.overlap(Circle(50, 50, 20)),
        lambda batch: batch.pairs(),
        lambda batch: Index(batch).overlap_many(batch)[:, 1],
        lambda batch: Index(batch).nearest(batch, 3)[1],
        lambda batch: Index(batch).move(batch).wall,
        lambda batch: Crowd(separations=True, neighbors=True).update(batch).neighbors,
        lambda batch: Crowd(period=(200, 200)).update(batch).pairs,
        lambda batch: Tracker().update(batch).pairs,
    ],
)
def test_a_thread_that_writes_to_the_arrays_meanwhile_does_no_harm(random, call):
    count = 20_000
    columns = (random.random((count, 3)) * (200, 200, 1)).astype(np.float32)
    batch, good = circles(columns[:, :2], columns[:, 2]), columns.copy()
    wild = good[::-1] * np.float32((1e6, -3, 0.1))
    wild[::7, 0] = np.nan

    def scribble():
        for values in wild, good, good[::-1], good:
            np.copyto(columns, values)

    with meanwhile(scribble):
        answered = 0
        while answered < 10:
            with contextlib.suppress(ValueError):
                rows = call(batch)
                assert ((rows < count) | (rows == volley2d.NO_ROW)).all()
                answered += 1
