"""The regressions behind the target, for calibrate.py."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.metrics.lexical import Diversity
from workbench.tailoring.calibration import LENGTHS, Calibration, Evidence, Fit, PairFit, Say, at_length
from workbench.tailoring.target import MEASURES

TERMS = {
    "mtld": ("common", "echoes"),
    "yule_i": ("yule_i", "mtld", "overlength"),
    "ttr": ("ttr", "mtld", "overlength"),
}
WHOLE = LENGTHS[-1]  # stands for whole novels, whatever their length
TRUST = dict(zip(LENGTHS, (0.1, 0.3, 0.6, 1, 1), strict=True))  # a short passage is noisy and ill matched
COVERAGE = 0.8
SAYS = np.geomspace(500, 64_000, 29).round(-2).astype(int).tolist()
NARROWINGS = [step / 20 for step in range(10, 0, -1)]  # a half is what independent noise would give


@dataclass(frozen=True)
class Passage:
    pair: str
    slug: str
    length: int
    opening: bool
    share: float  # each translation counts the same at each length, however many passages it gave
    evidence: Evidence
    human: Diversity
    plain: Diversity | None = None
    model: str = ""


def work_of(slug):
    return slug.removesuffix("-second-translation")


class Regression:
    """One measure. The pairs share its slopes, as none has the books to fit its own."""

    def __init__(self, sample, measure, terms, bases=1):
        """The fit is a factor on `bases`, which are earlier estimates."""
        self.terms, self.bases = terms, np.log(np.broadcast_to(bases, len(sample)))
        self.knots = sorted({each.length for each in sample})
        self.pairs, self.slugs, self.lengths, self.shares = (
            np.array([getattr(each, key) for each in sample]) for key in ("pair", "slug", "length", "share")
        )
        self.openings = np.array([each.opening for each in sample])
        self.works = np.array([work_of(each.slug) for each in sample])
        self.words = np.array([each.evidence.words for each in sample])
        self.names = sorted({each.pair for each in sample})
        self.human = np.log([getattr(each.human, measure) for each in sample]) - self.bases
        self.weights = self.shares * [TRUST[each.length] for each in sample]
        knots = np.array(
            [[at_length(unit, count) for unit in np.eye(len(self.knots))] for count in self.words]
        )
        self.levels = np.hstack([knots * (self.pairs == pair)[:, None] for pair in self.names])
        self.rows = np.hstack([self.levels, [[each.evidence.terms[t] for t in terms] for each in sample]])

    def solve(self, kept):
        """Least squares in logarithms, with each level then set so that the arithmetic means agree."""
        rows, human, weights = self.rows[kept], self.human[kept], self.weights[kept]
        solution = np.linalg.solve(rows.T * weights @ rows, rows.T * weights @ human)
        levels = self.levels[kept].T * weights * np.exp(self.bases[kept])
        for _ in range(5):
            solution[: len(levels)] += np.log(levels @ np.exp(human) / (levels @ np.exp(rows @ solution)))
        return solution

    def errors(self, kept):
        """Each kept passage's log error, fitted on the other kept works."""
        errors = np.full(len(kept), np.nan)
        for work in set(self.works[kept]):
            own = self.works == work
            errors[own] = self.human[own] - self.rows[own] @ self.solve(kept & ~own)
        return errors

    def fits(self, kept):
        solution, size = self.solve(kept).round(4).tolist(), len(self.knots)
        slopes = dict(zip(self.terms, solution[self.levels.shape[1] :], strict=True))
        return {
            pair: Fit(slopes, solution[at * size : (at + 1) * size]) for at, pair in enumerate(self.names)
        }

    def margins(self, kept, errors, pair):
        parts = [kept & (self.lengths == length) for length in self.knots]
        return [margin(errors[part], self.shares[part], self.pairs[part] == pair) for part in parts]

    def say(self, kept, errors, fits):
        """The weight with which an opening best foretells its book, and the narrowest band that holds."""
        books = {(self.pairs[at], self.slugs[at]): at for at in np.flatnonzero(self.lengths == WHOLE)}
        part = np.flatnonzero(kept & self.openings & (self.lengths < WHOLE))
        book = [books[self.pairs[at], self.slugs[at]] for at in part]
        margins = np.array([fits[self.pairs[at]].margin(self.words[at]) for at in book])

        def weights(say):
            return say.weight(self.words[part], self.words[book])

        def misses(say):
            return np.abs(errors[book] - weights(say) * errors[part])

        def holds(say):
            return np.mean(misses(say) <= margins * list(map(say.doubt, weights(say)))) >= COVERAGE

        best = min((Say(count, 0) for count in SAYS), key=lambda say: np.sum(misses(say) ** 2))
        return next(filter(holds, (replace(best, narrowing=each) for each in NARROWINGS)), best)


def quantile(errors, weights, share):
    return float(np.quantile(np.abs(errors), share, weights=weights, method="inverted_cdf"))


def margin(errors, weights, own):
    """Half a band's width. A pair's own errors count for half, as it has too few books to count alone."""
    return round(quantile(errors, weights / weights.sum() + own * weights / weights[own].sum(), COVERAGE), 4)


def from_plain(sample, fits, measure):
    """By pair and model, what the plain rendering adds to the estimate from the source."""
    bases = np.array([fits[each.pair][measure].figure(each.evidence) for each in sample])
    restated = [
        replace(each, evidence=Evidence.of_plain(each.evidence.words, getattr(each.plain, measure), base))
        for each, base in zip(sample, bases, strict=True)
    ]
    regression, kept = Regression(restated, measure, ("plain",), bases), np.ones(len(sample), bool)
    models = {each.pair: each.model for each in sample}
    return ((pair, models[pair], fit) for pair, fit in regression.fits(kept).items())


def calibrations(sample, translated):
    """The calibration on every work, and for each work the one without it. `translated` have a plain text."""
    regressions = [Regression(sample, measure, TERMS[measure]) for measure in MEASURES]
    works, names = regressions[0].works, regressions[0].names

    def without(work):
        kept = works != work
        fits, engines, says = {pair: {} for pair in names}, {pair: {} for pair in names}, {}
        rest = [each for each in translated if work_of(each.slug) != work]
        for measure, regression in zip(MEASURES, regressions, strict=True):
            errors = regression.errors(kept)
            found = {
                pair: replace(fit, margins=regression.margins(kept, errors, pair))
                for pair, fit in regression.fits(kept).items()
            }
            says[measure] = regression.say(kept, errors, found)
            for pair, fit in found.items():
                fits[pair][measure] = fit
            for pair, model, fit in from_plain(rest, fits, measure):
                engines[pair].setdefault(model, {})[measure] = fit
        counts = {pair: len(set(works[kept & (regressions[0].pairs == pair)])) for pair in names}
        return Calibration({pair: PairFit(counts[pair], fits[pair], engines[pair]) for pair in names}, says)

    return without(None), {work: without(work) for work in sorted(set(works.tolist()))}
