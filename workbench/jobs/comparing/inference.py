"""Intervals and paired tests. Each way of drawing gives the same draws to every rendering."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from workbench.jobs.measuring import Recount
from workbench.progress import Job, Progress

Values = NDArray[np.float64]

FEWEST_UNITS, FEWEST_BOOKS = 8, 5  # for an interval
MOST_STRETCHES = 32
_TAIL = 0.025
_AT_ONCE = 50  # draws between two chances to cancel


@dataclass(frozen=True, slots=True)
class Doubt:
    interval: tuple[float, float] | None = None
    p: float | None = None


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    recount: Recount
    units: int


def bootstrap(
    estimates: Mapping[str, Estimate], baseline: str, resamples: int, seed: int
) -> Job[dict[str, Doubt]]:
    """sacrebleu's paired bootstrap, draw for draw, for any measure that adds up over units."""
    drawn = {}
    for name, estimate in estimates.items():
        random, found = np.random.default_rng(seed), []
        for done in range(resamples):
            if not done % _AT_ONCE:
                yield Progress("Resampling")
            found.append(estimate.recount(random.choice(estimate.units, estimate.units)))
        drawn[name] = np.array(found, float)
    doubts = {}
    for name, values in drawn.items():
        if np.isnan(values).any():
            continue
        ranked, tail, p = np.sort(values), int(resamples * _TAIL), None
        if name != baseline and baseline in drawn and not np.isnan(drawn[baseline]).any():
            apart = np.abs(values - drawn[baseline])
            observed = abs(estimates[name].value - estimates[baseline].value)
            # sacrebleu counts only greater differences, and so finds a system unlike itself.
            p = (int(np.sum(apart - apart.mean() > observed)) + 1) / (resamples + 1) if observed else 1.0
        doubts[name] = Doubt((float(ranked[tail]), float(ranked[-tail - 1])), p)
    return doubts


def half_samples(estimates: Mapping[str, Estimate], baseline: str) -> Job[dict[str, Doubt]]:
    """For measures that count words across units, where a unit drawn twice would pass for repetition.

    The text is cut into stretches and split in two by each row of a Hadamard matrix. For a mean, the mean
    square of half the difference between the halves is exactly its squared standard error. The differences
    are taken as shares, since a half's figure is on another scale than the whole's.
    """
    from scipy.linalg import hadamard
    from scipy.stats import t

    errors = {}
    for name, estimate in estimates.items():
        stretches = min(MOST_STRETCHES, 1 << (estimate.units.bit_length() - 1))
        stretch_of = np.arange(estimate.units) * stretches // estimate.units
        halves = []
        for row in hadamard(stretches)[1:]:
            yield Progress("Resampling")
            halves.append([estimate.recount(np.flatnonzero(row[stretch_of] == side)) for side in (1, -1)])
        one, other = np.array(halves, float).T
        if np.all(one + other > 0):
            errors[name] = estimate.value * (one - other) / (one + other)
    doubts = {}
    for name, error in errors.items():
        value, p = estimates[name].value, None
        reach = float(t.isf(_TAIL, len(error))) * _root_mean_square(error)
        if name != baseline and baseline in errors:
            observed = abs(value - estimates[baseline].value)
            spread = _root_mean_square(error - errors[baseline])
            p = float(2 * t.sf(observed / spread, len(error))) if spread else None if observed else 1.0
        doubts[name] = Doubt((max(0.0, value - reach), value + reach), p)
    return doubts


def over_books(
    values: Mapping[str, Sequence[float]], baseline: str, resamples: int, seed: int
) -> dict[str, Doubt]:
    """A bootstrap of the mean over books, and a test that swaps each book's two figures."""
    doubts = {}
    for name, own in values.items():
        paired = name != baseline and baseline in values and len(own) > 1
        p = _swapped(np.subtract(own, values[baseline]), resamples, seed) if paired else None
        doubts[name] = Doubt(_mean_interval(np.array(own), resamples, seed), p)
    return doubts


def _mean_interval(values: Values, resamples: int, seed: int) -> tuple[float, float] | None:
    from scipy.stats import t

    books = len(values)
    if books < FEWEST_BOOKS:
        return None
    means = np.random.default_rng(seed).choice(values, (resamples, books)).mean(axis=1)
    # Plain percentiles are too narrow for a few books, so they are widened as Student's t widens the normal.
    tail = NormalDist().cdf(float(t.ppf(_TAIL, books - 1)) * (books / (books - 1)) ** 0.5)
    low, high = np.quantile(means, [tail, 1 - tail])
    return float(low), float(high)


def _swapped(differences: Values, resamples: int, seed: int) -> float:
    from scipy.stats import permutation_test

    result = permutation_test(
        (differences,),
        lambda each, axis: np.abs(each.mean(axis=axis)),
        permutation_type="samples",
        alternative="greater",
        n_resamples=max(resamples, 2 ** min(len(differences), 12)),  # every swap, for up to 12 books
        rng=np.random.default_rng(seed),
    )
    return float(result.pvalue)


def _root_mean_square(values: Values) -> float:
    return float(np.sqrt(np.mean(values**2)))
