"""Names and terms that are always translated one way, and where a text has them."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import regex

from workbench.book.inflection import inflection
from workbench.book.languages import rules

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"
# In a script without spaces each character is a word. An apostrophe parts words, except in "don't".
WORD = regex.compile(
    rf"[{_UNSPACED}]\p{{M}}*|[[\p{{L}}\p{{M}}\p{{N}}\u00ad]--[ʼ{_UNSPACED}]]+(?:['’ʼ]t\b)?|[\p{{S}}&#]",
    regex.V1,
)
_BLANK = regex.compile(r"[\s\-‐‑\u200b-\u200d\u2060]+")
_OPENING = regex.compile(r"""[.!?…:\n]|["“„‘‚'«»‹›(—¿¡]\Z|«\s\Z""")
_APOSTROPHES = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "\u00ad": None})


@dataclass(frozen=True, slots=True)
class Term:
    source: str
    target: str  # one that is still empty asks for nothing
    note: str = ""


@dataclass(frozen=True, slots=True)
class Occurrence:
    term: Term
    start: int
    end: int


def spelling(word: str) -> str:
    """A word with one kind of apostrophe, one kind of accent and no soft hyphen."""
    return word if word.isascii() else unicodedata.normalize("NFC", word.translate(_APOSTROPHES))


class Words:
    """A text as a row of words."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self._language = text, language
        self.written: list[str] = [word if word.isascii() else spelling(word) for word in WORD.findall(text)]

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [found.span() for found in WORD.finditer(self.text)]

    def gap(self, index: int) -> str:
        """What stands before a word."""
        return self.text[self.spans[index - 1][1] if index else 0 : self.spans[index][0]]

    def joint(self, index: int) -> str:
        """The same, less spaces and hyphens."""
        return _BLANK.sub("", self.gap(index)).translate(_APOSTROPHES)

    def is_titled(self, index: int) -> bool:
        titles = rules("words", self._language)["titles"].split()
        return index > 0 and self.written[index - 1].lower() in titles and self.joint(index) in ("", ".")

    def opens(self, index: int) -> bool:
        """Whether any word would have a capital here."""
        return index == 0 or (bool(_OPENING.search(self.gap(index))) and not self.is_titled(index))


class _Phrase:
    """One side of a term, ready to be compared with a text."""

    def __init__(self, text: str, language: str, *, translation: bool = False) -> None:
        words, self._language = Words(text, language), inflection(language)
        skip = int(translation and len(words.written) > 1 and words.written[0] in self._language.articles)
        self.words = words.written[skip:]
        self._joints = [words.joint(index) for index in range(skip, len(words.written))]
        self._named = any(word[0].isupper() for word in self.words if word)  # so any word may take a capital
        # A word alone stands for itself, so that the tool "saw" is not found in "see".
        loose = translation or len(self.words) > 1
        self.stems = [self._language.stems(w) if loose else frozenset([w.casefold()]) for w in self.words]
        self.may_begin = cache(self._may_begin)

    def _may_begin(self, word: str) -> bool:
        return not self.stems[0].isdisjoint(self._language.stems(word) | self._language.heads(word))

    def stands_at(self, text: Words, index: int) -> bool:
        if not self.words or index + len(self.words) > len(text.written):
            return False
        return all(
            self._agrees(place, text, index + place)
            and (place == 0 or text.joint(index + place) in ("", self._joints[place]))
            for place in range(len(self.words))
        )

    def _agrees(self, place: int, text: Words, index: int) -> bool:
        ours, theirs, language = self.words[place], text.written[index], self._language
        if ours == theirs:
            return True
        stems, alone, capital = self.stems[place], len(self.words) == 1, theirs[:1].isupper()
        if stems.isdisjoint(language.stems(theirs)):
            headed = alone and not stems.isdisjoint(language.heads(theirs))
            return headed and (capital == ours[:1].isupper() or (capital and text.opens(index)))
        if theirs.isupper() and len(theirs) > 1:
            return True
        if not ours[:1].isupper():
            return not capital or self._named or text.opens(index)
        if not capital or (ours.isupper() and not theirs.startswith(ours)):
            return False
        # A sentence's first capital makes no name of a word: "Would" is not a form of Will.
        return not (alone and text.opens(index)) or not stems.isdisjoint(language.own_stems(theirs))


class Glossary:
    """Making one may load dictionaries, which takes a moment the first time."""

    def __init__(self, terms: Iterable[Term], source_language: str, target_language: str) -> None:
        self._source, self._target = source_language, target_language
        self._by_stem: dict[str, list[tuple[Term, _Phrase]]] = {}
        self._translations: dict[str, _Phrase] = {}
        for term in terms:
            phrase = _Phrase(term.source, source_language)
            for stem in phrase.stems[0] if phrase.words else ():
                self._by_stem.setdefault(stem, []).append((term, phrase))
        self._openers: dict[str, list[tuple[Term, _Phrase]]] = {}

    def find(self, source: str) -> list[Occurrence]:
        """In reading order. Where two overlap, the longer one is kept."""
        if not self._by_stem:
            return []
        text = Words(source, self._source)
        taken: set[int] = set()
        found = []
        for _, index, length, term in sorted(self._standing(text), key=lambda each: each[:2]):
            if taken.isdisjoint(covered := range(index, index + length)):
                taken.update(covered)
                found.append(Occurrence(term, text.spans[index][0], text.spans[covered[-1]][1]))
        return sorted(found, key=lambda each: each.start)

    def terms_in(self, source: str) -> list[Term]:
        """Each once."""
        return list(dict.fromkeys(found.term for found in self.find(source)))

    def lacking(self, terms: Sequence[Term], translation: str) -> tuple[Term, ...]:
        """Those of some terms whose translation is nowhere in a text."""
        if not terms:
            return ()
        text = Words(translation, self._target)
        return tuple(term for term in terms if not self._has(text, term.target))

    def _has(self, text: Words, target: str) -> bool:
        if target not in self._translations:
            self._translations[target] = _Phrase(target, self._target, translation=True)
        phrase = self._translations[target]
        if not phrase.words:
            return target.strip() in text.text
        return any(phrase.stands_at(text, i) for i, word in enumerate(text.written) if phrase.may_begin(word))

    def _standing(self, text: Words) -> Iterator[tuple[tuple[int, bool, int], int, int, Term]]:
        """Each match's rank, first word, length and term."""
        for index, word in enumerate(text.written):
            if word not in self._openers:
                language = inflection(self._source)
                stems = sorted(language.stems(word) | language.heads(word))
                self._openers[word] = [pair for stem in stems for pair in self._by_stem.get(stem, ())]
            for term, phrase in self._openers[word]:
                if phrase.stands_at(text, index):
                    length = len(phrase.words)
                    inflected = phrase.words != text.written[index : index + length]
                    yield (-length, inflected, -sum(map(len, phrase.words))), index, length, term
