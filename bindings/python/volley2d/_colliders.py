"""What shapes and batches share: how the extension reads them, their measures, and rotations."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _results
from ._arrays import array_of
from ._results import Floats, Masses, Points

EVERY_LAYER = 0xFFFFFFFF


class Colliders:
    """A shape or a batch. Its fields are read anew at each call."""

    __slots__ = ()
    _layout: ClassVar[int]

    def bounds(self) -> Points:
        """min_x, min_y, max_x and max_y of each row, with its margin and its whole motion."""
        data, origin, is_single = _core.bounds(self)
        boxes = _results.placed(_results.items(data, _results.VECTOR), origin).reshape(-1, 4)
        return boxes.reshape(4) if is_single else boxes

    def masses(self) -> Masses:
        """The area, centroid and inertia of each row."""
        return _results.masses(*_core.masses(self))


Class = TypeVar("Class", bound=type[Colliders])


def of_kind(kind: int) -> Callable[[Class], Class]:
    """Tells the extension a class's kind, and which of the fields that it knows the class has."""

    def mark(marked: Class) -> Class:
        fields = sum(hasattr(marked, name) << bit for bit, name in enumerate(_core.FIELDS))
        marked._layout = fields << _core.KIND_BITS | kind
        return marked

    return mark


def options(receding: bool = False, inside: bool = False, own_row: bool = False, bare: bool = False) -> int:
    flags = _core.SKIP_RECEDING, _core.SKIP_INSIDE, _core.SKIP_OWN_ROW, _core.BARE_ROWS
    return sum(flag for flag, is_set in zip(flags, (receding, inside, own_row, bare)) if is_set)


def _rotations(angles: ArrayLike, in_degrees: bool) -> Floats:
    array = array_of("angles", angles, "f4")
    both = _results.items(_core.rotations(array.tobytes(), in_degrees), "f4")
    return np.moveaxis(both.reshape(2, *array.shape), 0, -1)


def degrees(angles: ArrayLike) -> Floats:
    """The cosine and sine of each angle, as a last axis of 2, with the same bits on every machine."""
    return _rotations(angles, True)


def radians(angles: ArrayLike) -> Floats:
    """As degrees, for angles in radians."""
    return _rotations(angles, False)
