"""Rebuild resources/calibration/targets.json, and print how it does on works that it has not seen.

python tests/benchmarks/calibrate.py ../shared/corpus --cache DIR
"""

import csv
import json
import math
import sys
from collections import Counter
from dataclasses import asdict, astuple, dataclass, replace
from pathlib import Path

import numpy as np

from workbench.formats import read_book
from workbench.metrics.lexical import Diversity, diversity
from workbench.metrics.tokens import words
from workbench.tailoring.calibration import (
    LENGTHS,
    SHIPPED,
    Calibration,
    Evidence,
    Fit,
    PairFit,
    Say,
    at_length,
    current,
    using,
)
from workbench.tailoring.target import MEASURES, Pages, refined

HELD_OUT = Path(__file__).with_name("held_out_targets.jsonl")
TERMS = {
    "mtld": ("common", "echoes"),
    "yule_i": ("yule_i", "mtld", "overlength"),
    "ttr": ("ttr", "mtld", "overlength"),
}
WHOLE = LENGTHS[-1]  # stands for whole novels, whatever their length
TRUST = dict(zip(LENGTHS, (0.1, 0.3, 0.6, 1, 1), strict=True))  # a short passage is noisy and ill matched
PASSAGES = 24  # at most, of each length from each book
COVERAGE = 0.8
SAYS = np.geomspace(500, 64_000, 29).round(-2).astype(int).tolist()
NARROWINGS = [step / 20 for step in range(10, 0, -1)]  # a half is what independent noise would give
CONFIRMED = (0, 1_000, 5_000, 15_000)


def work_of(slug):
    return slug.removesuffix("-second-translation")


def held_out(work):
    """A context in which the product's targets are fitted without this work, in any language."""
    fits = dict(map(json.loads, HELD_OUT.read_text(encoding="utf-8").splitlines()))
    return using(Calibration.from_json(fits[work_of(work)]) if work_of(work) in fits else current())


@dataclass(frozen=True)
class Translation:
    pair: str
    slug: str
    source: list[str]
    human: list[str]
    marks: tuple

    def part(self, start, length):
        """Landmarks place the passage; its length follows the whole book's ratio, which is steadier."""
        size = round(length * len(self.human) / len(self.source))
        at = int(np.clip(np.interp(start + length / 2, *self.marks) - size / 2, 0, len(self.human) - size))
        return self.source[start : start + length], self.human[at : at + size]


@dataclass(frozen=True)
class Passage:
    pair: str
    slug: str
    length: int
    opening: bool
    share: float  # each translation counts the same at each length, however many passages it gave
    evidence: Evidence
    human: Diversity


def tokens(path):
    return words(" ".join(segment.text.plain for segment in read_book(path, path.stem).segments()))


def landmarks(source, human):
    """Matching offsets in both texts: the nth uses of names that both spell alike and use equally often."""
    counts, others = Counter(source), Counter(human)
    names = {word for word, count in counts.items() if len(word) > 3 and count == others[word]}
    ours, theirs = (
        np.array([at for _, at in sorted((word, at) for at, word in enumerate(text) if word in names)])
        for text in (source, human)
    )
    order = np.argsort(ours)
    ours, drift = ours[order], (theirs - ours * len(human) / len(source))[order]
    # A running median drops the chance matches.
    steady = np.median(np.lib.stride_tricks.sliding_window_view(np.pad(drift, 4), 9), axis=1)
    matched = np.maximum.accumulate(np.clip(ours * len(human) / len(source) + steady, 0, len(human)))
    return [0, *ours, len(source)], [0, *matched, len(human)]


