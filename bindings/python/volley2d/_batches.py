"""Batches of colliders, and the calls that read every row."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _results
from ._arrays import column, number
from ._colliders import Colliders, of_kind, options
from ._results import ROW, Impacts, Manifolds, Neighbors, Rows, Separations
from ._shapes import Shape


def _listed(pairs: ArrayLike) -> bytes:
    return column("pairs", pairs, "u4", 2).tobytes()


@dataclass(slots=True, eq=False, kw_only=True)
class Batch(Colliders):
    """Many colliders of one kind, with the fields of a Shape.

    A field has a value for each row, or one for all. The batch keeps the arrays themselves, so it
    follows changes to them. handle is what a Tracker knows each row by, in place of its number.
    """

    move: ArrayLike | None = None
    turn: ArrayLike | None = None
    margin: ArrayLike | None = None
    layer: ArrayLike | None = None
    mask: ArrayLike | None = None
    group: ArrayLike | None = None
    handle: ArrayLike | None = None

    def __post_init__(self) -> None:
        _core.count(self)  # reports a wrong type or length where it was made

    def __len__(self) -> int:
        return _core.count(self)

    def overlap(self, shape: Shape) -> Rows:
        """The rows that the shape hits, ascending."""
        return np.frombuffer(_core.overlap(self, shape), ROW)

    def overlap_rowwise(self, other: "Batch") -> NDArray[np.bool_]:
        """Whether each row hits the same row of other."""
        words = _results.items(_core.rowwise(self, other), np.uint64).astype("<u8")
        return np.unpackbits(words.view(np.uint8), count=len(self), bitorder="little").view(np.bool_)

    def pairs(self, other: "Batch | None" = None) -> Rows:
        """The (m, 2) sorted pairs that hit: a row of this and one of other, or else a < b."""
        return _results.items(_core.pairs(self, other), _results.PAIR)

    def separations(self, pairs: ArrayLike, other: Colliders | None = None) -> Separations:
        """How deep or how far apart each pair is, and which way. Its second row may be of other."""
        return _results.separations(_core.separations(self, other, _listed(pairs))[0])

    def manifolds(self, pairs: ArrayLike, other: Colliders | None = None) -> Manifolds:
        """The contact points of each pair, for a solver."""
        data, origin, _ = _core.manifolds(self, other, _listed(pairs))
        return _results.manifolds(data, origin)

    def impacts(self, pairs: ArrayLike, other: Colliders | None = None) -> Impacts:
        """When and where each moving pair first touches."""
        data, origin, _ = _core.impacts(self, other, _listed(pairs))
        return _results.impacts(data, origin, False)

    def cast(
        self, shape: Shape, *, skip_receding: bool = False, skip_inside: bool = False, bare_rows: bool = False
    ) -> Impacts:
        """The row that a moving shape touches first. The options are those of Index.cast."""
        return _results.impacts(*_core.cast(self, shape, options(skip_receding, skip_inside, bare=bare_rows)))

    def nearest_point(self, shape: Shape, max_distance: float = math.inf) -> Neighbors:
        """The row that is nearest to the shape, and the nearest point on it."""
        limit = number("max_distance", max_distance, high=math.inf)
        return _results.neighbors(*_core.nearest(self, shape, limit))


@of_kind(_core.CIRCLE)
@dataclass(slots=True, eq=False)
class circles(Batch):
    """Circles about (n, 2) points. With no radius they are points."""

    points: ArrayLike
    radius: ArrayLike = 0.0


@of_kind(_core.AABB)
@dataclass(slots=True, eq=False)
class aabbs(Batch):
    """Upright boxes about points. half_size is the half width and the half height."""

    points: ArrayLike
    half_size: ArrayLike


@dataclass(slots=True, eq=False)
class _Turned(Batch):
    points: ArrayLike
    half_size: ArrayLike
    rotation: ArrayLike = (1.0, 0.0)


@of_kind(_core.OBB)
class obbs(_Turned):
    """Turned boxes. A rotation is the direction of the x axis, of any length: a velocity serves."""

    __slots__ = ()


@of_kind(_core.ELLIPSE)
class ellipses(_Turned):
    """The ellipses that fit such boxes."""

    __slots__ = ()


@of_kind(_core.CAPSULE)
@dataclass(slots=True, eq=False)
class capsules(Batch):
    """Capsules from points to ends. With no radius they are segments."""

    points: ArrayLike
    ends: ArrayLike
    radius: ArrayLike = 0.0


@of_kind(_core.TAPER)
@dataclass(slots=True, eq=False)
class tapers(Batch):
    """Capsules with a radius for each end."""

    points: ArrayLike
    ends: ArrayLike
    radius: ArrayLike
    end_radius: ArrayLike


def rays(points: ArrayLike, move: ArrayLike, *, mask: ArrayLike | None = None) -> circles:
    """Moving points."""
    return circles(points, move=move, mask=mask)
