"""Each field and option reaches the library as the one of its name."""

import numpy as np
import pytest
import volley2d
from volley2d import AABB, NO_ROW, Circle, Index, circles

LINE = np.array([[0, 0], [10, 0], [20, 0]])


@pytest.mark.parametrize(
    "shape, bounds",
    [
        (Circle(1, 2, 3, margin=1, move=(10, 20)), (-3, -2, 15, 26)),
        (AABB(1, 2, 3, 4), (-2, -2, 4, 6)),
        (volley2d.OBB(1, 2, 3, 4, (0, 5)), (-3, -1, 5, 5)),
        (volley2d.Ellipse(1, 2, 3, 4), (-2, -2, 4, 6)),
        (volley2d.Capsule(1, 2, 10, 20, 1), (0, 1, 11, 21)),
        (volley2d.Taper(1, 2, 10, 20, 1, 3), (0, 1, 13, 23)),
        (volley2d.Ray(1, 2, 10, 20), (1, 2, 11, 22)),
    ],
)
def test_a_shapes_fields_make_its_bounds(shape, bounds):
    assert shape.bounds() == pytest.approx(bounds, abs=1e-3)


def test_an_ellipse_is_not_its_box_and_a_turn_sweeps():
    corner = Circle(2.9, 0.9)
    assert volley2d.OBB(0, 0, 3, 1).overlaps(corner) and not volley2d.Ellipse(0, 0, 3, 1).overlaps(corner)
    assert volley2d.ellipses([(0, 0)], (3, 1)).overlap(corner).tolist() == []
    blades = volley2d.capsules([(0, 0)] * 2, (5, 0), turn=[2, -2])
    assert blades.overlap(Circle(0, 3)).tolist() == [0]
    assert blades.impacts([(0, 0)], Circle(0, 3)).time == pytest.approx([np.pi / 4], abs=0.01)


def test_the_filter_takes_negative_masks():
    discs = circles(LINE, 50, layer=[1, 2, 4], group=[0, 0, 7], mask=[~8, -1, -1])
    assert discs.overlap(Circle(0, 0, mask=~2)).tolist() == [0, 2]
    assert discs.overlap(Circle(0, 0, layer=8, group=7)).tolist() == [1]
    assert Index(discs).cast(volley2d.rays([(0, 0)] * 2, (1, 0), mask=[4, 8])).row.tolist() == [2, NO_ROW]
    assert discs.cast(volley2d.Ray(0, 0, 1, 0, mask=2)).row == 1


def test_rows_are_compared_one_to_one():
    count = 200
    hits = circles((0, 0), np.arange(count) % 3).overlap_rowwise(circles(np.tile((2, 0), (count, 1))))
    assert hits.tolist() == [row % 3 == 2 for row in range(count)]


def test_cast_options():
    discs = circles(LINE, 1, margin=[0, 2, 0])
    index, leaving, entering = Index(discs), volley2d.Ray(0.5, 0, 40, 0), volley2d.Ray(-0.5, 0, 40, 0)
    for source in discs, index:
        assert source.cast(leaving).row == source.cast(entering, skip_receding=True).row == 0
        assert source.cast(leaving, skip_receding=True).row == source.cast(entering, skip_inside=True).row == 1
        assert source.cast(leaving, skip_inside=True).time == pytest.approx(6.5 / 40)
        assert source.cast(leaving, skip_inside=True, bare_rows=True).time == pytest.approx(8.5 / 40)
    found = index.cast(leaving, 3, skip_own_row=True)
    assert found.row.tolist() == [1, 2, NO_ROW]
    assert found.point.tolist() == [[9, 0], [19, 0], [0, 0]]


def test_neighbour_lists_skip_own_rows_and_margins():
    flock = circles(LINE, margin=10)
    index = Index(flock)
    assert len(index) == 3 and sorted(index.order()) == [0, 1, 2]
    assert len(index.overlap_many(flock)) == 9
    assert len(index.overlap_many(flock, skip_own_row=True, bare_rows=True)) == 4
    assert flock.nearest_point(Circle(26, 0), max_distance=5).row == NO_ROW


