"""A text's words as numbers, unit by unit: four bytes a token, however long the text."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.metrics.figure import Evidence, Units, ranked

Word = TypeVar("Word", bound=Hashable)
Numbers = NDArray[np.intc]


@dataclass(frozen=True, slots=True)
class Numbered(Generic[Word]):
    vocabulary: Sequence[Word]
    numbers: Numbers  # each token's place in the vocabulary
    bounds: NDArray[np.int64]  # where each unit starts, and then where the last ends

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def unit(self, index: int) -> list[Word]:
        numbers = self.numbers[self.bounds[index] : self.bounds[index + 1]]
        return [self.vocabulary[number] for number in numbers.tolist()]

    def frequencies(self) -> NDArray[np.intp]:
        return np.bincount(self.numbers, minlength=len(self.vocabulary))

    def evidence(self, counted: NDArray[np.bool_]) -> list[Evidence]:
        """The units that have any of the counted tokens, those with most first."""
        places = np.flatnonzero(counted)
        words = [self.vocabulary[number] for number in self.numbers[places].tolist()]
        spans = pairwise(places.searchsorted(self.bounds).tolist())
        found = (
            Evidence(unit, end - start, tuple(map(str, dict.fromkeys(words[start:end]))))
            for unit, (start, end) in enumerate(spans)
            if end > start
        )
        return ranked(found)

    def only(self, units: Units) -> "Numbered[Word]":
        starts, ends = self.bounds[units], self.bounds[units + 1]
        bounds = np.concatenate([[0], np.cumsum(ends - starts)])
        return Numbered(self.vocabulary, self.numbers[spanned(starts, ends)], bounds)

    def joined(self, other: "Numbered[Word]") -> "Numbered[Word]":
        both = numbered([self.vocabulary, other.vocabulary])
        renumbered = both.numbers[len(self.vocabulary) :][other.numbers]
        bounds = np.concatenate([self.bounds, other.bounds[1:] + self.bounds[-1]])
        return Numbered(both.vocabulary, np.concatenate([self.numbers, renumbered]), bounds)


def spanned(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.intp]:
    """Every place from each start up to its end."""
    lengths = ends - starts
    return np.asarray(np.repeat(ends - lengths.cumsum(), lengths) + np.arange(lengths.sum()))


class Numbering(Generic[Word]):
    """Takes the units a few at a time."""

    def __init__(self) -> None:
        self._places: dict[Word, int] = defaultdict(count().__next__)
        self._numbers, self._bounds = array("i"), array("q", [0])

    def places(self, words: Iterable[Word]) -> Numbers:
        """A word that is new joins the vocabulary."""
        return np.fromiter(map(self._places.__getitem__, words), np.intc)

    def extend(self, numbers: Numbers, ends: NDArray[np.intp]) -> None:
        """`ends` has the offset in `numbers` after each unit."""
        self._bounds.frombytes((ends + len(self._numbers)).astype(np.int64).tobytes())
        self._numbers.frombytes(numbers.tobytes())

    def add(self, units: Iterable[Sequence[Word]]) -> None:
        units = list(units)
        self.extend(self.places(chain.from_iterable(units)), np.fromiter(map(len, units), np.intp).cumsum())

    def done(self) -> Numbered[Word]:
        return Numbered(list(self._places), np.asarray(self._numbers), np.asarray(self._bounds))


def numbered(units: Iterable[Sequence[Word]]) -> Numbered[Word]:
    numbering = Numbering[Word]()
    numbering.add(units)
    return numbering.done()


@dataclass(frozen=True, slots=True)
class Pooled(Generic[Word]):
    """The recount of a measure that counts words across units."""

    words: Numbered[Word]
    formula: Callable[[Numbered[Word]], float | None]
    allows_repeats: bool = False

    def __call__(self, units: Units) -> float | None:
        return self.formula(self.words.only(units))

    def joined(self, other: "Pooled[Word]") -> "Pooled[Word]":
        return Pooled(self.words.joined(other.words), self.formula)
