"""A book's recurring names, and what its translations call them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import regex

from workbench.book.glossary import Words
from workbench.book.inflection import inflection
from workbench.book.languages import rules
from workbench.book.structure import PLAIN, REFERENCE, ParagraphKind, Rendering
from workbench.jobs.desk.desk import Desk
from workbench.metrics.tokens import written_words

_RECURRING, _MOST_NAMES = 3, 300
_LEAST_AGREEMENT = 0.3  # Dice's coefficient between a name's sentences and its translation's
_KEPT = 0.5  # the share of its sentences in which a name stands unchanged, for that to be usual
_OTHER_LENGTH = 0.8  # what a translation with another number of words counts for


@dataclass(frozen=True, slots=True)
class Name:
    source: str
    count: int
    target: str  # empty where no translation has a usual one
    rendering: str  # which translation that comes from


def recurring_names(desk: Desk) -> list[Name]:
    """Commonest first."""
    language = desk.book.language
    prose = (place for place in desk.places.values() if place.paragraph.kind is not ParagraphKind.HEADING)
    sentences = {place.segment.id: Words(place.segment.text.plain, language) for place in prose}
    places: dict[str, list[int]] = defaultdict(list)
    for name, segment in _mentions(sentences, language):
        places[name].append(segment)
    places = {
        _completed(name, [sentences[s].text for s in found]): found
        for name, found in places.items()
        if len(found) >= _RECURRING
    }
    recurring = sorted(places, key=lambda name: -len(places[name]))
    usages = {
        rendering: _Usage(desk.renderings.get(rendering, {}), desk.target_language)
        for rendering in (REFERENCE, PLAIN)
    }
    names = []
    for name in recurring[:_MOST_NAMES]:
        offers = ((usage.translation(name, places[name]), rendering) for rendering, usage in usages.items())
        names.append(Name(name, len(places[name]), *next((o for o in offers if o[0]), ("", ""))))
    return names


def _mentions(sentences: Mapping[int, Words], language: str) -> Iterator[tuple[str, int]]:
    table, lemmas = rules("words", language), inflection(language).lemmas
    titles = set(table["titles"].split())
    unnamed = titles | set(table["common"].split())  # at most part of a name
    uses = Counter(word for words in sentences.values() for word in words.written)
    capitals = {w for w in uses if w[0].isupper() and not w.isupper()}
    within: Counter[str] = Counter()
    for words in sentences.values():
        for index, word in enumerate(words.written):
            if word in capitals and not words.opens(index):
                within[word] += not table["capital_nouns"] or not lemmas.get(word) or words.is_titled(index)
    named = {word for word, count in within.items() if count}
    for segment, words in sentences.items():
        for run in _runs(words, [index for index, word in enumerate(words.written) if word in named]):
            first = words.written[run[0]]
            if words.opens(run[0]) and within[first] < uses[first.lower()] and first.lower() not in titles:
                del run[0]  # an ordinary word that only opens the sentence
            if any(words.written[index].lower() not in unnamed for index in run):
                yield " ".join(words.text[words.spans[run[0]][0] : words.spans[run[-1]][1]].split()), segment


def _completed(name: str, sentences: Sequence[str]) -> str:
    """With the rest of a name that has an apostrophe in it, as Em'ly has."""
    rest = regex.compile(rf"{regex.escape(name)}['’](?!s\b)\p{{L}}+")
    forms = Counter(found[0] for text in sentences if (found := rest.search(text)))
    return next((form for form, count in forms.items() if 2 * count > len(sentences)), name)


def _runs(words: Words, indices: Sequence[int]) -> Iterator[list[int]]:
    for _, neighbours in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        run: list[int] = []
        for _, index in neighbours:
            if run and words.joint(index) and not words.is_titled(index):
                yield run
                run = []
            run.append(index)
        yield run


class _Usage:
    """Which words and pairs of words each sentence of a translation has."""

    def __init__(self, texts: Rendering, language: str) -> None:
        self._texts = texts
        self._common = set(rules("words", language)["common"].split())
        self._sentences: Counter[str] = Counter()

    def translation(self, name: str, segments: Sequence[int]) -> str:
        texts = [text.plain for segment in dict.fromkeys(segments) if (text := self._texts.get(segment))]
        if len(texts) < 2:
            return ""
        unchanged = regex.compile(rf"\b{regex.escape(name)}s?\b")
        if sum(bool(unchanged.search(text)) for text in texts) >= _KEPT * len(texts):
            return name
        if not self._sentences:
            self._sentences.update(p for text in self._texts.values() for p in self._phrases(text.plain))
        shared = Counter(phrase for text in texts for phrase in self._phrases(text))

        def agreement(phrase: str) -> float:
            dice = 2 * shared[phrase] / (len(texts) + self._sentences[phrase])
            return dice if (" " in phrase) == (" " in name) else dice * _OTHER_LENGTH

        best = max(sorted(phrase for phrase in shared if shared[phrase] > 1), key=agreement, default="")
        return best if best and agreement(best) >= _LEAST_AGREEMENT else ""

    def _phrases(self, text: str) -> set[str]:
        parts = (part for word in written_words(text) for part in word.split("'"))
        words = [word if word.lower() not in self._common else "" for word in parts]
        pairs = (f"{one} {other}" for one, other in pairwise(words) if one and other)
        return {word for word in words if len(word) > 1} | {pair for pair in pairs if pair in text}