@pytest.mark.parametrize("offset", [0, 4e6])
def test_mover_options(offset):
    atlas = volley2d.Atlas()
    ground = [(30, 10), (20, 0.5), (10, 0.5), (10, 0), (0, 0), (0, -0.5), (-20, -0.5)]
    level = Index(volley2d.instances(atlas, atlas.add_chain(np.add(ground, offset)), layer=2))

    def moved(x, y, move, **how):
        return level.move(AABB(x + offset, y + offset, 0.5, 1, move=move), **how)

    assert moved(8, 1.002, (4, -0.1), up=(0, 1)).move[0] < 2
    assert moved(8, 1.002, (4, -0.1), up=(0, 1), step=0.6).move == pytest.approx((4, 0.5), abs=0.01)
    assert moved(1, 1.002, (-4, -0.01), up=(0, 1)).floor == NO_ROW
    assert moved(1, 1.002, (-4, -0.01), up=(0, 1), snap=0.6).floor == 5
    assert moved(18, 1.502, (4, -0.1), up=(0, 1)).move[0] == pytest.approx(4, abs=0.01)
    assert moved(18, 1.502, (4, -0.1), up=(0, 1), max_slope=30).wall == 0
    assert moved(5, 3, (0, -4), bounce=1).next == pytest.approx((0, 4))
    assert moved(8, 1.002, (4, -0.1), up=(0, 1), one_way=2).move[0] == pytest.approx(4, abs=0.01)


def test_atlas_options():
    atlas, square = volley2d.Atlas(), np.array([(0, 0), (2, 0), (2, 2), (0, 2)])

    def area(geometry, **placement):
        return volley2d.instances(atlas, geometry, **placement).masses().area.sum()

    assert area(atlas.add_solid([square, square + 1])) == pytest.approx(6)
    assert area(atlas.add_solid([square, square + 1], merge=True)) == pytest.approx(7)
    assert len(atlas.add_solid([square], pieces_only=True)) == 1
    assert (len(atlas.add_chain(square)), len(atlas.add_chain(square, closed=True))) == (3, 4)
    assert area(atlas.add_polygon(square, 1), rotation=(0, 2)) == pytest.approx(4 * (12 + np.pi))


def test_a_far_geometry_turns_about_its_frames_origin_and_its_number_is_reused():
    atlas = volley2d.Atlas()
    far = atlas.add(Circle(4e6, 0.01, 0.001))
    placed = volley2d.Instance(atlas, far, 5, 0, (0, 1))
    assert placed.overlaps(Circle(4.99, 4e6)) and not placed.overlaps(Circle(4.99, 4e6 + 0.002))
    atlas.remove(far)
    assert atlas.add(Circle(0, 0, 1)) == far
    assert placed.overlaps(Circle(5, 0))


def test_a_tracker_follows_handles():
    tracker = volley2d.Tracker(manifolds=False)
    first = tracker.update(circles(LINE, 5, handle=[7, 8, 2**63 - 1]))
    assert first.began.tolist() == [[0, 1], [1, 2]] and len(first.manifolds.size) == 0
    second = tracker.update(circles(LINE[[1, 0]], 5, handle=np.uint64([8, 7])))
    assert second.previous.tolist() == [0] and len(second.began) == 0
    assert second.ended.tolist() == [[1, 2]] and second.ended_handles.tolist() == [[8, 2**63 - 1]]
    assert tracker.index.overlap(Circle(-4, 0)).tolist() == [1]


def test_a_trackers_resting_rows_keep_their_contacts_and_a_far_scene_its_precision(random):
    points = np.vstack([[[0.1, 0.2], [0.8, 0.7]], random.random((50, 2)) * 100 + 5])
    tracker, discs = volley2d.Tracker(), circles(points, 0.5)
    first = tracker.update(discs)
    points[2:] += 0.123
    assert tracker.update(discs).manifolds.point[0].tobytes() == first.manifolds.point[0].tobytes()
    points += 4e6
    far = tracker.update(discs)
    assert np.array_equal(far.pairs, first.pairs)
    assert far.manifolds.point[0, 0] - 4e6 == pytest.approx((0.45, 0.45), abs=1e-4)
    assert tracker.index.nearest(points[0] - (1, 0)) == pytest.approx((0.5, 0), abs=1e-4)
