"""The answers are those of SciPy and shapely, near the origin and far from it."""

import numpy as np
import pytest
import volley2d
from scipy.spatial import cKDTree
from shapely import affinity
from shapely.geometry import LineString, MultiPoint, Point, Polygon, box

near_and_far = pytest.mark.parametrize("offset", [(0, 0), (5e5, 4e6), (-3e9, 1e7)])
# Answers may differ where a gap is within rounding of nothing.
ROUNDING = 2e-5


def as_set(pairs):
    assert len(np.unique(pairs, axis=0)) == len(pairs)
    return set(map(tuple, pairs.tolist()))


def assert_hits(rows, gaps, reach):
    assert set(np.flatnonzero(gaps < reach - ROUNDING)) <= set(rows.tolist())
    assert set(np.flatnonzero(gaps < reach + ROUNDING)) >= set(rows.tolist())
    assert 0 < len(rows) < len(gaps)


@near_and_far
@pytest.mark.parametrize("count", [2, 200, 20_000])
@pytest.mark.parametrize(
    "find",
    [
        lambda discs: discs.pairs(),
        lambda discs: volley2d.Index(discs).pairs(),
        lambda discs: volley2d.Crowd().update(discs).pairs,
        lambda discs: volley2d.Tracker().update(discs).pairs,
    ],
)
def test_pairs_are_those_of_query_pairs(random, offset, count, find):
    points = random.random((count, 2)) * count**0.5 / 2 + offset
    tree = cKDTree(points)
    found = as_set(find(volley2d.circles(points, 0.5)))
    assert set() < tree.query_pairs(1 - ROUNDING) <= found <= tree.query_pairs(1 + ROUNDING)


@near_and_far
@pytest.mark.parametrize("counts", [(3, 900), (900, 3), (900, 700)])
def test_pairs_of_two_batches_are_those_of_query_ball_tree(random, offset, counts):
    a, b = (random.random((count, 2)) * 20 + offset for count in counts)
    lists = cKDTree(a).query_ball_tree(cKDTree(b), 1)
    expected = [[row, other] for row, others in enumerate(lists) for other in sorted(others)]
    discs, points = volley2d.circles(a, 1), volley2d.circles(b)
    assert discs.pairs(points).tolist() == expected
    assert sorted(volley2d.Index(discs).pairs(points).tolist()) == expected
    assert sorted(volley2d.Index(points).overlap_many(discs).tolist()) == expected


@near_and_far
def test_a_wrapped_crowd_is_a_tree_with_a_boxsize(random, offset):
    points = random.random((2000, 2)) * (40, 25)
    step = volley2d.Crowd(period=(40, 25), neighbors=True).update(volley2d.circles(points + offset, 0.5))
    tree = cKDTree(points, boxsize=(40, 25))
    assert as_set(step.pairs) == tree.query_pairs(1)
    for row, (first, count) in enumerate(step.spans):
        assert sorted([row, *step.neighbors[first : first + count]]) == sorted(tree.query_ball_point(points[row], 1))


@near_and_far
@pytest.mark.parametrize("k", [1, 8, 40])
def test_the_nearest_are_those_of_query(random, offset, k):
    points, queries = (random.random((count, 2)) * 50 + offset for count in (3000, 200))
    tree, index = cKDTree(points), volley2d.Index(volley2d.circles(points))
    for asked in queries, queries[0], queries[:0]:
        distances, rows = index.nearest(asked, k=k, max_distance=3)
        expected, expected_rows = tree.query(asked, k=k, distance_upper_bound=3)
        assert np.shape(distances) == np.shape(rows) == np.shape(expected)
        np.testing.assert_allclose(distances, expected, atol=ROUNDING)
        assert np.array_equal(rows == volley2d.NO_ROW, expected_rows == len(points))
        assert np.count_nonzero(np.minimum(rows, len(points)) != expected_rows) <= np.size(rows) // 1000
    found = index.nearest_points(points, k, skip_own_row=True)
    np.testing.assert_allclose(found.point, points[found.row], rtol=0, atol=ROUNDING)
    np.testing.assert_allclose(found.distance, tree.query(points, k + 1)[0][:, 1:].squeeze(), atol=ROUNDING)


def turned(outline, angle, point):
    return affinity.translate(affinity.rotate(outline, angle, origin=(0, 0)), *point)


