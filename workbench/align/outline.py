"""The rough course of a translation through its source, found by comparing whole passages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from workbench.align.lattice import Band, Floats, Ints
from workbench.align.words import Bags, Ties

_MOST_PASSAGES = 2000  # so that comparing each with each costs no more for a longer book
_FEWEST_SENTENCES = 4
_KEYS = 4096
_CHANCE = 1.0  # standard deviations of likeness that a pair of passages must pass to be worth visiting


@dataclass(frozen=True, slots=True)
class Outline:
    band: Band
    size: int  # sentences in a passage
    pairs: tuple[Ints, Ints]  # passages on the path
    strength: float  # the path's gain, for each passage of the shorter text


def passage_size(sources: int, targets: int) -> int:
    return max(_FEWEST_SENTENCES, -(-max(sources, targets) // _MOST_PASSAGES))


def by_words(ties: Ties) -> Floats:
    """[source passages, target passages]: how alike their words are."""
    size = passage_size(len(ties.source), len(ties.target))
    uses = Counter(chain(*ties.source, *ties.target))
    keys = sorted(uses, key=lambda key: (-uses[key], key))
    index = {key: number % _KEYS for number, key in enumerate(keys)}  # the rarest keys share columns

    def table(bags: Bags) -> Floats:
        passages = np.zeros((-(-len(bags) // size), min(len(keys), _KEYS)), np.float32)
        for start in range(0, len(bags), size):
            for key in sorted(frozenset().union(*bags[start : start + size])):
                passages[start // size, index[key]] += ties.worth[key] ** 1.5
        return passages

    return likeness(table(ties.source), table(ties.target))


def likeness(source: Floats, target: Floats) -> Floats:
    """Cosines between passages, in standard deviations above what each has with any other."""
    source, target = (
        side / (np.linalg.norm(side, axis=1, keepdims=True) + 1e-6) for side in (source, target)
    )
    cosines: Floats = source @ target.T
    for axis in (0, 1):
        cosines -= cosines.sum(axis, keepdims=True) / (cosines.shape[axis] + 2)
    cosines /= cosines.std() + 1e-6
    return cosines


def outline(likenesses: Sequence[Floats], sources: int, targets: int) -> Outline:
    alike = np.sum(likenesses, axis=0)
    alike /= alike.std() + 1e-6
    rows, columns, gain = _course(np.minimum(alike, 6) - _CHANCE)
    near = np.flatnonzero(
        (np.diff(rows) <= 2) & (np.diff(columns) <= 2) & (rows < rows[-1])[:-1] & (columns < columns[-1])[:-1]
    )
    pairs = rows[near], columns[near]
    rows, columns = _bridged(rows, columns)
    size = passage_size(sources, targets)
    places = np.minimum(rows * size, sources), np.minimum(columns * size, targets)
    return Outline(
        Band.around(*places, (sources, targets), 2 * size + 12), size, pairs, gain / min(alike.shape)
    )


def _course(gains: Floats) -> tuple[Ints, Ints, float]:
    """The corners of the best rising path. Leaving it for a gap costs, so chance likenesses lead nowhere."""
    height, width = gains.shape
    leaving, turning = 4.0, 0.5
    totals = np.zeros((height + 2, width + 2), np.float32)  # of paths that end by pairing these passages
    bests = np.zeros_like(totals)  # of paths that end anywhere up to here
    moves = np.zeros((height, width), np.int8)
    for row in range(height):
        above = np.append(0, gains[row - 1, :]) if row else np.zeros(width + 1)
        options = np.stack(
            [
                totals[row + 1, 1:-1],
                totals[row, 1:-1] + above[1:] / 2 - turning,
                totals[row + 1, :-2] + np.append(0, gains[row, :-1]) / 2 - turning,
                bests[row + 1, 1:-1] - leaving,
            ]
        )
        moves[row] = options.argmax(0)
        totals[row + 2, 2:] = options.max(0) + gains[row]
        bests[row + 2] = np.maximum.accumulate(np.maximum(bests[row + 1], totals[row + 2]))

    def best_before(row: int, column: int) -> tuple[int, int]:
        """Where the best path ends that keeps above this row and left of this column."""
        total = bests[row + 1, column + 1]
        found = int(np.searchsorted(bests[: row + 2, column + 1], total))
        return found - 2, int(np.searchsorted(bests[found, : column + 2], total)) - 2

    corners = [(height, width)]
    row, column = best_before(height, width)
    while row >= 0 and column >= 0:
        corners += (row + 1, column + 1), (row, column)
        move = moves[row, column]
        row, column = (
            best_before(row, column) if move == 3 else (row - 1 - (move == 1), column - 1 - (move == 2))
        )
    corners.append((0, 0))
    rows, columns = np.array(corners[::-1]).T
    return rows, columns, float(bests[-1, -1])


def _bridged(rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
    """With places across each gap: all of a small one, and a straight line over a large one."""
    places = [np.stack([rows, columns])]
    for index in np.flatnonzero(np.diff(rows) + np.diff(columns) > 2):
        (top, bottom), (left, right) = rows[index : index + 2], columns[index : index + 2]
        if min(bottom - top, right - left) <= 12:
            places.append(np.array([[top, bottom], [right, left]]))
        else:
            places.append(
                np.linspace((top, left), (bottom, right), bottom - top + right - left, dtype=np.int64).T
            )
    across, along = np.concatenate(places, axis=1)
    return across, along
