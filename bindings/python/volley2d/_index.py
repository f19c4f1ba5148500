"""The index: the scans' answers from a tree, many queries at once, and the mover."""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _results
from ._arrays import LIMIT, integer, number, pair
from ._batches import Batch, circles
from ._colliders import Colliders, options
from ._results import ROW, Floats, Impacts, Moves, Neighbors, Origin, Rows
from ._shapes import Shape


def _axis_for(k: int) -> int | None:
    """As in SciPy, a k of 1 gets no axis."""
    return int(k) if k > 1 else None


class Searchable:
    """The queries of an Index, and of a Tracker's rows. Many threads may ask at once."""

    __slots__ = ("_owner",)

    def __init__(self, owner: object) -> None:
        self._owner = owner

    def __len__(self) -> int:
        return _core.index_count(self._owner)

    def overlap(self, shape: Shape) -> Rows:
        """The rows that the shape hits, in the index's order."""
        return np.frombuffer(_core.index_overlap(self._owner, shape), ROW)

    def overlap_many(self, queries: Colliders, *, skip_own_row: bool = False, bare_rows: bool = False) -> Rows:
        """(m, 2) pairs of a query and a row that it hits, ascending by query."""
        flags = options(own_row=skip_own_row, bare=bare_rows)
        return _results.items(_core.index_overlap_many(self._owner, queries, flags), _results.PAIR)

    def pairs(self, other: Batch | None = None) -> Rows:
        """The (m, 2) pairs that hit, unsorted: a row of this and one of other, or else a < b."""
        return _results.items(_core.index_pairs(self._owner, other), _results.PAIR)

    def order(self) -> Rows:
        """Every row, near ones together. Arrays that are kept in this order are faster to use."""
        return _results.items(_core.index_order(self._owner), ROW)

    def cast(
        self,
        queries: Colliders,
        k: int = 1,
        *,
        skip_receding: bool = False,
        skip_inside: bool = False,
        skip_own_row: bool = False,
        bare_rows: bool = False,
    ) -> Impacts:
        """The k rows that each moving query touches first.

        The options pass over rows that are touched but not approached, rows that are hit at time 0,
        and the row with the query's number; bare_rows ignores the rows' margins and motion.
        """
        flags = options(skip_receding, skip_inside, skip_own_row, bare_rows)
        found = _core.index_cast(self._owner, queries, flags, integer("k", k, 1))
        return _results.impacts(*found, _axis_for(k))

    def _search(
        self, queries: Colliders | ArrayLike, k: int, max_distance: float, skip_own_row: bool
    ) -> tuple[bytearray, Origin, bool]:
        return _core.index_nearest(
            self._owner,
            queries if isinstance(queries, Colliders) else circles(queries),
            options(own_row=skip_own_row),
            integer("k", k, 1),
            number("max_distance", max_distance, high=math.inf),
        )

    def nearest(
        self, queries: Colliders | ArrayLike, k: int = 1, *, max_distance: float = math.inf, skip_own_row: bool = False
    ) -> tuple[Floats, Rows]:
        """The distances and rows of the k nearest to each point or shape, nearest first.

        A distance is to the row's surface, and negative inside it. None found is NO_ROW, infinitely far.
        """
        data, _, is_single = self._search(queries, k, max_distance, skip_own_row)
        found = _results.records(data, _results.NEIGHBOR, is_single, _axis_for(k))
        return found["distance"], found["row"]

    def nearest_points(
        self, queries: Colliders | ArrayLike, k: int = 1, *, max_distance: float = math.inf, skip_own_row: bool = False
    ) -> Neighbors:
        """The same, with the nearest point on each row and its normal."""
        return _results.neighbors(*self._search(queries, k, max_distance, skip_own_row), _axis_for(k))

    def move(
        self,
        movers: Colliders,
        *,
        up: ArrayLike = (0.0, 0.0),
        max_slope: float = 45.0,
        step: float = 0.0,
        snap: float = 0.0,
        bounce: float = 0.0,
        one_way: int = 0,
        skip_own_row: bool = False,
        bare_rows: bool = False,
    ) -> Moves:
        """Takes each mover along its move through the rows, sliding along what it meets.

        With an up, it walks on floors of up to max_slope degrees, climbs ledges up to step, and
        follows drops down to snap. A bounce of 1 reflects it. Rows whose layer has no bits but those
        of one_way stop only feet that land on them.
        """
        data, _, is_single = _core.index_move(
            self._owner,
            movers,
            options(own_row=skip_own_row, bare=bare_rows),
            pair("up", up, -LIMIT),
            number("max_slope", max_slope, high=90),
            number("step", step),
            number("snap", snap),
            number("bounce", bounce, high=1),
            integer("one_way", one_way),
        )
        return _results.moves(data, is_single)


class Index(Searchable):
    """A sorted copy of a batch, cheap enough to rebuild at every step."""

    __slots__ = ()

    def __init__(self, batch: Batch) -> None:
        super().__init__(_core.new_index())
        self.rebuild(batch)

    def rebuild(self, batch: Batch) -> None:
        """Takes a new copy, into the memory of the last."""
        _core.index_build(self._owner, batch)
