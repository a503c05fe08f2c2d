"""What each candidate would add to a book's diversity, if it alone were swapped in."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Options:
    """Every candidate of a book as word numbers, end to end. A segment's candidates are adjacent."""

    words: Integers  # [token]
    starts: Integers  # [option] its first token
    lengths: Integers  # [option]
    segments: Integers  # [option]

    @classmethod
    def of(cls, segments: Sequence[Sequence[Sequence[str]]]) -> "Options":
        options = list(itertools.chain.from_iterable(segments))
        numbers, words = defaultdict[str, int](itertools.count().__next__), array("q")
        for option in options:  # one call for the whole book would keep the window's thread waiting
            words.extend(map(numbers.__getitem__, option))
        lengths = np.array([len(option) for option in options], np.int64)
        return cls(
            np.array(words, np.int64),
            np.cumsum(lengths) - lengths,
            lengths,
            np.repeat(np.arange(len(segments)), [len(segment) for segment in segments]),
        )

    def tokens(self, option: int) -> list[int]:
        start = self.starts[option]
        return list(self.words[start : start + self.lengths[option]].tolist())

    def text(self, chosen: Integers) -> Integers:
        """The book's words, given an option for each segment."""
        lengths = self.lengths[chosen]
        shifts = self.starts[chosen] - (np.cumsum(lengths) - lengths)
        return np.asarray(self.words[np.repeat(shifts, lengths) + np.arange(lengths.sum())])


def gains(options: Options, chosen: Integers, reach: float) -> tuple[Floats, Floats]:
    """Each option's gain over its segment's chosen one, for MTLD and for Yule's I.

    The first is in close repeats avoided, where a repeat counts less with distance and nothing beyond
    `reach` words. The second is in words new to the book. Neither pays for mere length or brevity.
    """
    text = options.text(chosen)
    size, count = len(text), len(options.lengths)

    # Tokens in order of option, word and place. A run is one word's uses in one option.
    owners = np.repeat(np.arange(count), options.lengths)
    keys = owners * (options.words.max() + 1) + options.words
    order = np.argsort(keys, kind="stable")
    places = order - options.starts[owners]
    opens = np.diff(keys[order], prepend=-1) != 0
    first = np.flatnonzero(opens)
    uses = np.diff(first, append=len(order))
    owner, word = owners[first], options.words[order[first]]

    # The same word's nearest uses in the book, before and after the option's segment.
    stride = 2 * (size + int(reach) + 1)  # so that another word's uses are always out of reach
    book = np.concatenate(
        [[-stride], np.sort(text * stride + np.arange(size)), [np.iinfo(np.int64).max // 2]]
    )
    ends = np.cumsum(options.lengths[chosen])
    stop = word * stride + ends[options.segments[owner]]
    start = stop - options.lengths[chosen][options.segments[owner]]
    left, right = np.searchsorted(book, start), np.searchsorted(book, stop)
    before, after = start - book[left - 1], book[right] - stop

    def closeness(distance: Integers) -> Floats:
        return np.maximum(1 - distance / reach, 0)

    def by_option(values: Floats) -> Floats:
        return np.bincount(owner, values, count).astype(np.float64)

    length = options.lengths[owner]
    repeats = by_option(
        closeness(before + places[first])
        + closeness(after + length - places[first + uses - 1])
        - closeness(before + length + after)
        + np.add.reduceat(closeness(np.diff(places, prepend=0)) * ~opens, first)
    )

    # Yule's I is about V² / S, so a new word is worth as much as S falling by 2 S / V.
    counts = np.bincount(text, minlength=options.words.max() + 1)
    elsewhere = counts[word] - (right - left)
    worth = 2 * np.dot(counts, counts) / np.count_nonzero(counts)
    novelty = by_option((elsewhere == 0) - uses * (2 * elsewhere + uses) / worth)

    def gain(values: Floats) -> Floats:
        beyond_length = values - options.lengths * values[chosen].sum() / size
        return np.asarray(beyond_length - beyond_length[chosen][options.segments])

    return gain(-repeats), gain(novelty)
