"""Every way to link two runs of sentences within a band, and how likely each link is.

A place (i, j) has i source and j target sentences behind it. It has three nodes: in an omission, in an
addition, and between links. So a long gap pays once for beginning, and little for each sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]
Shape = tuple[int, int]

NEVER = -1e9
OMITTING, ADDING, BETWEEN = range(3)


@dataclass(frozen=True, slots=True)
class Band:
    """For each i, the first and the last j that a path may visit. Neither ever falls."""

    low: Ints
    high: Ints

    @staticmethod
    def around(rows: Ints, columns: Ints, size: Shape, margin: int) -> "Band":
        """The band that holds these places, both corners and all within `margin` sentences of them."""
        height, width = size
        low, high = np.full(height + 1, width), np.zeros(height + 1, np.int64)
        np.minimum.at(low, rows, columns)
        np.maximum.at(high, rows, columns)
        low[0], high[-1] = 0, width
        low, high = np.minimum.accumulate(low[::-1])[::-1], np.maximum.accumulate(high)
        low, high = np.minimum(low, np.append(0, high[:-1])), np.maximum(high, np.append(low[1:], 0))
        row, half = np.arange(height + 1), margin // 2
        low, high = low[np.maximum(row - half, 0)], high[np.minimum(row + half, height)]
        return Band(np.maximum(low - half, 0), np.minimum(high + half, width))

    def cut(self, start: Shape, end: Shape) -> "Band":
        rows = slice(start[0], end[0] + 1)
        low, high = (np.clip(edge[rows], start[1], end[1]) - start[1] for edge in (self.low, self.high))
        return Band(low, high)


@dataclass(frozen=True, slots=True)
class Steps:
    """Possible links: each takes `down` source sentences from `row`, and `across` targets from `column`."""

    row: Ints
    column: Ints
    down: Ints
    across: Ints
    goes_on: NDArray[np.bool_]  # continues a gap

    def __getitem__(self, which: Ints | NDArray[np.bool_]) -> "Steps":
        return Steps(
            self.row[which], self.column[which], self.down[which], self.across[which], self.goes_on[which]
        )


class Lattice:
    def __init__(self, band: Band, shapes: Sequence[Shape], lengths: tuple[Floats, Floats]) -> None:
        """`lengths` are comparable across the sides. They rule out the most lopsided merges."""
        widths = band.high - band.low + 1
        first = np.cumsum(widths) - widths - band.low
        rows = np.repeat(np.arange(len(widths)), widths)
        columns = np.arange(len(rows)) - first[rows]
        source, target = (np.append(0, np.cumsum(side)) for side in lengths)
        moves = [(*shape, BETWEEN, BETWEEN) for shape in shapes]
        moves += [(1, 0, state, OMITTING) for state in (BETWEEN, OMITTING)]
        moves += [(0, 1, state, ADDING) for state in (BETWEEN, ADDING)]
        moves += [(0, 0, state, BETWEEN) for state in (OMITTING, ADDING)]
        parts = []
        for down, across, before, after in moves:
            row, column = np.minimum(rows + down, len(widths) - 1), columns + across
            fits = (row == rows + down) & (band.low[row] <= column) & (column <= band.high[row])
            if down + across > 3:
                ours = source[row] - source[rows]
                theirs = target[np.minimum(column, len(target) - 1)] - target[columns]
                fits &= abs(ours - theirs) < 0.33 * (ours + theirs) + 20
            places = np.flatnonzero(fits)
            heads = 3 * (first[row[places]] + column[places]) + after
            parts.append(np.stack([3 * places + before, heads]))
        self._tails, self._heads = np.concatenate(parts, axis=1)
        tail, head = self._tails // 3, self._heads // 3
        self.steps = Steps(
            rows[tail],
            columns[tail],
            rows[head] - rows[tail],
            columns[head] - columns[tail],
            self._tails % 3 != BETWEEN,
        )
        self._levels = 2 * np.repeat(rows + columns, 3) + np.tile([0, 0, 1], len(rows))
        self._forward = _Sweep(self._tails, self._heads, self._levels, BETWEEN)
        self._backward = _Sweep(self._heads, self._tails, -self._levels, len(self._levels) - 1)

    def chances(self, scores: Floats) -> Floats:
        """Each step's probability, where a path's is proportional to the exponential of its score."""
        ahead, behind = self._forward.run(scores, np.logaddexp), self._backward.run(scores, np.logaddexp)
        chances: Floats = np.exp(
            np.clip(ahead[self._tails] + scores + behind[self._heads] - ahead[-1], -60, 0)
        )
        return chances

    def best(self, gains: Floats) -> Ints:
        """The steps that are links on the path that gains most, in order."""
        totals = self._forward.run(gains, np.maximum)
        winners = np.flatnonzero(totals[self._tails] + gains == totals[self._heads])
        arrival = np.zeros(len(totals), np.int64)
        arrival[self._heads[winners]] = winners
        node, path = len(totals) - 1, []
        while node != BETWEEN:
            path.append(arrival[node])
            node = self._tails[arrival[node]]
        return np.array([step for step in path[::-1] if self.steps.down[step] or self.steps.across[step]])


class _Sweep:
    """The steps in an order that settles a whole level of nodes at once."""

    def __init__(self, tails: Ints, heads: Ints, levels: Ints, start: int) -> None:
        self._nodes, self._start = len(levels), start
        order = np.argsort(levels[heads] * len(levels) + heads)
        self._order = order = order[heads[order] != start]
        tails, heads = tails[order], heads[order]
        firsts = np.flatnonzero(np.diff(heads, prepend=-1))
        nodes, ends = heads[firsts], np.append(firsts, len(heads))
        bounds = [0, *(np.flatnonzero(np.diff(levels[nodes])) + 1), len(nodes)]
        self._rounds = [
            (slice(ends[a], ends[b]), tails[ends[a] : ends[b]], firsts[a:b] - ends[a], nodes[a:b])
            for a, b in pairwise(bounds)
        ]

    def run(self, scores: Floats, combine: np.ufunc) -> Floats:
        totals, scores = np.full(self._nodes, NEVER), scores[self._order]
        totals[self._start] = 0
        for steps, tails, firsts, nodes in self._rounds:
            totals[nodes] = combine.reduceat(totals[tails] + scores[steps], firsts)
        return totals
