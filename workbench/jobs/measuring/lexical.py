"""The measures that need nothing but the words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from workbench.jobs.measuring.measure import Family, Measure
from workbench.jobs.measuring.reading import Reading, Settings
from workbench.metrics.figure import Evidence, Figure, Recount, Sums
from workbench.metrics.lexical import Diversity, signature
from workbench.metrics.numbered import Numbered, Pooled
from workbench.metrics.repeats import batches, close_repeats, diversity_of
from workbench.progress import Job

_COMMONEST = 10  # words


def _diversities(words: Numbered[str], settings: Settings, *, mtld: bool = True) -> list[Diversity]:
    """One for each batch."""
    found = [diversity_of(part, mtld=mtld) for part in batches(words, settings.batch)]
    if settings.tokeniser == "lexicalrichness":
        # That library takes a text with no repeat for one whole factor.
        return [
            replace(each, mtld=float(each.tokens)) if 0 < each.tokens == each.types else each
            for each in found
        ]
    return found


def _mean(key: str, found: Sequence[Diversity]) -> float | None:
    values = [value for each in found if (value := getattr(each, key)) is not None]
    return fmean(values) if values else None


def _value(key: str, settings: Settings, words: Numbered[str]) -> float | None:
    return _mean(key, _diversities(words, settings, mtld=key == "mtld"))


def _whole(reading: Reading) -> Job[list[Diversity]]:
    return _diversities((yield from reading.words()), reading.settings)


def _types(words: Numbered[str]) -> int:
    return int(np.count_nonzero(words.frequencies()))


def _lengths(words: Numbered[str]) -> list[Evidence]:
    return words.evidence(np.ones(len(words.numbers), bool))


def _used_once(words: Numbered[str]) -> list[Evidence]:
    return words.evidence((words.frequencies() == 1)[words.numbers])


def _commonest(words: Numbered[str]) -> list[Evidence]:
    frequencies = words.frequencies()
    commonest = np.argsort(-frequencies, kind="stable")[:_COMMONEST]
    return words.evidence(np.isin(words.numbers, commonest[frequencies[commonest] > 1]))


def _repeated(words: Numbered[str]) -> list[Evidence]:
    return words.evidence(close_repeats(words.numbers))


_EVIDENCE = {
    "tokens": (_lengths, "The words of each sentence."),
    **dict.fromkeys(("types", "ttr"), (_used_once, "Words that the text uses only once.")),
    **dict.fromkeys(("yule_i", "yule_k"), (_commonest, f"Uses of the text's {_COMMONEST} commonest words.")),
    "mtld": (_repeated, "Words repeated within one MTLD factor."),
}


def _take(key: str, reading: Reading) -> Job[Figure]:
    words, settings = (yield from reading.words()), reading.settings
    value: float | None
    recount: Recount
    if key == "tokens":
        value = len(words.numbers)
        recount = Sums(np.diff(words.bounds).astype(float)[:, None], lambda sums: float(sums[0]))
    elif key == "types":
        value, recount = _types(words), Pooled(words, _types)
    else:
        value = _mean(key, (yield from reading.once(_whole)))
        recount = Pooled(words, partial(_value, key, settings))
    evidence, shows = _EVIDENCE[key]
    return Figure(
        value,
        signature(settings.tokeniser, settings.batch),
        recount=recount,
        evidence=partial(evidence, words),
        shows=shows,
    )


MEASURES = tuple(
    Measure(key, name, Family.LEXICAL, digits, higher, partial(_take, key))
    for key, name, digits, higher in (
        ("tokens", "Tokens", 0, None),
        ("types", "Types", 0, True),
        ("ttr", "TTR", 4, True),
        ("yule_i", "Yule's I", 3, True),
        ("yule_k", "Yule's K", 1, False),
        ("mtld", "MTLD", 1, True),
    )
)
