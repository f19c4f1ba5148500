"""Single colliders."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from . import _core, _results
from ._arrays import number
from ._colliders import EVERY_LAYER, Colliders, of_kind
from ._results import Points


@dataclass(slots=True, kw_only=True)
class Shape(Colliders):
    """One collider. With a move or a turn its tests are swept.

    A pair hits when its gap is within both margins, each layer shares a bit with the other's mask,
    and the two are not in one group other than 0.
    """

    move: ArrayLike = (0.0, 0.0)
    turn: float = 0.0
    margin: float = 0.0
    layer: int = EVERY_LAYER
    mask: int = EVERY_LAYER
    group: int = 0

    def overlaps(self, other: "Shape") -> bool:
        """Whether the two hit. Touching counts."""
        return len(_core.overlap(self, other)) > 0

    def outline(self, tolerance: float) -> Points:
        """The corners of a polygon within tolerance of the shape, to draw it by."""
        data, origin, _ = _core.outline(self, number("tolerance", tolerance, 2.0**-126))
        return _results.placed(_results.items(data, _results.VECTOR), origin)


@of_kind(_core.CIRCLE)
@dataclass(slots=True)
class Circle(Shape):
    """With no radius it is a point."""

    x: float
    y: float
    radius: float = 0.0


@of_kind(_core.AABB)
@dataclass(slots=True)
class AABB(Shape):
    """An upright box about x, y."""

    x: float
    y: float
    half_width: float
    half_height: float


@dataclass(slots=True)
class _Turned(Shape):
    x: float
    y: float
    half_width: float
    half_height: float
    rotation: ArrayLike = (1.0, 0.0)


@of_kind(_core.OBB)
class OBB(_Turned):
    """A turned box. Its rotation is the direction of its x axis, of any length."""

    __slots__ = ()


@of_kind(_core.ELLIPSE)
class Ellipse(_Turned):
    """The ellipse that fits an OBB."""

    __slots__ = ()


@of_kind(_core.CAPSULE)
@dataclass(slots=True)
class Capsule(Shape):
    """With no radius it is a segment."""

    x: float
    y: float
    end_x: float
    end_y: float
    radius: float = 0.0


@of_kind(_core.TAPER)
@dataclass(slots=True)
class Taper(Shape):
    """The hull of two discs."""

    x: float
    y: float
    end_x: float
    end_y: float
    radius: float
    end_radius: float


def Ray(x: float, y: float, move_x: float, move_y: float, *, mask: int = EVERY_LAYER) -> Circle:
    """A moving point."""
    return Circle(x, y, move=(move_x, move_y), mask=mask)