def each_kind(random, points):
    """Batches, with shapely's core of each row and the radius about it."""
    count = len(points)
    half, angles = random.random((count, 2)) + 0.2, random.random(count) * 360
    ends, rotation = points + random.normal(size=(count, 2)), volley2d.degrees(angles)
    boxes = [box(-x, -y, x, y) for x, y in half]
    yield volley2d.circles(points, half[:, 0]), map(Point, points), half[:, 0]
    yield volley2d.aabbs(points, half), map(turned, boxes, [0] * count, points), 0
    yield volley2d.obbs(points, half, rotation), map(turned, boxes, angles, points), 0
    yield volley2d.capsules(points, ends, 0.3), map(LineString, zip(points, ends)), 0.3
    yield volley2d.tapers(points, ends, 0.3, 0.3), map(LineString, zip(points, ends)), 0.3
    yield volley2d.ellipses(points, half[:, [0, 0]], rotation), map(Point, points), half[:, 0]

    atlas, clouds = volley2d.Atlas(), random.normal(size=(count, 7, 2))
    hulls = [MultiPoint(cloud).convex_hull for cloud in clouds]
    local = volley2d.instances(atlas, [atlas.add_hull(cloud) for cloud in clouds], points, rotation)
    yield local, map(turned, hulls, angles, points), 0
    hulls = list(map(turned, hulls, angles, points))
    yield volley2d.instances(atlas, [atlas.add_polygon(hull.exterior.coords, 0.1) for hull in hulls]), hulls, 0.1


@near_and_far
def test_each_kind_is_as_far_from_a_capsule_as_shapely_says(random, offset):
    start, end = np.add(offset, (4, 6)), np.add(offset, (15, 11))
    capsule, line = volley2d.Capsule(*start, *end, 0.5), LineString([start, end])
    for batch, cores, radius in each_kind(random, random.random((150, 2)) * 20 + offset):
        gaps = np.array([core.distance(line) for core in cores]) - radius
        assert_hits(batch.overlap(capsule), gaps, 0.5)
        assert_hits(volley2d.Index(batch).overlap(capsule), gaps, 0.5)
        apart = np.flatnonzero(gaps > 0.5)
        found = batch.separations(np.column_stack([apart, 0 * apart]), capsule)
        np.testing.assert_allclose(found.distance, gaps[apart] - 0.5, atol=ROUNDING)


@near_and_far
def test_a_solid_with_a_hole_is_shapelys_polygon(random, offset):
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    rim = np.column_stack([np.cos(angles), np.sin(angles)])
    polygon = Polygon(rim * random.uniform(6, 10, (40, 1)) + offset, [rim[::4] * 3 + offset])
    atlas = volley2d.Atlas()
    parts = atlas.add_solid(ring.coords for ring in [polygon.exterior, *polygon.interiors])
    matrix = np.array([[-1.5, 0, 2.5 * offset[0]], [0, 1, 2]])
    mirrored = affinity.affine_transform(polygon, [*matrix[:, :2].ravel(), *matrix[:, 2]])
    points = random.uniform(-11, 11, (600, 2)) + offset
    for outline, geometry in (polygon, parts), (mirrored, atlas.add_transformed(parts, matrix)):
        solid = volley2d.instances(atlas, geometry)
        gaps = np.array([outline.distance(Point(point)) for point in points])
        assert_hits(np.unique(solid.pairs(volley2d.circles(points, 0.2))[:, 1]), gaps, 0.2)
        assert solid.masses().area.sum() == pytest.approx(outline.area, rel=1e-5)

        outside = points[gaps > 0.01]
        hits = volley2d.Index(solid).cast(volley2d.rays(outside, (9, 2)))
        for start, row, point in zip(outside, hits.row, hits.point):
            crossed = outline.intersection(LineString([start, start + (9, 2)]))
            assert crossed.is_empty == (row == volley2d.NO_ROW)
            if not crossed.is_empty:
                assert np.hypot(*(point - start)) == pytest.approx(crossed.distance(Point(start)), abs=1e-3)


@near_and_far
def test_measures_are_shapelys(offset):
    shape = volley2d.OBB(*offset, 3, 1, volley2d.radians(np.pi / 6))
    expected = turned(box(-3, -1, 3, 1), 30, offset)
    atlas = volley2d.Atlas()
    for each in shape, volley2d.Instance(atlas, atlas.add(shape)):
        np.testing.assert_allclose(each.bounds(), expected.bounds, rtol=0, atol=1e-4)
        assert Polygon(each.outline(0.01)).hausdorff_distance(expected) < ROUNDING
        area, centroid, inertia = each.masses()
        assert (area, inertia) == pytest.approx((12, 40))
        np.testing.assert_allclose(centroid, offset, rtol=0, atol=ROUNDING)
