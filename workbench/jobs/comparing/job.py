"""Comparing renderings, in one book or over a shelf."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.book.structure import PLAIN, REFERENCE, SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing.comparison import Comparison, MeasuredBook, Plan, Score
from workbench.jobs.comparing.inputs import Inputs, distinctly_titled, read_volumes
from workbench.jobs.comparing.scoring import correlation, scored
from workbench.jobs.comparing.volume import Volume
from workbench.jobs.measuring import Family, Figure, Measure, Need, measured, measures_named
from workbench.progress import Job, Progress

_LEXICAL = ("tokens", "types", "ttr", "yule_i", "yule_k", "mtld")
_QUALITY = ("bleu", "chrf")  # TER takes many times as long
_FEWEST_RESAMPLES, _MOST_RESAMPLES = 100, 100_000
_USUAL = Plan()


def compare(inputs: Inputs, plan: Plan = _USUAL) -> Job[Comparison]:
    _check(plan)
    return (yield from compare_volumes((yield from read_volumes(inputs)), plan))


def compare_volumes(volumes: Sequence[Volume], plan: Plan = _USUAL) -> Job[Comparison]:
    _check(plan)
    volumes = distinctly_titled(volumes)
    renderings = [name for name in volumes[0].texts if all(name in each.texts for each in volumes)]
    systems = [name for name in renderings if name in volumes[0].systems]
    baseline = baseline_among(systems, plan.baseline)
    scorable = any(each.aligned and each.has_human and each.systems for each in volumes)
    measures = measures_named(plan.measures or _LEXICAL + _QUALITY * scorable)
    books = []
    total, done = sum(len(each.texts) for each in volumes), 0
    for volume in volumes:
        figures = {}
        for name in volume.texts:
            yield Progress("Measuring", done, total, "texts")
            figures[name] = yield from _figures(volume, name, measures, plan)
            done += 1
        books.append(MeasuredBook(volume, figures))
    scores: dict[str, dict[str, Score]] = {name: {} for name in renderings}
    notes, methods = list(_notes(books, measures, renderings)), defaultdict(list)
    for measure in measures:
        found = yield from scored(books, measure, renderings, systems, baseline, plan)
        for name, score in found.scores.items():
            scores[name][measure.key] = score
        if found.method:
            methods[found.method].append(measure.name)
        if 0 < found.books < len(books):
            notes.append(
                f"{measure.name} is the mean of the {found.books} books where every rendering has it."
            )
    correlations = [each for measure in measures if (each := correlation(books, measure.key))]
    described = [f"{', '.join(names)}: {method}." for method, names in methods.items()]
    return Comparison(
        books, measures, renderings, systems, baseline, scores, correlations, plan, notes, described
    )


def baseline_among(systems: Sequence[str], named: str) -> str:
    if named and named not in systems:
        others = f"choose among {', '.join(systems)}" if systems else "there are only human translations"
        raise CopiaError(f"There is no system {named!r} to be the baseline; {others}.")
    return named or (PLAIN if PLAIN in systems else next(iter(systems), ""))


def _check(plan: Plan) -> None:
    measures_named(plan.measures)
    if plan.resamples and not _FEWEST_RESAMPLES <= plan.resamples <= _MOST_RESAMPLES:
        raise CopiaError(f"Ask for {_FEWEST_RESAMPLES} to {_MOST_RESAMPLES:,} resamples, or 0 for none.")
    if plan.seed < 0:
        raise CopiaError("A seed cannot be negative; choose another.")


def _figures(volume: Volume, name: str, measures: Sequence[Measure], plan: Plan) -> Job[dict[str, Figure]]:
    sample, figures = volume.sample(name), {each.key: Figure(None) for each in measures}
    usual, by_source = list[str](), list[str]()
    for measure in measures:
        paired = {Need.SOURCE, Need.REFERENCE} & set(measure.needs)
        if name == SOURCE and (paired or measure.family not in (Family.LEXICAL, Family.MORPHOLOGY)):
            continue
        if name == REFERENCE and Need.REFERENCE in paired:
            continue
        if volume.aligned or not paired:
            usual.append(measure.key)
        elif measure.family is Family.SYNONYMS:
            (by_source if SOURCE in volume.texts else usual).append(measure.key)
        else:
            missing = "The texts are not aligned; make a project of them, or give line-parallel files."
            figures[measure.key] = Figure(None, missing=missing)
    figures |= yield from measured(sample, usual, plan.settings)
    if by_source:
        # These ask only which words the source has, and not where.
        length = max(len(sample.texts), len(volume.texts[SOURCE]))
        texts, source = (
            [*each, *[""] * (length - len(each))] for each in (sample.texts, volume.texts[SOURCE])
        )
        figures |= yield from measured(replace(sample, texts=texts, source=source), by_source, plan.settings)
    return figures


def _notes(
    books: Sequence[MeasuredBook], measures: Sequence[Measure], renderings: Sequence[str]
) -> Iterator[str]:
    titles = defaultdict(list)
    for book in books:
        for note in book.volume.notes:
            titles[note].append(book.title)
    for note, where in titles.items():
        yield note if len(where) == len(books) else f"{', '.join(where)}: {note}"
    if any(len(book.volume.references) > 1 for book in books):
        yield "Scores, gaps and marks are against the first reference alone."
    everyone = dict.fromkeys(name for book in books for name in book.figures)
    if partial := [name for name in everyone if name not in renderings]:
        yield f"Left out of the means, since not every book has them: {', '.join(partial)}."
    if len(pairs := {(b.volume.source_language, b.volume.language) for b in books}) > 1:
        yield f"The shelf mixes {len(pairs)} language pairs, and lexical figures differ by language."
    missing: dict[str, dict[str, None]] = defaultdict(dict)
    for measure in measures:
        for figures in (figures for book in books for figures in book.figures.values()):
            if why := figures[measure.key].missing:
                missing[why][measure.name] = None
    for why, names in missing.items():
        yield f"{', '.join(names)}: {why}"
