"""Diversity kept up to date as segments change, for the live gauges."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from workbench.metrics.lexical import Diversity, counted, factor_ends, part_factor


@dataclass(frozen=True, slots=True)
class _Recount:
    """The factors after an edit: old bounds before `kept`, new `ends`, then old bounds from `resumed`."""

    kept: int
    ends: list[int]
    resumed: int
    part: float
    factors: float


class _Reading:
    """The tokens in one direction, and where their MTLD factors begin and end."""

    def __init__(self, tokens: list[Hashable]) -> None:
        self.tokens = tokens
        self._bounds = [0, *factor_ends(tokens)]
        self._part = part_factor(tokens[self._bounds[-1] :])

    def factors(self) -> float:
        return len(self._bounds) - 1 + self._part

    def recount(self, start: int, stop: int, new: Sequence[Hashable]) -> _Recount:
        """Read from the factor that the edit falls in, until a factor ends where one ended before."""
        tokens, bounds = self.tokens, self._bounds
        shift = len(new) - (stop - start)
        kept = bisect_right(bounds, start)
        origin = bounds[kept - 1]
        head = [*tokens[origin:start], *new]
        tail = map(tokens.__getitem__, range(stop, len(tokens)))
        ends = []
        for end in factor_ends(chain(head, tail), origin):
            ends.append(end)
            old = bisect_left(bounds, end - shift)
            if end - shift >= stop and old < len(bounds) and bounds[old] == end - shift:
                resumed, part = old + 1, self._part
                break
        else:
            last = ends[-1] if ends else origin
            resumed = len(bounds)
            part = part_factor(head[last - origin :] + tokens[max(stop, last - shift) :])
        return _Recount(kept, ends, resumed, part, kept - 1 + len(ends) + len(bounds) - resumed + part)

    def replace(self, start: int, stop: int, new: Sequence[Hashable]) -> None:
        recount = self.recount(start, stop, new)
        shift = len(new) - (stop - start)
        self._bounds[recount.kept :] = recount.ends + [end + shift for end in self._bounds[recount.resumed :]]
        self._part = recount.part
        self.tokens[start:stop] = new


class Tally:
    """The diversity of a run of segments. After any edits it equals a full recount exactly."""

    def __init__(self, segments: Iterable[Sequence[Hashable]]) -> None:
        tokens: list[Hashable] = []
        offsets = [0]
        for segment in segments:
            tokens += segment
            offsets.append(len(tokens))
        self._offsets = np.array(offsets)
        self._counts = counted(tokens)
        self._squares = sum(count * count for count in self._counts.values())
        self._forward, self._backward = _Reading(tokens), _Reading(tokens[::-1])

    def diversity(self) -> Diversity:
        factors = [self._forward.factors(), self._backward.factors()]
        return Diversity.from_counts(len(self._forward.tokens), len(self._counts), self._squares, factors)

    def preview(self, index: int, tokens: Sequence[Hashable]) -> Diversity:
        """What `replace` would lead to. Nothing changes."""
        start, stop, size = self._span(index)
        counts, squares = self._recounted(start, stop, tokens)
        types = len(self._counts) + sum(
            (count > 0) - (word in self._counts) for word, count in counts.items()
        )
        factors = [
            self._forward.recount(start, stop, tokens).factors,
            self._backward.recount(size - stop, size - start, tokens[::-1]).factors,
        ]
        return Diversity.from_counts(size + len(tokens) - (stop - start), types, squares, factors)

    def replace(self, index: int, tokens: Sequence[Hashable]) -> None:
        start, stop, size = self._span(index)
        counts, self._squares = self._recounted(start, stop, tokens)
        for word, count in counts.items():
            if count:
                self._counts[word] = count
            else:
                del self._counts[word]
        self._forward.replace(start, stop, tokens)
        self._backward.replace(size - stop, size - start, tokens[::-1])
        self._offsets[index + 1 :] += len(tokens) - (stop - start)

    def _span(self, index: int) -> tuple[int, int, int]:
        """Where a segment starts and stops, and how many tokens there are in all."""
        if not 0 <= index < len(self._offsets) - 1:
            raise IndexError(f"no segment {index}")
        return int(self._offsets[index]), int(self._offsets[index + 1]), int(self._offsets[-1])

    def _recounted(
        self, start: int, stop: int, tokens: Sequence[Hashable]
    ) -> tuple[dict[Hashable, int], int]:
        """The new counts of the words that an edit touches, and the new sum of squares."""
        change = Counter(tokens)
        change.subtract(self._forward.tokens[start:stop])
        counts = {word: self._counts[word] + step for word, step in change.items()}
        return counts, self._squares + sum(
            count**2 - self._counts[word] ** 2 for word, count in counts.items()
        )
