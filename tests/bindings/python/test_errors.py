"""A mistake raises an error that names it."""

import numpy as np
import pytest
import volley2d
from volley2d import Atlas, Circle, Crowd, Index, Tracker, circles, instances

POINTS = np.zeros((3, 2))
DISCS = circles(POINTS, 1)
PROBE = Circle(0, 0, 1)
SQUARE = np.array([(0, 0), (2, 0), (2, 2), (0, 2)])


def in_atlas(call, offset=0):
    atlas = Atlas()
    return call(atlas, atlas.add_polygon(SQUARE + offset))


MISTAKES = [
    (TypeError, "radus", lambda: circles(POINTS, radus=1)),
    (TypeError, "margn", lambda: Circle(0, 0, margn=1)),
    (AttributeError, "radus", lambda: setattr(DISCS, "radus", 1)),
    (AttributeError, "angle", lambda: setattr(volley2d.OBB(0, 0, 1, 1), "angle", 1)),
    (AttributeError, "xx", lambda: setattr(volley2d.Instance(Atlas(), 1), "xx", 1)),
    (ValueError, "radius has 2 rows, but points has 3", lambda: circles(POINTS, [1, 2])),
    (ValueError, r"points .* \(n, 2\).* \(2, 3\)", lambda: circles(POINTS.T)),
    (ValueError, r"points .* not \(\)", lambda: circles(1)),
    (ValueError, r"radius .* \(3, 2\)", lambda: circles(POINTS, POINTS)),
    (ValueError, r"rotation .* \(3,\)", lambda: volley2d.obbs(POINTS, (1, 1), np.zeros(3))),
    (ValueError, "points is not an array", lambda: circles([(0, 0), (1,)])),
    (ValueError, "points has more than", lambda: circles(np.broadcast_to(np.zeros(2), (2**31, 2)))),
    (TypeError, "radius must hold numbers, not str", lambda: circles(POINTS, "1")),
    (TypeError, "radius must hold numbers, not NoneType", lambda: circles(POINTS, None)),
    (TypeError, "points must hold numbers, not an array of complex", lambda: circles(POINTS + 1j)),
    (TypeError, "layer must hold integers", lambda: circles(POINTS, layer=1.5)),
    (ValueError, "mask must fit in 32 bits", lambda: circles(POINTS, mask=2**32)),
    (TypeError, "y must hold numbers", lambda: DISCS.overlap(Circle(0, "1"))),
    (TypeError, "x of a single shape cannot have rows", lambda: DISCS.overlap(Circle([0, 1], 0))),
    (TypeError, "shape or a batch, not .*tuple", lambda: DISCS.overlap((0, 0))),
    (TypeError, "shape or a batch, not .*ndarray", lambda: Index(POINTS)),
    (TypeError, "shape or a batch, not .*Index", lambda: Index(DISCS).pairs(Index(DISCS))),
    (TypeError, "single shape, not .*circles", lambda: DISCS.overlap(DISCS)),
    (TypeError, "single shape, not .*NoneType", lambda: DISCS.cast(None)),
    (ValueError, "invalid Circle: .*negative", lambda: DISCS.overlap(Circle(0, 0, -1))),
    (ValueError, "row 1 of the circles .*negative", lambda: Index(circles(POINTS, [0, -1, 0]))),
    (ValueError, "other has 2 rows, but this has 3", lambda: DISCS.overlap_rowwise(circles(POINTS[:2]))),
    (IndexError, r"pairs\[1\] is \(2, 3\)", lambda: DISCS.manifolds([(0, 1), (2, 3)])),
    (IndexError, r"pairs\[0\]", lambda: DISCS.separations([(-1, 0)])),
    (TypeError, "pairs must hold integers", lambda: DISCS.impacts(POINTS)),
    (ValueError, "k must be from 1", lambda: Index(DISCS).nearest(POINTS, 0)),
    (TypeError, "k must be an integer", lambda: Index(DISCS).cast(DISCS, 1.5)),
    (MemoryError, None, lambda: Index(DISCS).nearest(np.zeros((10**6, 2)), 2**31)),
    (ValueError, "max_distance", lambda: DISCS.nearest_point(PROBE, np.nan)),
    (ValueError, "bounce must be from 0 to 1", lambda: Index(DISCS).move(PROBE, bounce=2)),
    (ValueError, "up must have the shape", lambda: Index(DISCS).move(PROBE, up=1)),
    (ValueError, "tolerance", lambda: PROBE.outline(0)),
    (ValueError, "period must be from 0", lambda: Crowd(period=(1, -1))),
    (ValueError, "wider than half the period", lambda: Crowd(period=(3, 0)).update(DISCS)),
    (ValueError, "handle is the same", lambda: Tracker().update(circles(POINTS, handle=[1, 2, 1]))),
    (ValueError, "'mmx'", lambda: volley2d.use_backend("mmx")),
    (TypeError, "atlas must be an Atlas", lambda: instances(None, 1)),
    (ValueError, "row 1 .*geometry", lambda: in_atlas(lambda atlas, one: Index(instances(atlas, [one, 99])))),
    (ValueError, "row 1 .*geometry", lambda: in_atlas(lambda atlas, one: Index(instances(atlas, [one, -1])), 4e6)),
    (ValueError, "row 0 has a turn", lambda: in_atlas(lambda atlas, one: Index(instances(atlas, one, turn=1)), 4e6)),
    (ValueError, "geometry 9 is not", lambda: Atlas().remove(9)),
    (ValueError, "matrix is flat", lambda: in_atlas(lambda atlas, one: atlas.add_transformed(one, np.zeros((2, 3))))),
    (ValueError, "matrix must have", lambda: in_atlas(lambda atlas, one: atlas.add_transformed(one, np.eye(3)))),
    (TypeError, "not Instance", lambda: in_atlas(lambda atlas, one: atlas.add(volley2d.Instance(atlas, one)))),
    (ValueError, "convex polygon of 1 to 64", lambda: Atlas().add_polygon(SQUARE[[0, 2, 1, 3]])),
    (ValueError, "convex polygon", lambda: Atlas().add_hull([])),
    (ValueError, "NaN", lambda: Atlas().add_hull([(np.inf, 0), (0, np.nan)])),
    (ValueError, "two that differ", lambda: Atlas().add_chain([])),
    (ValueError, "some area", lambda: Atlas().add_solid([])),
    (ValueError, r"each of the rings .* \(n, 2\)", lambda: Atlas().add_solid(SQUARE)),
]


@pytest.mark.parametrize("error, message, call", MISTAKES)
def test_the_error_names_the_mistake(error, message, call):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("value", [np.nan, np.inf, 1e30])
@pytest.mark.parametrize(
    "call",
    [
        lambda batch: batch.overlap(PROBE),
        lambda batch: batch.bounds(),
        lambda batch: DISCS.pairs(batch),
        lambda batch: Index(DISCS).cast(batch),
        Index,
        lambda batch: Crowd().update(batch),
        lambda batch: Tracker().update(batch),
    ],
)
def test_a_row_that_turns_invalid_is_named(random, dtype, value, call):
    batch = circles(random.random((3000, 2)).astype(dtype))
    batch.points[1500, 1] = value
    with pytest.raises(ValueError, match="row 1500 of the circles is invalid"):
        call(batch)


def test_a_refused_batch_leaves_an_index_and_a_tracker_as_they_were():
    index, tracker = Index(DISCS), Tracker()
    tracker.update(DISCS)
    for call in index.rebuild, tracker.update:
        with pytest.raises(ValueError):
            call(circles(POINTS, -1))
    assert len(index.pairs()) == 3
    assert tracker.update(DISCS).previous.tolist() == [0, 1, 2]
