"""What the calls return. The fields are those of the C structs, with x and y as a last axis of 2."""

import typing
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core

Rows = NDArray[np.uint32]
Floats = NDArray[np.float32]
# Positions are float64, since they have the origin added back.
Points = NDArray[np.float64]
Origin = tuple[float, float]

ROW = np.dtype(np.uint32)
PAIR = np.dtype((np.uint32, 2))
VECTOR = np.dtype((np.float32, 2))


def _struct(name: str, **fields: DTypeLike) -> np.dtype[np.void]:
    """The extension knows the offsets. A vector goes by the name of its x."""
    offsets = [_core.LAYOUTS[f"{name}.{field}"] for field in fields]
    layout = {"names": list(fields), "formats": list(fields.values()), "offsets": offsets}
    return np.dtype(typing.cast(Any, {**layout, "itemsize": _core.LAYOUTS[name]}))


_SEPARATION = _struct("separation", distance="f4", normal_x=VECTOR)
_CONTACT = _struct("contact", x=VECTOR, distance="f4", feature=ROW)
_MANIFOLD = _struct("manifold", normal_x=VECTOR, count=ROW, points=(_CONTACT, 2))
_IMPACT = _struct("impact", row=ROW, time="f4", x=VECTOR, normal_x=VECTOR)
NEIGHBOR = _struct("neighbor", row=ROW, distance="f4", x=VECTOR, normal_x=VECTOR)
_MOVED = _struct(
    "moved", move_x=VECTOR, next_x=VECTOR, normal_x=VECTOR, floor=ROW, wall=ROW, ceiling=ROW, stuck=ROW
)
_MASS = _struct("mass", area="f4", x=VECTOR, inertia="f4")


def items(data: bytearray | None, dtype: DTypeLike) -> NDArray[Any]:
    """The extension gives None for a list with nothing in it."""
    return np.frombuffer(data or bytearray(), dtype)


def records(data: bytearray, dtype: DTypeLike, is_single: bool, k: int | None = None) -> NDArray[Any]:
    """A single query has no axis for the queries, and without k there is none for its answers."""
    array = items(data, dtype)
    if k is not None:
        array = array.reshape(-1, k)
    return array[0] if is_single else array  # type: ignore[no-any-return]


def placed(points: Floats, origin: Origin, is_used: Any = True) -> Points:
    """An origin of 0 is not added, which keeps even the sign of a zero."""
    result = points.astype(np.float64)
    if origin != (0, 0):
        np.add(result, origin, out=result, where=np.expand_dims(is_used, -1))
    return result


class Separations(NamedTuple):
    """The distance is negative where a pair overlaps, and the normal points from a to b."""

    distance: Floats
    normal: Floats


def separations(data: bytearray | None) -> Separations:
    found = items(data, _SEPARATION)
    return Separations(found["distance"], found["normal_x"])


class Manifolds(NamedTuple):
    """Each pair has room for two points, the deeper first; those past its size are zero."""

    normal: Floats
    size: Rows
    point: Points
    distance: Floats
    feature: Rows


def manifolds(data: bytearray | None, origin: Origin) -> Manifolds:
    found = items(data, _MANIFOLD)
    contacts = found["points"]
    points = placed(contacts["x"], origin, np.arange(2) < found["count"][:, None])
    return Manifolds(found["normal_x"], found["count"], points, contacts["distance"], contacts["feature"])


class Impacts(NamedTuple):
    """The first touch, at a time from 0 to 1. A miss has the row NO_ROW and an infinite time."""

    row: Rows
    time: Floats
    point: Points
    normal: Floats


def impacts(data: bytearray, origin: Origin, is_single: bool, k: int | None = None) -> Impacts:
    found = records(data, _IMPACT, is_single, k)
    points = placed(found["x"], origin, found["row"] != _core.NO_ROW)
    return Impacts(found["row"], found["time"], points, found["normal_x"])


class Neighbors(NamedTuple):
    """The nearest rows and the nearest point on each. None found is NO_ROW, infinitely far."""

    row: Rows
    distance: Floats
    point: Points
    normal: Floats


def neighbors(data: bytearray, origin: Origin, is_single: bool, k: int | None = None) -> Neighbors:
    found = records(data, NEIGHBOR, is_single, k)
    points = placed(found["x"], origin, found["row"] != _core.NO_ROW)
    return Neighbors(found["row"], found["distance"], points, found["normal_x"])


class Moves(NamedTuple):
    """Add move to the positions. next is the move that was asked for, less what was blocked."""

    move: Floats
    next: Floats
    normal: Floats
    floor: Rows
    wall: Rows
    ceiling: Rows
    stuck: NDArray[np.bool_]


def moves(data: bytearray, is_single: bool) -> Moves:
    found = records(data, _MOVED, is_single)
    move, next_move, normal = found["move_x"], found["next_x"], found["normal_x"]
    return Moves(move, next_move, normal, found["floor"], found["wall"], found["ceiling"], found["stuck"] != 0)


class Masses(NamedTuple):
    """At density 1, with the inertia about the centroid."""

    area: Floats
    centroid: Points
    inertia: Floats


def masses(data: bytearray, origin: Origin, is_single: bool) -> Masses:
    found = records(data, _MASS, is_single)
    return Masses(found["area"], placed(found["x"], origin), found["inertia"])
