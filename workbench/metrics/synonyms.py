"""PTF, CDU and SynTTR: how a translation spreads each source word over its dictionary's options."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import fmean

from workbench.metrics.tagged import Tagged, folded

_COUNTED = frozenset({"NOUN", "VERB", "ADJ"})

Options = Mapping[str, Collection[str]]
"""A source lemma's translations, all `folded`."""


@dataclass(frozen=True, slots=True)
class Spread:
    """How often a translation has each option for one source word. At least one is used."""

    lemma: str
    counts: Mapping[str, int]

    @property
    def primary_share(self) -> float:
        return max(self.counts.values()) / sum(self.counts.values())

    @property
    def distance_from_even(self) -> float:
        counts = self.counts.values()
        return max(0.0, 1 - sum(counts) / (sqrt(len(counts)) * hypot(*counts)))


@dataclass(frozen=True, slots=True)
class Synonyms:
    """With no spread to measure, each is None."""

    words: int  # source lemmas measured
    ptf: float | None
    cdu: float | None
    syn_ttr: float | None


def counted_lemmas(source: Iterable[Tagged]) -> set[str]:
    """Those of the nouns, verbs and adjectives."""
    return set(map(folded, {token.lemma for text in source for token in text if token.tag in _COUNTED}))


def spreads(options: Options, translation: Iterable[Tagged]) -> list[Spread]:
    """For each word with a choice, of which the translation uses any option anywhere."""
    used: Counter[str] = Counter()
    for lemma, count in Counter(token.lemma for text in translation for token in text).items():
        used[folded(lemma)] += count
    return spreads_of(options, used)


def spreads_of(options: Options, used: Mapping[str, int]) -> list[Spread]:
    """From how often the translation has each `folded` lemma."""
    counted = (
        (lemma, {option: used.get(option, 0) for option in options[lemma]}) for lemma in sorted(options)
    )
    return [Spread(lemma, counts) for lemma, counts in counted if len(counts) > 1 and any(counts.values())]


def synonyms(found: Sequence[Spread]) -> Synonyms:
    if not found:
        return Synonyms(0, None, None, None)
    used = {option: count for spread in found for option, count in spread.counts.items() if count}
    return Synonyms(
        len(found),
        ptf=fmean(spread.primary_share for spread in found),
        cdu=fmean(spread.distance_from_even for spread in found),
        syn_ttr=len(used) / sum(used.values()),
    )
