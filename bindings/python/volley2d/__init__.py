"""Batched 2D collision tests on NumPy arrays, with the same bits on every machine."""

from . import _core
from ._atlas import Atlas, Instance, instances
from ._batches import Batch, aabbs, capsules, circles, ellipses, obbs, rays, tapers
from ._colliders import Colliders, degrees, radians
from ._core import backend, backends, use_backend
from ._index import Index, Searchable
from ._results import Impacts, Manifolds, Masses, Moves, Neighbors, Separations
from ._shapes import AABB, OBB, Capsule, Circle, Ellipse, Ray, Shape, Taper
from ._steps import Crowd, CrowdStep, Tracker, TrackerStep

__all__ = [
    "AABB", "OBB", "Capsule", "Circle", "Ellipse", "Instance", "Ray", "Taper", "Shape",
    "aabbs", "obbs", "capsules", "circles", "ellipses", "instances", "rays", "tapers", "Batch",
    "Colliders", "Atlas", "Index", "Searchable", "Tracker", "Crowd", "degrees", "radians",
    "CrowdStep", "Impacts", "Manifolds", "Masses", "Moves", "Neighbors", "Separations", "TrackerStep",
    "NO_ROW", "backend", "backends", "use_backend",
]

__version__ = _core.VERSION

# Stands for a row that was not found. As an index it raises IndexError, where -1 would not.
NO_ROW = _core.NO_ROW
