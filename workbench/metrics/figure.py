"""A measure's result, with the way to take it again on some units and the units that lie behind it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Units = NDArray[np.intp]  # positions in a sample's texts


class Recount(Protocol):
    """Takes a measure again without reading any text."""

    @property
    def allows_repeats(self) -> bool:
        """Whether units may be drawn with replacement, as the bootstrap draws them.

        Not where words are counted across units: a sentence drawn twice is a repetition that nobody wrote.
        Give those each unit at most once, in order, and in long runs for MTLD. The figure of a half is no
        estimate of the whole's, as most depend on length: use only the spread of the halves' figures.
        """

    def __call__(self, units: Units) -> float | None: ...

    def joined(self, other: Any) -> "Recount":
        """With the same measure's recount of another sample after its own n units: n + i is its unit i.

        Swapping i for n + i at random is a paired randomisation test, which is sound for every measure.
        """


@dataclass(frozen=True, slots=True)
class Sums:
    """The recount of a measure that is a formula of counts added up over the units."""

    rows: NDArray[np.float64]  # (units, counts)
    formula: Callable[[NDArray[np.float64]], float | None]
    allows_repeats: bool = True

    def __call__(self, units: Units) -> float | None:
        return self.formula(np.bincount(units, minlength=len(self.rows)) @ self.rows)

    def whole(self) -> float | None:
        return self.formula(self.rows.sum(axis=0))

    def joined(self, other: "Sums") -> "Sums":
        return Sums(np.concatenate([self.rows, other.rows]), self.formula)


def ratio(sums: NDArray[np.float64]) -> float | None:
    """The formula of a share or a mean: the first count over the second."""
    return float(sums[0] / sums[1]) if sums[1] else None


@dataclass(frozen=True, slots=True)
class Evidence:
    unit: int
    value: float | None  # the unit's own
    words: tuple[str, ...] = ()  # those of the unit that count, to be matched without regard to case


def ranked(found: Iterable[Evidence], *, lowest_first: bool = False) -> list[Evidence]:
    """Without those that have no value. Equals keep the text's order."""
    valued = (each for each in found if each.value is not None)
    return sorted(valued, key=lambda each: each.value or 0, reverse=not lowest_first)


@dataclass(frozen=True, slots=True)
class Figure:
    """With no value, either `missing` says what is needed, or the measure is undefined for the text."""

    value: float | None
    signature: str = ""
    missing: str = ""
    recount: Recount | None = field(default=None, compare=False, repr=False)
    # Most telling first, and worked out only when called.
    evidence: Callable[[], Sequence[Evidence]] = field(default=tuple, compare=False, repr=False)
    shows: str = ""  # what the evidence's values and words are, as a caption
