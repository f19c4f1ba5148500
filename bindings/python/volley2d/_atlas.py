"""The atlas of polygons, chains and solids, and the instances that place them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _results
from ._arrays import array_of, column, number
from ._batches import Batch
from ._colliders import of_kind
from ._results import ROW, Points, Rows
from ._shapes import Shape

# Rounding at this many of its own sizes from the origin costs a geometry 2^-18 of its size, which is
# the library's own tolerance. One that lies further out is moved in, and its instances moved out.
_FAR = 64


def _pivot_for(points: Points) -> Points:
    if len(points) > 0 and np.isfinite(points).all():
        low, high = points.min(axis=0), points.max(axis=0)
        if np.abs(low).max() > _FAR * (high - low).max():
            return np.array((low + high) / 2)
    return np.zeros(2)


def _rounded(name: str, rings: list[ArrayLike]) -> tuple[bytes, Points, list[int]]:
    """The rings' points as float32, the pivot that was taken off them, and how many each ring has."""
    arrays = [column(name, ring, "f8", 2) for ring in rings]
    if any(array.ndim != 2 for array in arrays):
        raise ValueError(f"{name} must have the shape (n, 2), not (2,)")
    points = np.concatenate([np.zeros((0, 2)), *arrays])
    is_rounded = all(np.asarray(ring).dtype == np.float32 for ring in rings)
    pivot = np.zeros(2) if is_rounded else _pivot_for(points)
    return array_of(name, points - pivot, "f4").tobytes(), pivot, [len(array) for array in arrays]


class Atlas:
    """Geometries in frames of their own. Each gets a number, which instances place."""

    __slots__ = ("_owner", "_pivots")

    def __init__(self) -> None:
        self._owner = _core.new_atlas()
        # By geometry. The last is always 0, and stands for all higher numbers.
        self._pivots = np.zeros((1, 2))

    def _added(self, data: bytearray, pivot: Points) -> Rows:
        geometries: Rows = _results.items(data, ROW)
        if pivot.any() and geometries.max() + 1 >= len(self._pivots):
            self._pivots = np.concatenate([self._pivots, np.zeros((geometries.max() + 2, 2))])
        self._pivots[geometries[geometries < len(self._pivots)]] = pivot
        return geometries

    def _pivots_of(self, geometry: ArrayLike) -> Points:
        return self._pivots.take(column("geometry", geometry, "u4", 1), axis=0, mode="clip")

    def add(self, shape: Shape) -> int:
        """A shape of any kind but an instance, without its motion, margin and filter."""
        if not isinstance(shape, Shape) or isinstance(shape, Instance):
            raise TypeError(f"shape must be a Shape but not an Instance, not {type(shape).__name__}")
        pivot = _pivot_for(shape.bounds().reshape(2, 2))
        return int(self._added(_core.add_shape(self._owner, shape, pivot), pivot)[0])

    def _add_convex(self, points: ArrayLike, radius: float, is_hull: bool) -> int:
        rounded, pivot, _ = _rounded("points", [points])
        data = _core.add_polygon(self._owner, rounded, number("radius", radius), is_hull)
        return int(self._added(data, pivot)[0])

    def add_polygon(self, points: ArrayLike, radius: float = 0.0) -> int:
        """A convex outline of up to 64 corners, in either winding, grown by radius."""
        return self._add_convex(points, radius, False)

    def add_hull(self, points: ArrayLike, radius: float = 0.0) -> int:
        """The convex hull of any points, grown by radius."""
        return self._add_convex(points, radius, True)

    def add_chain(self, points: ArrayLike, *, closed: bool = False) -> Rows:
        """A line as one-sided edges. With y up, the solid side is on its left."""
        rounded, pivot, _ = _rounded("points", [points])
        return self._added(_core.add_chain(self._owner, rounded, closed), pivot)

    def add_solid(self, rings: Iterable[ArrayLike], *, merge: bool = False, pieces_only: bool = False) -> Rows:
        """The parts of the region inside an odd number of the rings, or with merge of their union.

        Give each part a row, all with the same placement and one group. pieces_only gives plain
        convex polygons, for bodies that tumble.
        """
        if not isinstance(rings, Iterable):
            raise TypeError(f"rings must be a list of outlines, not {type(rings).__name__}")
        rounded, pivot, counts = _rounded("each of the rings", list(rings))
        flags = (_core.MERGE_RINGS if merge else 0) | (_core.PIECES_ONLY if pieces_only else 0)
        data = _core.add_solid(self._owner, np.array(counts, np.uintp).tobytes(), rounded, flags)
        return self._added(data, pivot)

    def add_transformed(self, geometry: ArrayLike, matrix: ArrayLike) -> Rows:
        """Mirrored, stretched or sheared copies: p goes to matrix[:, :2] @ p + matrix[:, 2]."""
        geometries = column("geometry", geometry, "u4", 1)
        affine = array_of("matrix", matrix, "f8")
        if affine.shape != (2, 3):
            raise ValueError(f"matrix must have the shape (2, 3), not {affine.shape}")

        def transform(points: Points) -> Points:
            # A matrix product may fuse its steps, and so differ between machines.
            return np.array(points[:, :1] * affine[:, 0] + points[:, 1:] * affine[:, 1] + affine[:, 2])

        sources = geometries.reshape(-1)
        boxes = instances(self, sources).bounds()
        boxes = boxes[boxes[:, 0] <= boxes[:, 2]]
        pivot = _pivot_for(transform(boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2)))
        copies = bytearray()
        for source, shift in zip(sources.tolist(), transform(self._pivots_of(sources)) - pivot):
            copies += _core.add_transformed(self._owner, source, (*affine[:, 0], *affine[:, 1], *shift))
        return self._added(copies, pivot).reshape(geometries.shape)

    def remove(self, geometry: ArrayLike) -> None:
        """Frees one number or many. An index's rows that have one hit nothing until it is rebuilt."""
        for each in column("geometry", geometry, "u4", 1).reshape(-1).tolist():
            _core.remove_geometry(self._owner, each)


class _Placed:
    """What the extension reads of one instance or of many, beside their fields."""

    __slots__ = ()
    atlas: Atlas
    geometry: ArrayLike

    @property
    def _atlas(self) -> object:
        if not isinstance(self.atlas, Atlas):
            raise TypeError(f"atlas must be an Atlas, not {type(self.atlas).__name__}")
        return self.atlas._owner

    @property
    def _pivot(self) -> Points | None:
        if len(self.atlas._pivots) == 1:
            return None
        pivots = self.atlas._pivots_of(self.geometry)
        return pivots if pivots.any() else None


@of_kind(_core.INSTANCE)
@dataclass(slots=True)
class Instance(Shape, _Placed):
    """A geometry of an atlas, with its origin at x, y. The length of rotation scales it."""

    atlas: Atlas
    geometry: int
    x: float = 0.0
    y: float = 0.0
    rotation: ArrayLike = (1.0, 0.0)


@of_kind(_core.INSTANCE)
@dataclass(slots=True, eq=False)
class instances(Batch, _Placed):
    """Geometries of one atlas, of any mix of kinds, with their origins at points."""

    atlas: Atlas
    geometry: ArrayLike
    points: ArrayLike = (0.0, 0.0)
    rotation: ArrayLike = (1.0, 0.0)
