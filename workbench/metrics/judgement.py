"""Statistics of people's judgements. What is undefined is None."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean, stdev
from typing import TypeVar

Value = TypeVar("Value", bound=Hashable)

_ROUNDING = 1e-9  # means of whole ratings that differ by less than this are equal


@dataclass(frozen=True, slots=True)
class PairedTest:
    """Student's, two-sided. It needs two pairs whose differences are not all the same."""

    pairs: int
    difference: float | None  # the mean of first less second
    t: float | None = None
    p: float | None = None
    low: float | None = None  # the difference's 95% interval
    high: float | None = None


def mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def deviation(values: Sequence[float]) -> float | None:
    return stdev(values) if len(values) > 1 else None


def paired_t(pairs: Iterable[tuple[float, float]]) -> PairedTest:
    from scipy.special import stdtr, stdtrit

    differences = [first - second for first, second in pairs]
    count, centre, spread = len(differences), mean(differences), deviation(differences)
    if centre is None or spread is None or spread < _ROUNDING:
        return PairedTest(count, centre)
    error = spread / math.sqrt(count)
    t, reach = centre / error, error * float(stdtrit(count - 1, 0.975))
    return PairedTest(count, centre, t, 2 * float(stdtr(count - 1, -abs(t))), centre - reach, centre + reach)


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Each p adjusted for how many tests were made. An undefined test does not count."""
    ranked = sorted((p, index) for index, p in enumerate(ps) if p is not None)
    scaled = accumulate((min(1.0, p * (len(ranked) - rank)) for rank, (p, _) in enumerate(ranked)), max)
    adjusted = {index: p for (_, index), p in zip(ranked, scaled, strict=True)}
    return [adjusted.get(index) for index in range(len(ps))]


def nominal_alpha(units: Iterable[Sequence[Hashable]]) -> float | None:
    """Krippendorff's alpha. A unit is the answers that one thing got, from however many raters."""
    return _alpha([unit for unit in units if len(unit) > 1], lambda one, other: one != other)


def ordinal_alpha(units: Iterable[Sequence[int]]) -> float | None:
    """Krippendorff's alpha where two ratings are as far apart as their mid-ranks among all ratings."""
    shared = [unit for unit in units if len(unit) > 1]
    counts = sorted(Counter(value for unit in shared for value in unit).items())
    reached = accumulate(count for _, count in counts)
    rank = {value: end - count / 2 for (value, count), end in zip(counts, reached, strict=True)}
    return _alpha(shared, lambda one, other: (rank[one] - rank[other]) ** 2)


def _alpha(units: Sequence[Sequence[Value]], distance: Callable[[Value, Value], float]) -> float | None:
    def disagreement(values: Sequence[Value]) -> float:
        counts = Counter(values).items()
        return sum(m * n * distance(a, b) for a, m in counts for b, n in counts) / (len(values) - 1)

    expected = disagreement([value for unit in units for value in unit])
    return 1 - sum(map(disagreement, units)) / expected if expected else None
