"""The tracker and the crowd, which give all the pairs of a batch at each step."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _results
from ._arrays import pair
from ._batches import Batch
from ._index import Searchable
from ._results import PAIR, ROW, Manifolds, Rows, Separations


class TrackerStep(NamedTuple):
    """previous is each pair's place one update ago, or NO_ROW. ended has that update's rows."""

    pairs: Rows
    previous: Rows
    manifolds: Manifolds
    ended: Rows
    ended_handles: NDArray[np.uint64]

    @property
    def began(self) -> Rows:
        """The pairs that are new."""
        return np.compress(self.previous == _core.NO_ROW, self.pairs, axis=0)


class Tracker:
    """Follows the pairs of a batch from step to step. index answers queries about its rows."""

    __slots__ = ("index",)

    def __init__(self, *, manifolds: bool = True) -> None:
        self.index = Searchable(_core.new_tracker(_core.WITH_MANIFOLDS if manifolds else 0))

    def update(self, batch: Batch) -> TrackerStep:
        """The sorted pairs and what changed. Give the batch a handle if rows come, go or swap."""
        (pairs, previous, manifolds, ended, handles), origin, _ = _core.tracker_update(self.index._owner, batch)
        return TrackerStep(
            _results.items(pairs, PAIR),
            _results.items(previous, ROW),
            _results.manifolds(manifolds, origin),
            _results.items(ended, PAIR),
            _results.items(handles, (np.uint64, 2)),
        )


class CrowdStep(NamedTuple):
    """A row's span is the start and the length of its list in neighbors.

    order has every row, near ones together. What the crowd was not asked for is empty.
    """

    pairs: Rows
    separations: Separations
    spans: Rows
    neighbors: Rows
    order: Rows


class Crowd:
    """Finds who touches whom afresh at every step. A period above 0 wraps that axis."""

    __slots__ = ("_owner",)

    def __init__(self, *, period: ArrayLike = (0.0, 0.0), separations: bool = False, neighbors: bool = False) -> None:
        flags = _core.WITH_PAIRS
        flags |= (_core.WITH_SEPARATIONS if separations else 0) | (_core.WITH_NEIGHBORS if neighbors else 0)
        self._owner = _core.new_crowd(flags, pair("period", period, 0))

    def update(self, batch: Batch) -> CrowdStep:
        """The pairs, a < b and unsorted, and what else was asked for."""
        pairs, separations, spans, neighbors, order = _core.crowd_update(self._owner, batch)
        return CrowdStep(
            _results.items(pairs, PAIR),
            _results.separations(separations),
            _results.items(spans, PAIR),
            _results.items(neighbors, ROW),
            _results.items(order, ROW),
        )