def translations(corpus):
    with (corpus / "PAIRS.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["status"] == "whole"]
    for row in rows:
        folder = corpus / "pairs" / row["pair"] / row["slug"]
        source, human = (tokens(folder / f"{code}.txt") for code in row["pair"].split("-"))
        yield Translation(row["pair"], row["slug"], source, human, landmarks(source, human))


def passages(book):
    size = len(book.source)
    for length in LENGTHS:
        starts = np.linspace(0, size - length, min(PASSAGES, max(2, size // length)), dtype=int)
        parts = [(book.source, book.human)] if length == WHOLE else [book.part(at, length) for at in starts]
        for number, (source, human) in enumerate(parts):
            evidence = Evidence.of(source, book.pair.split("-")[0])
            yield Passage(
                book.pair, book.slug, length, not number, 1 / len(parts), evidence, diversity(human)
            )


class Regression:
    """One measure. The pairs share its slopes, as none has the books to fit its own."""

    def __init__(self, sample, measure):
        self.measure = measure
        self.pairs, self.slugs, self.lengths, self.shares = (
            np.array([getattr(each, key) for each in sample]) for key in ("pair", "slug", "length", "share")
        )
        self.openings = np.array([each.opening for each in sample])
        self.works = np.array([work_of(each.slug) for each in sample])
        self.words = np.array([each.evidence.words for each in sample])
        self.names = sorted({each.pair for each in sample})
        self.human = np.log([getattr(each.human, measure) for each in sample])
        self.weights = self.shares * [TRUST[each.length] for each in sample]
        knots = np.array([[at_length(unit, count) for unit in np.eye(len(LENGTHS))] for count in self.words])
        self.levels = np.hstack([knots * (self.pairs == pair)[:, None] for pair in self.names])
        terms = [[each.evidence.terms[term] for term in TERMS[measure]] for each in sample]
        self.rows = np.hstack([self.levels, terms])

    def solve(self, kept):
        """Least squares in logarithms, with each level then set so that the arithmetic means agree."""
        rows, human, weights = self.rows[kept], self.human[kept], self.weights[kept]
        solution = np.linalg.solve(rows.T * weights @ rows, rows.T * weights @ human)
        levels = self.levels[kept].T * weights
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

    def fits(self, kept, errors):
        solution = self.solve(kept).round(4).tolist()
        slopes = dict(zip(TERMS[self.measure], solution[self.levels.shape[1] :], strict=True))
        for at, pair in enumerate(self.names):
            parts = [kept & (self.lengths == length) for length in LENGTHS]
            margins = [margin(errors[part], self.shares[part], self.pairs[part] == pair) for part in parts]
            yield pair, Fit(slopes, solution[at * len(LENGTHS) : (at + 1) * len(LENGTHS)], margins)

    def say(self, kept, errors, fits):
        """The weight with which an opening best foretells its book, and the narrowest band that holds."""
        books = {(self.pairs[at], self.slugs[at]): at for at in np.flatnonzero(self.lengths == WHOLE)}
        part = np.flatnonzero(kept & self.openings & (self.lengths < WHOLE))
        book = [books[self.pairs[at], self.slugs[at]] for at in part]
        margins = np.array([at_length(fits[self.pairs[at]].margins, self.words[at]) for at in book])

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


def calibrate(regressions, without=None):
    first = regressions[0]
    kept = first.works != without
    fits, says = {pair: {} for pair in first.names}, {}
    for regression in regressions:
        errors = regression.errors(kept)
        found = dict(regression.fits(kept, errors))
        says[regression.measure] = regression.say(kept, errors, found)
        for pair, fit in found.items():
            fits[pair][regression.measure] = fit
    pairs = {pair: PairFit(len(set(first.works[kept & (first.pairs == pair)])), fits[pair]) for pair in fits}
    return Calibration(pairs, says)


def row(*cells):
    print("|", " | ".join(cells), "|")


def report_lengths(sample, shipped, unseen):
    row("Measure", "Source words", "Mean off by", "Median error", "Inside the band", *shipped.pairs)
    for measure in MEASURES:
        for length in LENGTHS:
            part = [each for each in sample if each.length == length]
            fits = [unseen[work_of(each.slug)].pairs[each.pair].fits[measure] for each in part]
            human, shares = np.array([(getattr(each.human, measure), each.share) for each in part]).T
            found, margins = np.array(
                [
                    (fit.figure(each.evidence), at_length(fit.margins, each.evidence.words))
                    for fit, each in zip(fits, part, strict=True)
                ]
            ).T
            errors = np.log(found / human)
            inside, cells = np.abs(errors) <= margins, []
            for pair, fitted in shipped.pairs.items():
                own = shares * [each.pair == pair for each in part]
                width = math.expm1(at_length(fitted.fits[measure].margins, length))
                cells.append(f"±{width:.0%} ({np.average(inside, weights=own):.0%})")
            row(
                measure,
                "whole" if length == WHOLE else f"{length:,}",
                f"{found @ shares / (human @ shares) - 1:+.1%}",
                f"{math.expm1(quantile(errors, shares, 0.5)):.0%}",
                f"{np.average(inside, weights=shares):.0%}",
                *cells,
            )


def report_refining(books):
    """Each translation's opening stands for the confirmed pages, and the whole of it is to be foreseen."""
    row("Confirmed words", *(f"{name}: mean error, band, inside" for name in MEASURES))
    humans = [diversity(book.human) for book in books]
    for length in CONFIRMED:
        targets, cells = [], []
        for book in books:
            source, draft = book.part(0, length)
            with held_out(book.slug):
                targets.append(refined(book.source, [], Pages(source, [], draft), *book.pair.split("-")))
        for name in MEASURES:
            human = np.array([getattr(each, name) for each in humans])
            low, value, high = np.array([astuple(getattr(each, name)) for each in targets]).T
            inside = np.mean((low <= human) & (human <= high))
            error, width = np.mean(abs(value / human - 1)), np.mean(np.sqrt(high / low)) - 1
            cells.append(f"{error:.1%}, ±{width:.0%}, {inside:.0%}")
        row(f"{length:,}", *cells)


def rebuild(books):
    sample = [passage for book in books for passage in passages(book)]
    regressions = [Regression(sample, measure) for measure in MEASURES]
    shipped = calibrate(regressions)
    unseen = {work: calibrate(regressions, work) for work in sorted({work_of(book.slug) for book in books})}
    SHIPPED.write_text(json.dumps(asdict(shipped), indent=1) + "\n", encoding="utf-8")
    lines = (json.dumps([work, asdict(calibration)]) + "\n" for work, calibration in unseen.items())
    HELD_OUT.write_text("".join(lines), encoding="utf-8")
    print(f"{len(books)} translations of {len(unseen)} works\n")
    report_lengths(sample, shipped, unseen)
    print(f"\n{shipped.says}\n")
    report_refining(books)


if __name__ == "__main__":
    rebuild(list(translations(Path(sys.argv[1]))))
