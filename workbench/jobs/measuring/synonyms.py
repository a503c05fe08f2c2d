"""PTF, CDU and SynTTR of a sample."""

from collections.abc import Sequence
from functools import cache, partial

from workbench.jobs.measuring.measure import Family, Measure, Need
from workbench.jobs.measuring.reading import Reading
from workbench.jobs.synonyms import Thesaurus, thesaurus_for
from workbench.metrics.figure import Evidence, Figure, ranked
from workbench.metrics.numbered import Numbered, Pooled, numbered
from workbench.metrics.synonyms import Options, Spread, spreads_of, synonyms
from workbench.metrics.tagged import Tagged, folded
from workbench.progress import Job


def _thesaurus(reading: Reading) -> Job[Thesaurus]:
    settings = reading.settings
    return thesaurus_for(
        reading.sample.source or (),
        reading.source_language,
        reading.language,
        dictionary=settings.dictionary,
        pipelines=settings.pipelines,
    )


def _lemmas(reading: Reading) -> Job[Numbered[str]]:
    fold = cache(folded)
    return numbered([fold(token.lemma) for token in text] for text in (yield from reading.tags()))


def _spreads(options: Options, lemmas: Numbered[str]) -> list[Spread]:
    return spreads_of(options, dict(zip(lemmas.vocabulary, lemmas.frequencies().tolist(), strict=True)))


def _value(key: str, options: Options, lemmas: Numbered[str]) -> float | None:
    value: float | None = getattr(synonyms(_spreads(options, lemmas)), key)
    return value


def _rarer_options(options: Options, lemmas: Numbered[str], texts: Sequence[Tagged]) -> list[Evidence]:
    used, first = set[str](), set[str]()
    for spread in _spreads(options, lemmas):
        used.update(spread.counts)
        first.add(max(sorted(spread.counts), key=spread.counts.__getitem__))
    rarer = used - first
    chosen = ([token.form for token in text if folded(token.lemma) in rarer] for text in texts)
    return ranked(Evidence(unit, len(forms), tuple(forms)) for unit, forms in enumerate(chosen) if forms)


def _take(key: str, reading: Reading) -> Job[Figure]:
    thesaurus = yield from reading.once(_thesaurus)
    lemmas = yield from reading.once(_lemmas)
    options = {lemma: each for lemma, each in thesaurus.options.items() if len(each) > 1}
    return Figure(
        _value(key, options, lemmas),
        thesaurus.signature,
        recount=Pooled(lemmas, partial(_value, key, options)),
        evidence=partial(_rarer_options, options, lemmas, (yield from reading.tags())),
        shows="Words that the dictionary offers for a source word, but are never the text's first choice.",
    )


MEASURES = tuple(
    Measure(
        key,
        name,
        Family.SYNONYMS,
        digits,
        higher,
        partial(_take, key),
        (Need.SOURCE, Need.TAGGER, Need.DICTIONARY),
    )
    for key, name, digits, higher in (
        ("ptf", "PTF", 3, False),
        ("cdu", "CDU", 3, False),
        ("syn_ttr", "SynTTR", 4, True),
    )
)
