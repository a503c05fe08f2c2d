"""The lexical measures of numbered words. They equal `lexical.diversity` exactly, and suit long texts."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.metrics.lexical import FACTOR_TTR, Diversity, part_factor
from workbench.metrics.numbered import Numbered, Numbers

_WINDOW = 256  # tokens; most factors are shorter


def diversity_of(numbers: Numbers, *, mtld: bool = True) -> Diversity:
    """MTLD takes most of the time, and is None unless it is wanted."""
    counts = np.bincount(numbers)
    factors = []
    for tokens, gaps in zip((numbers, numbers[::-1]), _gaps(numbers), strict=True) if mtld else ():
        ends = [0, *_factor_ends(gaps)]
        factors.append(len(ends) - 1 + part_factor(tokens[ends[-1] :].tolist()))
    return Diversity.from_counts(len(numbers), int(np.count_nonzero(counts)), int(counts @ counts), factors)


def batches(words: Numbered[str], size: int | None) -> list[Numbers]:
    """Of `size` units each. A shorter last one would raise the mean TTR, so it counts only if it is alone."""
    bounds = words.bounds[::size].tolist() if size else []
    return [words.numbers[start:end] for start, end in pairwise(bounds)] or [words.numbers]


def close_repeats(numbers: Numbers) -> NDArray[np.bool_]:
    """Which tokens repeat a word of their own MTLD factor, reading forward."""
    gaps, _ = _gaps(numbers)
    bounds = [0, *_factor_ends(gaps), len(numbers)]
    return np.asarray(gaps <= np.arange(len(numbers)) - np.repeat(bounds[:-1], np.diff(bounds)))


def _gaps(numbers: Numbers) -> tuple[Numbers, Numbers]:
    """How far back each token's word last stood, forward and backward. A first use is out of reach."""
    keys = numbers.astype(np.int64) << 32
    keys |= np.arange(len(numbers), dtype=np.intc)
    keys.sort()
    steps = np.minimum(np.diff(keys), len(numbers)).astype(np.intc)
    keys &= 0xFFFFFFFF  # leaves the places, word by word
    forward, backward = np.full((2, len(numbers)), len(numbers), np.intc)
    forward[keys[1:]] = backward[::-1][keys[:-1]] = steps
    return forward, backward


def _factor_ends(gaps: Numbers) -> Iterator[int]:
    """A token repeats a word of its factor if its gap is no more than its offset in the factor."""
    start, width = 0, _WINDOW
    offsets, latest = _limits(width)
    while len(window := gaps[start : start + width]):
        repeats = (window <= offsets[: len(window)]).nonzero()[0]
        closing = (repeats <= latest[: len(repeats)]).tobytes().find(1)
        if closing >= 0:
            start, width = start + repeats.item(closing) + 1, _WINDOW
            yield start
        elif len(window) < width:
            return
        elif (width := width * 4) > len(offsets):
            offsets, latest = _limits(width)


def _limits(width: int) -> tuple[Numbers, NDArray[np.intp]]:
    """The offsets in a window, and the last at which a factor's first, second... repeat would close it."""
    offsets = np.arange(width, dtype=np.intc)
    return offsets, (offsets.astype(np.intp) + 1) * 100 // round(100 * (1 - FACTOR_TTR)) - 1
