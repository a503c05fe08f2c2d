"""Where each word stands in a book, and so what a change would add to its diversity."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from itertools import accumulate

from workbench.tailoring.changes import Change

_REPEATS = 0.28  # the share of an MTLD factor's words that are repeats


class Ledger:
    """Places stay as they were before any change. A few words' drift is nothing to a gain's reach."""

    def __init__(self, segments: Sequence[Sequence[str]], reach: float) -> None:
        self._starts, self._reach = [0, *accumulate(map(len, segments))], reach
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(word for segment in segments for word in segment):
            self._places[word].append(place)
        # Yule's I is about V² / S, so a new word is worth as much as S falling by 2 S / V.
        squares = sum(len(places) ** 2 for places in self._places.values())
        self._worth = 2 * squares / len(self._places) if squares else 1
        self._fresh = len(self._places) / max(self._starts[-1], 1) / 2  # new words that any word brings

    def copy(self) -> "Ledger":
        other = copy(self)
        other._places = defaultdict(list, {word: places.copy() for word, places in self._places.items()})
        return other

    def gains(self, change: Change) -> tuple[float, float]:
        """For MTLD, in close repeats avoided; and for Yule's I, in words new to the book."""
        start, spread, novelty = self._starts[change.segment], 0.0, 0.0
        for word, offset in change.gone:
            if places := self._places[word]:
                at = _nearest(places, start + offset)
                spread += self._crowding(places, at - 1, places[at], at + 1)
                novelty += (2 * len(places) - 1) / self._worth - (len(places) == 1)
        for word, offset in change.come:
            places = self._places[word]
            at = bisect_left(places, start + offset)
            spread -= self._crowding(places, at - 1, start + offset, at)
            novelty -= (2 * len(places) + 1) / self._worth - (not places)
        # Neither pays for mere length or brevity.
        growth = len(change.come) - len(change.gone)
        return spread + growth * _REPEATS, novelty - growth * self._fresh

    def enter(self, change: Change, *, undo: bool = False) -> None:
        start = self._starts[change.segment]
        gone, come = (change.come, change.gone) if undo else (change.gone, change.come)
        for word, offset in gone:
            if places := self._places[word]:
                del places[_nearest(places, start + offset)]
        for word, offset in come:
            insort(self._places[word], start + offset)

    def _crowding(self, places: list[int], before: int, place: int, after: int) -> float:
        """The repeats that a use adds between two others. One counts less with distance."""
        reach = self._reach
        left = place - places[before] if before >= 0 else reach
        right = places[after] - place if after < len(places) else reach
        if left >= reach:
            return (reach - right) / reach if right < reach else 0.0
        if right >= reach:
            return (reach - left) / reach
        return ((reach - left) + (reach - right) - max(reach - left - right, 0)) / reach


def _nearest(places: list[int], place: int) -> int:
    at = bisect_left(places, place)
    return at - 1 if at == len(places) or (at and place - places[at - 1] < places[at] - place) else at
