"""The form of address: which one is set where, and which one a translation has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache

import regex

from workbench.book.languages import language_name, rules
from workbench.book.structure import Book
from workbench.errors import CopiaError

OPENING = r"""(?<=(?:^|[.!?:…]|["\p{Pi}\p{Pf}„‚—–¿¡(])\s{0,3})"""
"""Matches where a sentence or a speech may begin."""


class Address(StrEnum):
    FAMILIAR = "familiar"
    FORMAL = "formal"

    @property
    def other(self) -> "Address":
        return Address.FORMAL if self is Address.FAMILIAR else Address.FAMILIAR


@dataclass(frozen=True, slots=True)
class Addresses:
    """What the user has set. A segment's form goes before its chapter's, and that before the book's."""

    book: Address | None = None
    chapters: Mapping[int, Address] = field(default_factory=dict)
    segments: Mapping[int, Address] = field(default_factory=dict)  # with those since split or merged

    def __bool__(self) -> bool:
        return bool(self.book or self.chapters or self.segments)

    def at(self, chapter: int, segment: int) -> Address | None:
        return self.segments.get(segment) or self.chapters.get(chapter) or self.book

    def by_segment(self, book: Book) -> dict[int, Address]:
        chapters = book.chapters if self else ()
        return {s.id: form for c in chapters for s in c.segments() if (form := self.at(c.id, s.id))}

    def with_book(self, form: Address | None) -> "Addresses":
        return replace(self, book=form)

    def with_chapter(self, chapter: int, form: Address | None) -> "Addresses":
        return replace(self, chapters=_with(self.chapters, [chapter], form))

    def with_segments(self, segments: Iterable[int], form: Address | None) -> "Addresses":
        return replace(self, segments=_with(self.segments, segments, form))


def _with(held: Mapping[int, Address], numbers: Iterable[int], form: Address | None) -> dict[int, Address]:
    return {number: each for number, each in {**held, **dict.fromkeys(numbers, form)}.items() if each}


def words_for(language: str) -> dict[Address, str]:
    """A language's own word for each form. Empty where Copia cannot tell its forms apart."""
    return {Address(form): words[0] for form, words in rules("address", language)["words"].items()}


def address_named(typed: str, language: str) -> Address | None:
    """From `familiar`, `formal`, the language's own word, or `none`."""
    wanted, words = typed.strip().casefold(), rules("address", language)["words"]
    if wanted == "none":
        return None
    if not words:
        raise CopiaError(f"Copia knows no forms of address in {language_name(language)}; leave it unset.")
    for form in Address:
        if wanted in (form, *map(str.casefold, words[form])):
            return form
    choices = ", ".join(f"{form} ({word})" for form, word in words_for(language).items())
    raise CopiaError(f"There is no form of address {typed!r}; choose {choices} or none.")


def _pattern(written: str) -> regex.Pattern[str]:
    return regex.compile(written.replace("{opening}", OPENING) or "(?!)", regex.VERBOSE)


class Pronouns:
    """Reads the form of address off the translations of one language pair."""

    def __init__(self, source: str, target: str) -> None:
        theirs, ours = rules("address", source), rules("address", target)
        self._you, self._several, self._third = (_pattern(theirs[k]) for k in ("you", "several", "third"))
        self._lookalike = _pattern(theirs["lookalike"])
        self._sure = {form: _pattern(ours[form]) for form in Address}
        self._doubtful, self._implied = _pattern(ours["doubtful"]), _pattern(ours["implied"])
        self._formal_is_plural: bool = ours["formal_is_plural"]

    def says_you(self, source: str) -> bool:
        """An imperative addresses someone too, but only its translation shows that."""
        return bool(self._you.search(source))

    def to_several(self, source: str) -> bool:
        return bool(self._several.search(source))

    def forms(self, source: str, text: str) -> frozenset[Address]:
        if self._formal_is_plural and self.to_several(source):
            return frozenset()
        found = {form for form, pattern in self._sure.items() if pattern.search(text)}
        if self.says_you(source):
            implied = not found and self._implied.search(text) and not self._third.search(source)
            if implied or len(self._doubtful.findall(text)) > self._lookalikes(source):
                found.add(Address.FORMAL)
        return frozenset(found)

    def unambiguous(self, source: str, text: str) -> str:
        """The text with no capital on an opening word that only looks like the formal one."""
        if not self.says_you(source):
            return self._doubtful.sub(lambda word: word[0].lower(), text)
        openings = self._lookalikes(source)
        return self._doubtful.sub(lambda word: word[0].lower(), text, count=openings) if openings else text

    def _lookalikes(self, source: str) -> int:
        return sum(word[0].istitle() or not word.start() for word in self._lookalike.finditer(source))


@cache
def pronouns(source: str, target: str) -> Pronouns:
    return Pronouns(source, target)
