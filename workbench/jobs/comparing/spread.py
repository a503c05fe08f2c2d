"""How each rendering spread its translations of one source word."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from workbench.book.glosses import glosses
from workbench.book.inflection import dictionary
from workbench.book.structure import SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing.volume import Volume
from workbench.jobs.comparing.words import Lemmatised, Place, lemma_of, lemmatised, log_likelihood
from workbench.metrics.tokens import written_words
from workbench.progress import Job

_BEYOND_CHANCE = 15.13  # log-likelihood, for p < 0.0001
_FEWEST_MEETINGS, _LEAST_OWN = 3, 0.3  # units; the share of a word's units that have the source word


@dataclass(frozen=True, slots=True)
class Choice:
    """One way to translate the word."""

    word: str  # a lemma; empty for the units in which no translation was recognised
    forms: tuple[str, ...]  # as they occur, case-folded
    places: Mapping[str, Sequence[Place]]  # by every rendering: one for each use


@dataclass(frozen=True, slots=True)
class WordSpread:
    word: str
    forms: tuple[str, ...]
    uses: int  # in the source
    renderings: Sequence[str]
    choices: Sequence[Choice]  # the commonest first, and the unrecognised last


def word_spread(volumes: Sequence[Volume], word: str) -> Job[WordSpread]:
    """A translation is a word of the same unit that is listed as one, or keeps the source word company."""
    written = _checked(volumes, word)
    first = volumes[0]
    source = yield from lemmatised(volumes, SOURCE)
    lemma = lemma_of(written, dictionary(first.source_language)).casefold()
    uses = {place: count for place, lemmas in source.units.items() if (count := lemmas.count(lemma))}
    if not uses:
        raise CopiaError(f"The source does not have the word {written!r}; choose one that it has.")
    names = [name for name in first.texts if name != SOURCE and all(name in each.texts for each in volumes)]
    sides = {}
    for name in names:
        sides[name] = yield from lemmatised(volumes, name)
    sieve = glosses(first.source_language, first.language)
    listed = (
        frozenset[str]().union(*(sieve.of(form) for form in source.forms[lemma])) if sieve else frozenset()
    )
    affinity = _affinities(source, list(sides.values()), lemma, listed)
    places: dict[str, dict[str, list[Place]]] = defaultdict(lambda: {name: [] for name in names})
    for name, side in sides.items():
        for (book, unit), count in uses.items():
            likely = sorted((w for w in side.units[book, unit] if w in affinity), key=lambda w: -affinity[w])
            for choice in (likely + [""] * count)[:count]:
                places[choice][name].append(Place(book, name, unit))
    ranked = sorted(places, key=lambda each: (not each, -sum(map(len, places[each].values())), each))
    choices = [
        Choice(
            next((side.spelling[each] for side in sides.values() if each in side.spelling), ""),
            tuple(sorted({form for side in sides.values() for form in side.forms.get(each, ())})),
            places[each],
        )
        for each in ranked
    ]
    forms = tuple(sorted(source.forms[lemma]))
    return WordSpread(source.spelling[lemma], forms, sum(uses.values()), names, choices)


def _affinities(
    source: Lemmatised, sides: Sequence[Lemmatised], lemma: str, listed: frozenset[str]
) -> dict[str, float]:
    """The lemmas that may translate it. The renderings are pooled, so that one rule holds for them all."""
    own = {place for place, lemmas in source.units.items() if lemma in lemmas}
    pooled = {place: {word for side in sides for word in side.units[place]} for place in source.units}
    met = Counter(word for place in own for word in pooled[place])
    where = defaultdict(list)
    for place, words in pooled.items():
        for word in words & met.keys():
            where[word].append(place)
    frequency = Counter(word for lemmas in source.units.values() for word in set(lemmas))
    # Long units hold more of every word, so chance is reckoned in words and not in units.
    inside = sum(len(pooled[place]) for place in own)
    outside = sum(map(len, pooled.values())) - inside
    found = {}
    for word, count in met.items():
        anywhere = len(where[word])
        if outside and count * outside <= (anywhere - count) * inside:
            continue
        affinity = count / sqrt(anywhere * len(own))
        if word in listed or word == lemma:
            found[word] = 1 + affinity
        elif (
            count >= max(_FEWEST_MEETINGS, _LEAST_OWN * anywhere)
            and log_likelihood(count, inside, anywhere - count, outside) >= _BEYOND_CHANCE
        ):
            # In a set phrase, the neighbour's translation keeps it company too, but keeps the neighbour more.
            rivals = Counter(each for place in where[word] for each in set(source.units[place]))
            strongest = max(shared / sqrt(anywhere * frequency[each]) for each, shared in rivals.items())
            if affinity >= strongest:
                found[word] = affinity
    return found


def _checked(volumes: Sequence[Volume], word: str) -> str:
    for volume in volumes:
        if SOURCE not in volume.texts or not volume.aligned:
            raise CopiaError(
                f"{volume.title} has no source aligned with its translations; "
                "give a project, or line-parallel files with their source."
            )
    if len({(each.source_language, each.language) for each in volumes}) > 1:
        raise CopiaError("The books are in different languages; give those of one language pair.")
    if len(written := written_words(word)) != 1:
        raise CopiaError(f"{word!r} is not one word; give a single word of the source.")
    return written[0]
