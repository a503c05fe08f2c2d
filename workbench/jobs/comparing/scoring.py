"""From figures to standings: means, the closest to the human, the gap closed, and how sure each is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isclose
from statistics import fmean

from workbench.book.structure import REFERENCE, SOURCE
from workbench.jobs.comparing import inference
from workbench.jobs.comparing.comparison import Correlation, MeasuredBook, Plan, Score
from workbench.jobs.comparing.inference import FEWEST_BOOKS, FEWEST_UNITS, Doubt, Estimate
from workbench.jobs.measuring import Measure, Need
from workbench.progress import Job

LENGTH = "tokens"  # it describes a text, and is nothing to be good at
NO_GAP = 0.01  # a baseline this near the human, as a share, leaves a gap too small to divide by
_FEWEST_POINTS = 3  # any two lie on a line


@dataclass(frozen=True, slots=True)
class Scored:
    scores: Mapping[str, Score]  # by rendering
    method: str
    books: int  # that the means are over


def scored(
    books: Sequence[MeasuredBook],
    measure: Measure,
    renderings: Sequence[str],
    systems: Sequence[str],
    baseline: str,
    plan: Plan,
) -> Job[Scored]:
    values = _like_with_like(books, measure.key, renderings)
    means = {name: fmean(own) for name, own in values.items()}
    doubts: Mapping[str, Doubt] = {}
    method = ""
    if measure.key == LENGTH:
        systems = ()
    elif plan.resamples and values:
        if len(books) > 1:
            doubts = inference.over_books(values, baseline, plan.resamples, plan.seed)
            method = (
                f"intervals from {plan.resamples:,} resamples of the books (none with fewer than "
                f"{FEWEST_BOOKS}), and p from swapping each book's two figures; seed {plan.seed}"
            )
        else:
            doubts, method = yield from _within(books[0], measure.key, baseline, plan)
    closest = _closest(measure, means, systems)
    scores = {}
    for name in renderings:
        doubt = doubts.get(name, Doubt())
        p = None if name == SOURCE else doubt.p  # it is in another language
        gap = _gap_closed(means, name, baseline) if name in systems else None
        scores[name] = Score(means.get(name), doubt.interval, p, gap, name in closest)
    return Scored(scores, method, max(map(len, values.values()), default=0))


def correlation(books: Sequence[MeasuredBook], key: str) -> Correlation | None:
    values = _like_with_like(books, key, (SOURCE, REFERENCE))
    sides = [values.get(name, []) for name in (SOURCE, REFERENCE)]
    if key == LENGTH or any(len(side) < _FEWEST_POINTS or len(set(side)) == 1 for side in sides):
        return None
    from scipy.stats import pearsonr

    r, p = pearsonr(*sides)
    return Correlation(key, float(r), float(p), len(sides[0]))


def _like_with_like(
    books: Sequence[MeasuredBook], key: str, renderings: Sequence[str]
) -> dict[str, list[float]]:
    """The figures of each rendering that has any, over the books in which all of those have one."""
    names = [name for name in renderings if any(book.value(name, key) is not None for book in books)]
    values: dict[str, list[float]] = {}
    for book in books:
        row = [value for name in names if (value := book.value(name, key)) is not None]
        if len(row) == len(names):
            for name, value in zip(names, row, strict=True):
                values.setdefault(name, []).append(value)
    return values


def _within(book: MeasuredBook, key: str, baseline: str, plan: Plan) -> Job[tuple[dict[str, Doubt], str]]:
    estimates = {}
    for name, figures in book.figures.items():
        figure, units = figures[key], len(book.volume.texts[name])
        if name != SOURCE and figure.value is not None and figure.recount and units >= FEWEST_UNITS:
            estimates[name] = Estimate(figure.value, figure.recount, units)
    if not estimates:
        return {}, ""
    baseline = baseline if book.volume.aligned else ""
    if all(estimate.recount.allows_repeats for estimate in estimates.values()):
        doubts = yield from inference.bootstrap(estimates, baseline, plan.resamples, plan.seed)
        return doubts, f"sacrebleu's bootstrap over segments, {plan.resamples:,} resamples, seed {plan.seed}"
    doubts = yield from inference.half_samples(estimates, baseline)
    return doubts, f"Student's t, from balanced halves of up to {inference.MOST_STRETCHES} stretches of text"


def _closest(measure: Measure, means: Mapping[str, float], systems: Sequence[str]) -> set[str]:
    """A score against the reference is itself a closeness to the human. A mark for all would say nothing."""
    own = {name: means[name] for name in systems if name in means}
    if Need.REFERENCE in measure.needs and measure.higher is not None:
        distances = {name: -value if measure.higher else value for name, value in own.items()}
    elif REFERENCE in means:
        distances = {name: abs(value - means[REFERENCE]) for name, value in own.items()}
    else:
        return set()
    closest = {name for name, distance in distances.items() if isclose(distance, min(distances.values()))}
    return closest if len(closest) < len(distances) else set()


def _gap_closed(means: Mapping[str, float], name: str, baseline: str) -> float | None:
    if not {name, baseline, REFERENCE} <= means.keys():
        return None
    if isclose(means[REFERENCE], means[baseline], rel_tol=NO_GAP):
        return None
    return (means[name] - means[baseline]) / (means[REFERENCE] - means[baseline])
