"""The measures that need nothing but the words."""

from functools import partial

from workbench.jobs.measuring.measure import Family, Measure
from workbench.jobs.measuring.reading import Reading
from workbench.metrics.figure import Figure
from workbench.metrics.lexical import diversity, signature
from workbench.metrics.numbered import Numbered, Pooled
from workbench.progress import Job


def _value(key: str, words: Numbered[str]) -> float | None:
    value: float | None = getattr(diversity(words.numbers.tolist()), key)
    return value


def _take(key: str, reading: Reading) -> Job[Figure]:
    words = yield from reading.words()
    recount = Pooled(words, partial(_value, key))
    return Figure(_value(key, words), signature(reading.settings.tokeniser), recount=recount)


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
