"""The package repeats C's answers about the shared scene, bit for bit, on every backend."""

import os
from pathlib import Path

import numpy as np
import pytest
import volley2d

LINES = {
    name: np.array(numbers, float)
    for name, *numbers in map(str.split, Path(os.environ["VOLLEY_SCENE"]).read_text().splitlines())
}


def table(*fields):
    """The fields side by side, as in a C struct. float64 holds each float32 and uint32 exactly."""
    count = np.size(fields[0]) // (2 if np.ndim(fields[0]) == 2 else 1)
    return np.hstack([np.reshape(field, (count, -1)).astype(float) for field in fields])


def contacts(found):
    points = [(found.point[:, i], found.distance[:, i], found.feature[:, i]) for i in range(2)]
    return table(found.normal, found.size, *points[0], *points[1])


def answers(read):
    discs = volley2d.circles(read("discs.x", "discs.y"), read("discs.radius"))
    rotation = volley2d.degrees(read("ellipses.degrees"))
    yield "ellipses.cos", rotation[:, 0]
    yield "ellipses.sin", rotation[:, 1]
    half_size = read("ellipses.half_width", "ellipses.half_height")
    ellipses = volley2d.ellipses(read("ellipses.x", "ellipses.y"), half_size, rotation)
    move = read("shots.move_x", "shots.move_y")
    shots = volley2d.circles(read("shots.x", "shots.y"), read("shots.radius"), move=move)

    player = volley2d.Circle(50, 50, 12)
    yield "overlap", ellipses.overlap(player)
    yield "cast", table(*ellipses.cast(volley2d.Ray(-10, 20, 120, 60)))
    yield "nearest", table(*ellipses.nearest_point(player))
    pairs = discs.pairs(ellipses)
    yield "pairs", pairs
    yield "separations", table(*discs.separations(pairs, ellipses))
    yield "manifolds", contacts(discs.manifolds(pairs, ellipses))

    index = volley2d.Index(discs)
    yield "index.pairs", index.pairs()
    yield "index.overlap_many", index.overlap_many(shots)
    yield "index.cast_many", table(*index.cast(shots))
    found = index.nearest_points(shots, 3)
    yield "index.nearest_many", table(found.row.ravel(), *found[1:])

    atlas = volley2d.Atlas()
    rings = np.split(read("level.points").reshape(-1, 2), read("level.counts").astype(int).cumsum()[:-1])
    parts = atlas.add_solid(rings)
    yield "level.geometry", parts
    level = volley2d.Index(volley2d.instances(atlas, parts))
    yield "move", table(*level.move(shots, up=(0, 1), step=0.5, snap=0.25))

    crowd = volley2d.Crowd(period=(100, 100), separations=True, neighbors=True).update(discs)
    for name, value in crowd._replace(separations=table(*crowd.separations))._asdict().items():
        yield f"crowd.{name}", value

    tracker = volley2d.Tracker()
    tracker.update(discs)
    discs.points[:, 0] = read("tracker.x")
    step = tracker.update(discs)
    yield "tracker.pairs", step.pairs
    yield "tracker.previous", step.previous
    yield "tracker.manifolds", contacts(step.manifolds)
    yield "tracker.ended", step.ended


@pytest.mark.parametrize("backend", volley2d.backends())
def test_each_answer_has_the_bits_of_c(backend):
    unused = set(LINES)

    def read(*names):
        unused.difference_update(names)
        return np.column_stack([LINES[name] for name in names]).astype(np.float32).squeeze()

    volley2d.use_backend(backend)
    try:
        assert volley2d.backend() == backend
        for name, found in answers(read):
            unused.remove(name)
            line = LINES[name]
            # Nine digits give a float32 back only once they are rounded to one.
            expected = np.where(line == np.floor(line), line, line.astype(np.float32))
            assert np.asarray(found, float).tobytes() == expected.tobytes(), name
    finally:
        volley2d.use_backend(volley2d.backends()[0])
    assert not unused
