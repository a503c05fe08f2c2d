"""Rebuild resources/calibration/targets.json, and print how it does on works that it has not seen.

Run as: python tests/benchmarks/calibrate.py ../shared/corpus
"""

import csv
import json
import math
import sys
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from workbench.formats import read_book
from workbench.metrics.lexical import Diversity, diversity
from workbench.metrics.tokens import words
from workbench.tailoring.target import CALIBRATION, MEASURES, Fit

WHOLE = 80_000  # stands for whole novels, whatever their length
LENGTHS = (300, 1_500, 5_000, 15_000, WHOLE)
PASSAGES = 24  # at most, of each length from each book
COVERAGE = 0.8


@dataclass(frozen=True)
class Passage:
    pair: str
    work: str
    book: str
    length: int
    source: Diversity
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


def passages(corpus):
    with (corpus / "PAIRS.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["status"] == "whole"]
    for row in rows:
        pair, book = row["pair"], row["slug"]
        work = book.removesuffix("-second-translation")
        source, human = (tokens(corpus / "pairs" / pair / book / f"{code}.txt") for code in pair.split("-"))
        marks = landmarks(source, human)
        yield Passage(pair, work, book, WHOLE, diversity(source), diversity(human))
        for length in LENGTHS[:-1]:
            for start in np.linspace(
                0, len(source) - length, min(PASSAGES, len(source) // length), dtype=int
            ):
                # Landmarks place the passage; its length follows the whole book's ratio, which is steadier.
                size = round(length * len(human) / len(source))
                at = int(np.clip(np.interp(start + length / 2, *marks) - size / 2, 0, len(human) - size))
                excerpts = source[start : start + length], human[at : at + size]
                yield Passage(pair, work, book, length, *map(diversity, excerpts))


def shares(sample):
    """Each translation counts the same at each length, however many passages it gave."""
    counts = Counter((each.pair, each.book, each.length) for each in sample)
    return np.array([1 / counts[each.pair, each.book, each.length] for each in sample])


def terms(passage, measure):
    return Fit.terms(getattr(passage.source, measure), passage.source.tokens)


def fit_weights(sample, measure):
    """Least squares. The pairs share the source's slope, as none has the books to fit its own."""
    pairs = sorted({each.pair for each in sample})
    rows = np.zeros((len(sample), 2 * len(pairs) + 1))
    for row, each in zip(rows, sample, strict=True):
        own = 2 * pairs.index(each.pair)
        row[[own, own + 1, -1]] = terms(each, measure)
    scale = np.sqrt(shares(sample))
    figures = np.log([getattr(each.human, measure) for each in sample])
    solution = np.linalg.lstsq(rows * scale[:, None], figures * scale)[0].round(5).tolist()
    return {pair: solution[2 * at : 2 * at + 2] + solution[-1:] for at, pair in enumerate(pairs)}


def held_out_errors(sample, measure):
    """Each passage's absolute log error, fitted without its work in any language."""
    works = {each.work for each in sample}
    weights = {work: fit_weights([each for each in sample if each.work != work], measure) for work in works}
    return np.abs(
        [
            np.dot(weights[each.work][each.pair], terms(each, measure))
            - math.log(getattr(each.human, measure))
            for each in sample
        ]
    )


def quantile(errors, weights, share):
    return float(np.quantile(errors, share, weights=weights, method="inverted_cdf"))


def margin(errors, weights, own):
    """Half a band's width. A pair's own errors count for half, as it has too few books to count alone."""
    return quantile(errors, weights / weights.sum() + own * weights / weights[own].sum(), COVERAGE)


def report(measure, length, errors, weights, works, pairs):
    """One row of the table. A work's band, like its estimate, is fitted without it."""
    inside = np.zeros(len(errors))
    for work, pair in set(zip(works, pairs, strict=True)):
        held, rest = (works == work) & (pairs == pair), works != work
        inside[held] = errors[held] <= margin(errors[rest], weights[rest], pairs[rest] == pair)
    cells = [measure, "whole" if length == WHOLE else f"{length:,}"]
    cells += [
        f"{math.expm1(quantile(errors, weights, 0.5)):.0%}",
        f"{np.average(inside, weights=weights):.0%}",
    ]
    for pair in sorted(set(pairs)):
        own = pairs == pair
        width = math.expm1(margin(errors, weights, own))
        cells.append(f"±{width:.0%} ({np.average(inside[own], weights=weights[own]):.0%})")
    print("|", " | ".join(cells), "|")


def main(corpus):
    sample = list(passages(corpus))
    weights = shares(sample)
    lengths, works, pairs = (
        np.array([getattr(each, key) for each in sample]) for key in ("length", "work", "pair")
    )
    table = {pair: {"works": len(set(works[pairs == pair]))} for pair in sorted(set(pairs.tolist()))}
    print(f"{(lengths == WHOLE).sum()} translations of {len(set(works))} works\n")
    print("| Measure | Source words | Median error | Inside the band |", " | ".join(table), "|")
    parts = [lengths == length for length in LENGTHS]
    for measure in MEASURES:
        errors = held_out_errors(sample, measure)
        for length, part in zip(LENGTHS, parts, strict=True):
            report(measure, length, errors[part], weights[part], works[part], pairs[part])
        for pair, fitted in fit_weights(sample, measure).items():
            margins = [round(margin(errors[part], weights[part], pairs[part] == pair), 4) for part in parts]
            table[pair][measure] = asdict(Fit(fitted, LENGTHS, margins))
    CALIBRATION.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
