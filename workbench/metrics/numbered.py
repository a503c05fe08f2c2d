"""A text's words as numbers, unit by unit: four bytes a token, however long the text."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.metrics.figure import Units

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

    def only(self, units: Units) -> "Numbered[Word]":
        starts = self.bounds[units]
        lengths = self.bounds[units + 1] - starts
        bounds = np.concatenate([[0], np.cumsum(lengths)])
        places = np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])
        return Numbered(self.vocabulary, self.numbers[places], bounds)

    def joined(self, other: "Numbered[Word]") -> "Numbered[Word]":
        both = numbered([self.vocabulary, other.vocabulary])
        renumbered = both.numbers[len(self.vocabulary) :][other.numbers]
        bounds = np.concatenate([self.bounds, other.bounds[1:] + self.bounds[-1]])
        return Numbered(both.vocabulary, np.concatenate([self.numbers, renumbered]), bounds)


class Numbering(Generic[Word]):
    """Takes the units a few at a time."""

    def __init__(self) -> None:
        self._places: dict[Word, int] = defaultdict(count().__next__)
        self._numbers, self._bounds = array("i"), array("q", [0])

    def add(self, units: Iterable[Iterable[Word]]) -> None:
        place = self._places.__getitem__
        for unit in units:
            self._numbers.fromlist(list(map(place, unit)))
            self._bounds.append(len(self._numbers))

    def done(self) -> Numbered[Word]:
        return Numbered(list(self._places), np.asarray(self._numbers), np.asarray(self._bounds))


def numbered(units: Iterable[Iterable[Word]]) -> Numbered[Word]:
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
