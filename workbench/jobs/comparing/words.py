"""The words behind a difference: what a system lost, and what it overuses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log, log2

from workbench.book.inflection import dictionary
from workbench.book.structure import REFERENCE, SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing.volume import Passage, Volume
from workbench.metrics.tokens import written_words
from workbench.progress import Job, Progress

SIGNIFICANT = 6.63  # log-likelihood, for p < 0.01
_AT_ONCE = 2000  # units between two chances to cancel


@dataclass(frozen=True, slots=True)
class Place:
    book: int  # among the volumes
    rendering: str
    unit: int

    def passage(self, volumes: Sequence[Volume]) -> Passage:
        return volumes[self.book].passage(self.rendering, self.unit)


@dataclass(frozen=True, slots=True)
class Keyword:
    word: str  # a lemma
    forms: tuple[str, ...]  # as they occur, case-folded
    count: int  # in the system
    other_count: int  # in what it is held against
    keyness: float  # log-likelihood, G²
    log_ratio: float  # of its rate in the system to that in the other; 1 is twice as often
    places: Sequence[Place]  # on the side that has more of it; first where the other side has none


@dataclass(frozen=True, slots=True)
class Keywords:
    system: str
    against: str
    lost: Sequence[Keyword]  # by keyness
    overused: Sequence[Keyword]


@dataclass(frozen=True, slots=True)
class Lemmatised:
    """One rendering over a shelf."""

    units: Mapping[tuple[int, int], Sequence[str]]  # by book and unit: lemmas in order
    forms: Mapping[str, set[str]]  # by lemma
    spelling: Mapping[str, str]  # a lemma as a dictionary has it


def lemmatised(volumes: Sequence[Volume], rendering: str) -> Job[Lemmatised]:
    units, forms, spelling = {}, defaultdict(set), dict[str, str]()
    for book, volume in enumerate(volumes):
        listed, known = dictionary(volume.language_of(rendering)), dict[str, str]()
        for unit, text in enumerate(volume.texts[rendering]):
            if not unit % _AT_ONCE:
                yield Progress("Counting words")
            written = written_words(text)
            for word in written:
                if word not in known:
                    lemma = lemma_of(word, listed)
                    known[word] = lemma.casefold()
                    forms[known[word]].add(word.casefold())
                    if known[word] not in spelling or lemma.islower():
                        spelling[known[word]] = lemma
            units[book, unit] = [known[word] for word in written]
    return Lemmatised(units, forms, spelling)


def lemma_of(word: str, listed: Mapping[str, str]) -> str:
    return listed.get(word) or listed.get(word.lower()) or listed.get(word.capitalize()) or word


def keywords(volumes: Sequence[Volume], system: str, against: str = REFERENCE) -> Job[Keywords]:
    """The lemmas whose rates differ, by Dunning's log-likelihood. A shelf's books are pooled."""
    _check(volumes, system, against)
    sides = {
        system: (yield from lemmatised(volumes, system)),
        against: (yield from lemmatised(volumes, against)),
    }
    own, other = (Counter(w for lemmas in side.units.values() for w in lemmas) for side in sides.values())
    size, other_size = own.total(), other.total()
    if not size or not other_size:
        return Keywords(system, against, (), ())
    keyness = {word: log_likelihood(own[word], size, other[word], other_size) for word in own | other}
    key = sorted((word for word in keyness if keyness[word] >= SIGNIFICANT), key=lambda w: (-keyness[w], w))
    where = {name: _where(side, key) for name, side in sides.items()}
    found: dict[str, list[Keyword]] = {system: [], against: []}
    for word in key:
        more, less = (system, against) if own[word] * other_size > other[word] * size else (against, system)
        shared = {place for place in where[less][word] if volumes[place[0]].aligned}
        places = [
            Place(book, more, unit) for book, unit in sorted(where[more][word], key=shared.__contains__)
        ]
        forms = tuple(sorted(set().union(*(side.forms.get(word, ()) for side in sides.values()))))
        ratio = log2((own[word] or 0.5) / size * other_size / (other[word] or 0.5))
        spelt = sides[more].spelling[word]
        found[more].append(Keyword(spelt, forms, own[word], other[word], keyness[word], ratio, places))
    return Keywords(system, against, lost=found[against], overused=found[system])


def log_likelihood(count: int, size: int, other_count: int, other_size: int) -> float:
    """G² over all four cells: the word and every other word, in each of two texts."""
    rate = (count + other_count) / (size + other_size)
    cells = [(count, size * rate), (size - count, size * (1 - rate))]
    cells += [(other_count, other_size * rate), (other_size - other_count, other_size * (1 - rate))]
    return 2 * sum(seen * log(seen / expected) for seen, expected in cells if seen)


def _where(side: Lemmatised, words: Iterable[str]) -> dict[str, list[tuple[int, int]]]:
    found: dict[str, list[tuple[int, int]]] = {word: [] for word in words}
    for place, lemmas in side.units.items():
        for word in found.keys() & lemmas:
            found[word].append(place)
    return found


def _check(volumes: Sequence[Volume], system: str, against: str) -> None:
    for volume in volumes:
        translations = [name for name in volume.texts if name != SOURCE]
        for name in (system, against):
            if name not in translations:
                raise CopiaError(
                    f"{volume.title} has no translation {name!r}; choose among {', '.join(translations)}."
                )
    if system == against:
        raise CopiaError(f"{system} cannot be held against itself; choose another translation.")
