"""The measures that hold a text against its reference."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from workbench.errors import CopiaError
from workbench.jobs.measuring.measure import Family, Measure, Need
from workbench.jobs.measuring.reading import Reading, signed
from workbench.jobs.stretches import stretches
from workbench.metrics.figure import Evidence, Figure, Sums, ranked, ratio
from workbench.metrics.quality import Scorer, accuracy, extra_words
from workbench.metrics.tokens import tokenised
from workbench.progress import Job, Progress

_AT_ONCE = 50_000  # characters between two chances to cancel
_EDITS_AT_ONCE = 500
_LONGEST_EDITED = 1000  # tokens; TER's time and memory grow with the square of a unit's length


def _scored(
    scorer: Scorer, texts: Sequence[str], references: Sequence[str], stage: str, size: int
) -> Job[Sums]:
    rows = np.zeros((len(texts), scorer.width))
    for some in stretches(texts, size):
        yield Progress(stage, some.start, len(texts), "sentences")
        rows[some] = scorer.counts(texts[some], references[some])
    return Sums(rows, scorer.score)


def _edits(scorer: Scorer, texts: Sequence[str], references: Sequence[str], name: str) -> Job[Sums]:
    for unit, pair in enumerate(zip(texts, references, strict=True), 1):
        if (length := max(len(text.split()) for text in pair)) > _LONGEST_EDITED:
            raise CopiaError(
                f"{name} takes up to {_LONGEST_EDITED:,} tokens at a time, and line or segment {unit:,} "
                f"has {length:,}; split it into sentences."
            )
    return _scored(scorer, texts, references, f"Scoring {name}", _EDITS_AT_ONCE)


def _furthest(reading: Reading, values: Sequence[float | None], *, lowest_first: bool) -> list[Evidence]:
    sample, words = reading.sample, partial(tokenised, tokeniser=reading.settings.tokeniser)
    units = enumerate(zip(values, words(sample.texts), words(sample.reference or ()), strict=True))
    found = (Evidence(unit, value, extra_words(text, human)) for unit, (value, text, human) in units)
    return ranked(found, lowest_first=lowest_first)


def _figure(reading: Reading, name: str, scorer: Scorer, sums: Sums, signature: str) -> Figure:
    return Figure(
        sums.whole(),
        signature,
        recount=sums,
        evidence=lambda: _furthest(reading, scorer.unit_scores(sums.rows), lowest_first=scorer.key != "ter"),
        shows=f"Each sentence's {name}, worst first, with the words that its reference lacks.",
    )


def _sacrebleu(key: str, name: str, reading: Reading) -> Job[Figure]:
    texts, references = reading.sample.texts, reading.sample.reference or ()
    scorer = Scorer(key, reading.language)
    if key == "ter":
        sums = yield from _edits(scorer, texts, references, name)
    else:
        sums = yield from _scored(scorer, texts, references, f"Scoring {name}", _AT_ONCE)
    return _figure(reading, name, scorer, sums, scorer.signature)


def _pos_ter(reading: Reading) -> Job[Figure]:
    ours = yield from reading.tags()
    theirs = yield from reading.tags_of(reading.sample.reference or ())
    texts, references = ([" ".join(token.tag for token in text) for text in side] for side in (ours, theirs))
    scorer = Scorer("ter")
    sums = yield from _edits(scorer, texts, references, "posTER")
    return _figure(reading, "posTER", scorer, sums, reading.tag_signature(scorer.signature))


def _accuracy(reading: Reading) -> Job[Figure]:
    texts, references = reading.sample.texts, reading.sample.reference or ()
    words, values = partial(tokenised, tokeniser=reading.settings.tokeniser), list[float | None]()
    for some in stretches(texts, _AT_ONCE):
        yield Progress("Scoring accuracy", some.start, len(texts), "sentences")
        values += map(accuracy, words(texts[some]), words(references[some]))
    rows = np.column_stack([[value or 0 for value in values], [value is not None for value in values]])
    sums = Sums(rows.astype(float), ratio)
    return Figure(
        sums.whole(),
        signed(f"tokens:{reading.settings.tokeniser}", "mean:sentences"),
        recount=sums,
        evidence=partial(_furthest, reading, values, lowest_first=True),
        shows="Each sentence's accuracy, worst first, with the words that its reference lacks.",
    )


MEASURES = (
    Measure("pos_ter", "posTER", Family.STRUCTURE, 1, False, _pos_ter, (Need.REFERENCE, Need.TAGGER)),
    *(
        Measure(key, name, Family.QUALITY, 1, key != "ter", partial(_sacrebleu, key, name), (Need.REFERENCE,))
        for key, name in (("bleu", "BLEU"), ("chrf", "chrF"), ("ter", "TER"))
    ),
    Measure("accuracy", "Accuracy", Family.QUALITY, 3, True, _accuracy, (Need.REFERENCE,)),
)
