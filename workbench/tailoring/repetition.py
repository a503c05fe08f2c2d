"""Finds the repetition in a plain rendering that answers to repetition in the source."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse, pairwise
from typing import TypeVar

from workbench.tailoring.lexicon import Lexicon, Wording

T = TypeVar("T")

NEARBY = 2  # segments on either side
_MOST_PAIRINGS = 10_000  # a segment with more is pages long, and keeps every word that might be meant
_COMMON, _LEAST_COMMON = 0.01, 8  # a common word is in this share of the segments, and in so many
_REFRAIN = 3  # words; a shorter sentence recurs by chance, unless it does so nearby


@dataclass(frozen=True, slots=True)
class Echoes:
    """What one segment of the plain rendering repeats because the author did."""

    refrain: bool  # the whole sentence recurs
    lemmas: dict[str, int]  # and how often the segment has each
    words: dict[str, int]  # small words, likewise
    phrases: dict[tuple[str, str], int]  # pairs of words, likewise


class Repetition:
    def __init__(
        self, sources: Sequence[Wording], plains: Sequence[Wording], source: Lexicon, target: Lexicon
    ) -> None:
        self._sources = [wording.tokens for wording in sources]
        self._plains = [wording.tokens for wording in plains]
        self._sentences = Counter(map(tuple, self._sources))
        self._words = [
            Counter(w for w in source.content(tokens) if w not in source.tags) for tokens in self._sources
        ]
        self._lemmas = [Counter(target.lemmas(plain, target.content(plain.tokens))) for plain in plains]
        self._word_places, self._lemma_places = _places(self._words), _places(self._lemmas)
        self._phrases = cache(lambda index: Counter(_phrases(sources[index].tokens, source)))
        self._figures = (source.spare, target.spare), (source.intensifiers, target.intensifiers)
        self._affinities: dict[tuple[str, str], float] = {}

    def echoes(self, index: int) -> Echoes:
        source, words, lemmas = self._sources[index], self._words[index], self._lemmas[index]
        refrain = len(source) >= _REFRAIN and self._sentences[tuple(source)] > 1
        plain = self._plains[index]
        triples = Counter(_triples(plain))

        kept = self._renderings(_repeated(words), _repeated(lemmas))
        phrases = _repeated(triples) if _repeated(self._phrases(index)) else set()
        opening = False
        around = range(max(index - NEARBY, 0), min(index + NEARBY + 1, len(self._sources)))
        for other in (other for other in around if other != index):
            refrain |= source == self._sources[other]
            shared = words.keys() & self._words[other]
            if shared := {word for word in shared if self._is_figure(word, around, abs(other - index))}:
                kept |= self._renderings(shared, lemmas.keys() & self._lemmas[other])
            opening |= source[:2] == self._sources[other][:2] and plain[:2] == self._plains[other][:2]
            if not self._phrases(index).keys().isdisjoint(self._phrases(other)):
                phrases |= triples.keys() & _triples(self._plains[other])
        pairs = Counter(pairwise(plain))
        held = {pair for phrase in (*phrases, plain[: 2 * opening]) for pair in pairwise(phrase)}
        small = {word: plain.count(word) for word in self._small_figures(index, around)}
        return Echoes(
            refrain, {lemma: lemmas[lemma] for lemma in kept}, small, {pair: pairs[pair] for pair in held}
        )

    def _small_figures(self, index: int, around: range) -> Iterator[str]:
        """As in `very, very cold`, `and ... and ... and`, or three sentences that open with one word."""
        source, plain = self._sources[index], self._plains[index]
        doubled = {word for word, later in pairwise(source) if word == later}
        for ours, theirs in self._figures:
            if any(word in doubled or source.count(word) > 2 for word in ours):
                yield from (word for word in theirs if plain.count(word) > 1)
        if sum(self._sources[k][:1] == source[:1] and self._plains[k][:1] == plain[:1] for k in around) > 2:
            yield from plain[:1]

    def _is_figure(self, word: str, around: range, apart: int) -> bool:
        """Twice is chance across another sentence, and for a word that the book uses all the time."""
        places = len(self._word_places[word])
        common = places >= max(_COMMON * len(self._sources), _LEAST_COMMON)
        return (apart == 1 and not common) or sum(self._words[k][word] for k in around) > 2

    def renderings(self, index: int, words: set[str], taken: set[str]) -> dict[str, int]:
        """The lemmas that stand for some source words of a segment, where those recur in the book.

        Lemmas that are `taken` are known to stand for other words.
        """
        recurring = {word for word in words if len(self._word_places.get(word, ())) > 1}
        lemmas = self._lemmas[index]
        return {lemma: lemmas[lemma] for lemma in self._renderings(recurring, lemmas.keys() - taken)}

    def _renderings(self, words: set[str], lemmas: set[str]) -> set[str]:
        """For each source word, the lemmas most often found in the same segments. Ties are all kept."""
        if len(words) * len(lemmas) > _MOST_PAIRINGS:
            return lemmas
        found: set[str] = set()
        for word in words if lemmas else ():
            affinities = {lemma: self._affinity(word, lemma) for lemma in lemmas}
            best = max(affinities.values())
            found.update(lemma for lemma, affinity in affinities.items() if affinity == best)
        return found

    def _affinity(self, word: str, lemma: str) -> float:
        """Dice's coefficient over the segments that hold each."""
        if (word, lemma) not in self._affinities:
            ours, theirs = self._word_places[word], self._lemma_places[lemma]
            self._affinities[word, lemma] = 2 * len(ours & theirs) / (len(ours) + len(theirs))
        return self._affinities[word, lemma]


def _phrases(tokens: list[str], language: Lexicon) -> Iterator[tuple[str, ...]]:
    """Three small words meet by chance, and a speech tag is no figure either."""
    worded = filterfalse(set(language.content(tokens)).isdisjoint, _triples(tokens))
    return filter(language.tags.isdisjoint, worded)


def _triples(tokens: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(tokens, tokens[1:], tokens[2:], strict=False)


def _repeated(counts: Counter[T]) -> set[T]:
    return {word for word, count in counts.items() if count > 1}


def _places(segments: Iterable[Iterable[str]]) -> dict[str, set[int]]:
    places = defaultdict(set)
    for index, segment in enumerate(segments):
        for word in segment:
            places[word].add(index)
    return places
