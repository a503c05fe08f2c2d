"""How much of a book's way to its target each chapter should go, so that a plain passage stays plain."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words_of_each
from workbench.tailoring.choice import Choice

_LONGEST, _SHORTEST = 4000, 400  # words; a longer chapter is cut, and a shorter one's MTLD is noise
# How a translator's passage departs from the book's MTLD as the source's and the plain rendering's do.
_SOURCE_SLOPE, _PLAIN_SLOPE = 0.4, 0.5
_LEAST, _MOST = 0.2, 1.5  # no chapter is ruled out, so that every target stays in reach


class Passages:
    def __init__(self, choices: Sequence[Choice], texts: Sequence[Sequence[str]]) -> None:
        """`texts` are the words of each segment before any steering."""
        sources = words_of_each(choice.source.plain for choice in choices)
        whole = range(len(choices))
        books = _mtld(sources, whole), _mtld(texts, whole)
        self._lags = [0.0] * len(choices)  # in logarithms, beyond the whole book's
        for part in _cut(choices, texts):
            own = _mtld(sources, part), _mtld(texts, part)
            if own[0] and own[1] and books[0] and books[1]:
                source, plain = math.log(own[0] / books[0]), math.log(own[1] / books[1])
                self._lags[part.start : part.stop] = [
                    _SOURCE_SLOPE * source + (_PLAIN_SLOPE - 1) * plain
                ] * len(part)

    def shares(self, lift: float) -> list[float]:
        """For each segment, what its gains count for when the book's MTLD is to move by a factor `lift`."""
        way = math.log(lift) or math.inf
        return [min(max(1 + lag / way, _LEAST), _MOST) for lag in self._lags]


def _mtld(texts: Sequence[Sequence[str]], part: range) -> float | None:
    tokens = [word for index in part for word in texts[index]]
    return diversity(tokens).mtld if len(tokens) >= _SHORTEST else None


def _cut(choices: Sequence[Choice], texts: Sequence[Sequence[str]]) -> Iterator[range]:
    for _, members in groupby(range(len(choices)), lambda index: choices[index].chapter):
        chapter = list(members)
        ends = list(accumulate(len(texts[index]) for index in chapter))
        parts = -(-ends[-1] // _LONGEST)
        cuts = [chapter[0] + bisect_left(ends, ends[-1] * part / parts) for part in range(1, parts)]
        yield from (range(*edges) for edges in pairwise([chapter[0], *cuts, chapter[-1] + 1]))
