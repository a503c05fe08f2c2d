"""How hard a text is to predict for language models of original text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.book.languages import language_code
from workbench.book.sentences import split_sentences
from workbench.errors import CopiaError
from workbench.jobs.measuring.measure import Family, Measure, Need
from workbench.jobs.measuring.reading import Reading, signed
from workbench.language_models.card import Kind, Trained, find
from workbench.metrics.figure import Evidence, Figure, Sums
from workbench.metrics.tokens import words_of_each
from workbench.progress import Job, Progress

_AT_ONCE = 2000  # units held as tokens at a time
_TELLING = 3  # words of a unit


@dataclass(frozen=True, slots=True)
class _Sentence:
    read: Sequence[str]  # words or tags
    words: Sequence[str]  # one for each of those


def _take(kind: Kind, of_source: bool, reading: Reading) -> Job[Figure]:
    sample = reading.sample
    if of_source and not sample.source_language:
        raise CopiaError("The source's language is not known; give it with --from.")
    language = language_code(sample.source_language if of_source else sample.language)
    trained = find(language, kind, reading.settings.language_models)
    signature = _signature(trained, reading)
    yield Progress("Loading a language model")
    from workbench.language_models.model import LanguageModel

    model = LanguageModel.load(trained.folder)
    rows = np.zeros((len(sample.texts), 2))  # each unit's surprisal, and its tokens and sentence ends
    telling: list[tuple[str, ...]] = []
    for start in range(0, len(rows), _AT_ONCE):
        progress = Progress(f"Predicting {kind}", start, len(rows), "sentences")
        units = yield from _sentences(sample.texts[start : start + _AT_ONCE], kind, reading)
        found = iter((yield from model.surprisals([s.read for unit in units for s in unit], progress)))
        for at, unit in enumerate(units, start):
            surprisals = [next(found) for _ in unit]
            rows[at] = sum(each.sum() for each in surprisals), sum(map(len, surprisals))
            telling.append(_least_expected(unit, surprisals))
    sums = Sums(rows, _perplexity)
    shows = "Each sentence's perplexity, highest first, with the words that the model expected least."
    return Figure(
        sums.whole(), signature, recount=sums, evidence=partial(_evidence, rows, telling), shows=shows
    )


def _signature(trained: Trained, reading: Reading) -> str:
    card = trained.card
    model = f"lm:{card.language}-{card.kind}-{card.recipe.layers}x{card.recipe.width}-{trained.digest[:12]}"
    if card.kind is Kind.WORDS:
        return signed("tokens:words", model)
    return reading.tag_signature(model, f"lm-tags:{card.tagger.replace(' ', '-')}")


def _sentences(texts: Sequence[str], kind: Kind, reading: Reading) -> Job[list[list[_Sentence]]]:
    """Each unit's sentences that have a word. The models learnt sentences, and a unit may be a paragraph."""
    language = language_code(reading.sample.language)
    units = [[text[start:end] for start, end in split_sentences(text, language)] for text in texts]
    plain = [sentence for unit in units for sentence in unit]
    words = words_of_each(plain)
    if kind is Kind.WORDS:
        read = [_Sentence(each, each) for each in words]
    else:
        tagged = yield from reading.tags_of(plain)
        read = [_Sentence([t.tag for t in each], [t.form for t in each]) for each in tagged]
    spans = pairwise(accumulate(map(len, units), initial=0))
    return [[read[at] for at in range(start, end) if words[at]] for start, end in spans]


def _least_expected(unit: Sequence[_Sentence], surprisals: Sequence[NDArray[np.float64]]) -> tuple[str, ...]:
    pairs = [
        (surprisal, word)
        for sentence, found in zip(unit, surprisals, strict=True)
        for word, surprisal in zip(sentence.words, found[:-1].tolist(), strict=True)
        if any(map(str.isalpha, word))
    ]
    return tuple(dict.fromkeys(word for _, word in sorted(pairs, reverse=True)))[:_TELLING]


def _perplexity(sums: NDArray[np.float64]) -> float | None:
    # One run of thousands of letters, alone in its unit, would overflow a float.
    return math.exp(min(sums[0] / sums[1], 700)) if sums[1] else None


def _evidence(rows: NDArray[np.float64], telling: Sequence[tuple[str, ...]]) -> list[Evidence]:
    found = [Evidence(at, _perplexity(row), telling[at]) for at, row in enumerate(rows) if row[1]]
    return sorted(found, key=lambda each: -(each.value or 0))


MEASURES = tuple(
    Measure(key, name, Family.STRUCTURE, digits, higher, partial(_take, kind, of_source), needs)
    for key, name, digits, higher, kind, of_source, needs in (
        ("word_perplexity", "Word perplexity", 1, False, Kind.WORDS, False, (Need.MODEL,)),
        ("tag_perplexity", "Tag perplexity", 3, False, Kind.TAGS, False, (Need.MODEL, Need.TAGGER)),
        (
            "source_tag_perplexity",
            "Source-tag perplexity",
            3,
            None,
            Kind.TAGS,
            True,
            (Need.MODEL, Need.TAGGER),
        ),
    )
)
