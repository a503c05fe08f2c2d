"""Rebuild resources/calibration/targets.json, and print how it does on works that it has not seen.

    python tests/benchmarks/calibrate.py ../shared/corpus --cache DIR

The cache is the proof's. An excerpt that it lacks is translated with the default settings.
"""

import csv
import json
import math
import sys
from collections import Counter
from dataclasses import asdict, astuple, dataclass
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from target_fitting import WHOLE, Passage, calibrations, quantile, work_of

from workbench.formats import read_book
from workbench.jobs.translate import Options, translate
from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words, words_of_each
from workbench.progress import finish
from workbench.project.store import open_project
from workbench.tailoring.calibration import LENGTHS, SHIPPED, Calibration, Evidence, current, using
from workbench.tailoring.target import MEASURES, Pages, estimate, refined

HELD_OUT = Path(__file__).with_name("held_out_targets.jsonl")
PASSAGES = 24  # at most, of each length from each book
CONFIRMED = (0, 1_000, 5_000)


def held_out(work):
    """A context in which the product's targets are fitted without this work, in any language."""
    fits = dict(map(json.loads, HELD_OUT.read_text(encoding="utf-8").splitlines()))
    return using(Calibration.from_json(fits[work_of(work)]) if work_of(work) in fits else current())


@dataclass(frozen=True)
class Translation:
    """A whole book. Its parts are the words of the source, of no plain rendering, and of the translation."""

    pair: str
    slug: str
    source: list[str]
    human: list[str]
    marks: tuple
    model: str = ""

    def part(self, start, length):
        """Landmarks place the passage; its length follows the whole book's ratio, which is steadier."""
        size = round(length * len(self.human) / len(self.source))
        at = int(np.clip(np.interp(start + length / 2, *self.marks) - size / 2, 0, len(self.human) - size))
        return self.source[start : start + length], [], self.human[at : at + size]

    def whole(self):
        return self.source, [], self.human

    def parts(self, length):
        size = len(self.source)
        starts = np.linspace(0, size - length, min(PASSAGES, max(2, size // length)), dtype=int)
        return [self.whole()] if length == WHOLE else [self.part(start, length) for start in starts]


@dataclass(frozen=True)
class Translated:
    """An excerpt's source, plain rendering and human translation, each as words, link by link."""

    pair: str
    slug: str
    model: str
    texts: tuple[list[list[str]], ...]

    def part(self, start, length):
        first, last = np.searchsorted(np.cumsum([0, *map(len, self.texts[0])]), [start, start + length])
        return tuple(list(chain.from_iterable(text[first:last])) for text in self.texts)

    def whole(self):
        return self.part(0, math.inf)

    def parts(self, length):
        size = len(self.whole()[0])
        bounds = np.linspace(0, size, round(size / length) + 1)
        return [self.part(start, end - start) for start, end in pairwise(bounds)] if length < WHOLE else []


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


def translated(excerpt, project, model):
    def plain():
        with open_project(project) as opened:
            found, run = opened.candidates.all(), opened.runs.current()
            return run, [found[s.id][0].text.plain for s in opened.book().segments() if s.id in found]

    if len(plain()[1]) < len(excerpt.segments):
        finish(translate(project, options=Options(model=model)))
    run, texts = plain()
    return aligned(excerpt, run.recipe.model, texts)


def aligned(excerpt, model, plain):
    pair = f"{excerpt.source_language}-{excerpt.target_language}"
    texts = excerpt.linked(excerpt.segments), excerpt.linked(plain), excerpt.references
    return Translated(
        pair, excerpt.path.stem.removeprefix(f"{pair}-"), model, tuple(map(words_of_each, texts))
    )


def passages(book):
    for length in LENGTHS:
        parts = book.parts(length)
        for number, (source, plain, human) in enumerate(parts):
            figures = Evidence.of(source, book.pair.split("-")[0]), diversity(human), diversity(plain)
            yield Passage(book.pair, book.slug, length, not number, 1 / len(parts), *figures, book.model)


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
                    (fit.figure(each.evidence), fit.margin(each.evidence.words))
                    for fit, each in zip(fits, part, strict=True)
                ]
            ).T
            errors = np.log(found / human)
            inside, cells = np.abs(errors) <= margins, []
            for pair, fitted in shipped.pairs.items():
                own = shares * [each.pair == pair for each in part]
                width = math.expm1(fitted.fits[measure].margin(length))
                cells.append(f"±{width:.0%} ({np.average(inside, weights=own):.0%})")
            row(
                measure,
                "whole" if length == WHOLE else f"{length:,}",
                f"{found @ shares / (human @ shares) - 1:+.1%}",
                f"{math.expm1(quantile(errors, shares, 0.5)):.0%}",
                f"{np.average(inside, weights=shares):.0%}",
                *cells,
            )


def scores(bands, humans):
    """The error of the mean, the mean error, the band's width and the share inside it."""
    (low, value, high), human = np.array(list(map(astuple, bands))).T, np.array(humans)
    width, inside = np.mean(np.sqrt(high / low)) - 1, np.mean((low <= human) & (human <= high))
    bias, error = value.mean() / human.mean() - 1, np.mean(abs(value / human - 1))
    return f"{bias:+.1%}, {error:.1%}, ±{width:.0%} ({inside:.0%})"


def report_refining(title, books, *, known):
    """Each translation's opening stands for the confirmed pages, and all of it is to be foreseen."""
    humans = [diversity(book.whole()[-1]) for book in books]
    for length in CONFIRMED:
        targets = []
        for book in books:
            pages, model = Pages(*book.part(0, length)), book.model if known else ""
            with held_out(book.slug):
                targets.append(refined(*book.whole()[:2], pages, *book.pair.split("-"), model))
        cells = (
            scores(*([getattr(each, name) for each in found] for found in (targets, humans)))
            for name in MEASURES
        )
        row(title, f"{length:,}", *cells)


def report_excerpts(excerpts):
    row("Excerpt", "MTLD: human", "plain", "from the source", "with the plain rendering")
    for each in excerpts:
        source, plain, human = each.whole()
        with held_out(each.slug):
            bands = [estimate(source, plain, *each.pair.split("-"), model).mtld for model in ("", each.model)]
        figures = diversity(human).mtld, diversity(plain).mtld, *(band.value for band in bands)
        row(f"{each.pair} {each.slug}", *(f"{figure:.0f}" for figure in figures))


def rebuild(books, excerpts):
    sample, with_plain = (
        [passage for book in each for passage in passages(book)] for each in (books, excerpts)
    )
    shipped, unseen = calibrations(sample, with_plain)
    SHIPPED.write_text(json.dumps(asdict(shipped), indent=1) + "\n", encoding="utf-8")
    lines = (json.dumps([work, asdict(calibration)]) + "\n" for work, calibration in unseen.items())
    HELD_OUT.write_text("".join(lines), encoding="utf-8")
    print(f"{len(books)} translations of {len(unseen)} works\n")
    report_lengths(sample, shipped, unseen)
    print(f"\n{shipped.says}\n")
    row("Text", "Confirmed words", *(f"{name}: mean off by, mean error, band (inside)" for name in MEASURES))
    report_refining("whole books", books, known=False)
    report_refining("excerpts, any model", excerpts, known=False)
    report_refining("excerpts, a known model", excerpts, known=True)
    print()
    report_excerpts(excerpts)


def main():
    sys.path.append(str(Path(__file__).with_name("proof")))
    from decoding import MODEL, working_copies
    from excerpts import arguments, excerpts

    asked = arguments(__doc__).parse_args()
    cut = list(excerpts(asked.corpus, asked.cache, asked.part))
    projects = zip(cut, working_copies(cut, "default"), strict=True)
    rebuild(list(translations(asked.corpus)), [translated(*each, MODEL) for each in projects])


if __name__ == "__main__":
    main()
