"""Which words of a draft are misspelt, given the book's names, its glossary and the user's own words."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import regex

from workbench.book.glossary import Term, spelling
from workbench.book.inflection import inflection
from workbench.book.languages import rules
from workbench.book.structure import Book
from workbench.formats.decoding import decode
from workbench.jobs.desk.hunspell_process import Hunspell
from workbench.language_data.finding import how_to_get_spelling as how_to_get_one
from workbench.language_data.finding import own_dictionaries as own_folder
from workbench.language_data.finding import spelling_dictionaries as dictionaries
from workbench.saving import saved_whole

__all__ = ["Speller", "dictionaries", "how_to_get_one", "own_folder"]

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad]*(?:['’\-·\u200c][\p{L}\p{M}\p{N}\u00ad]+)*")
_MOST_SUGGESTIONS = 7


class Speller:
    """For use on one thread, and not the window's."""

    def __init__(self, dictionary: Path, book: Book, language: str) -> None:
        self.hunspell = Hunspell(dictionary)
        self._book, self._language = book, language
        self._file = own_folder() / f"my-words-{language}.txt"
        self._endings = ["", *rules("terms", language)["endings"].split()]
        self._verdicts: dict[str, bool] = {}
        self._own: set[str] | None = None
        self._terms: tuple[Sequence[Term], set[str]] = (), set()

    def misspelt(self, text: str, terms: Sequence[Term]) -> list[tuple[int, int]]:
        if self._own is None:
            self._own = set(self._read())
        if terms is not self._terms[0]:
            self._terms = terms, {spelling(word) for term in terms for word in _WORD.findall(term.target)}
        words = [(spelling(found[0]), found) for found in _WORD.finditer(text)]
        # A full stop may belong to an abbreviation, and a hyphen to half of a compound.
        forms = [word + text[found.end() : found.end() + 1].strip() for word, found in words]
        forms = [form if form[-1] in ".-" else word for form, (word, _) in zip(forms, words, strict=True)]
        self._look_up([*forms, *(part for word, _ in words for part in (word, *word.split("-")))])
        return [
            found.span()
            for form, (word, found) in zip(forms, words, strict=True)
            if not (self._verdicts[form] or self._accepts(word) or all(map(self._accepts, word.split("-"))))
        ]

    def suggest(self, word: str) -> list[str]:
        found = self.hunspell.suggest(spelling(word))[:_MOST_SUGGESTIONS]
        return [each.replace("'", "’") for each in found] if "’" in word else found

    def learn(self, word: str) -> None:
        """For every book in this language."""
        own = {*self._read(), spelling(word)}
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with saved_whole(self._file, replace=True) as partial:
            partial.write_text("".join(f"{each}\n" for each in sorted(own)), encoding="utf-8")
        self._own = own

    def _read(self) -> list[str]:
        data = self._file.read_bytes() if self._file.exists() else b""
        return spelling(decode(data)).split() if data.strip() else []

    def _look_up(self, words: Iterable[str]) -> None:
        if new := list(set(words) - self._verdicts.keys()):
            for word, known in zip(new, self.hunspell.knows(new), strict=True):
                unspelt = len(word) < 2 or any(map(str.isdigit, word))
                self._verdicts[word] = known or unspelt or any(map(self._is_name, self._stems(word)))

    def _accepts(self, word: str) -> bool:
        given = (self._own or set(), self._terms[1])
        cases = (case for stem in self._stems(word) for case in (stem, stem.lower(), stem.capitalize()))
        wanted = set(cases) if word[0].isupper() else self._stems(word)
        return self._verdicts[word] or any(not wanted.isdisjoint(words) for words in given)

    def _stems(self, word: str) -> set[str]:
        """Without an elided word before it, and without a possessive or another ending."""
        core = max(word.split("'"), key=len)
        return {word, *filter(None, (core.removesuffix(ending) for ending in self._endings))}

    @cached_property
    def _source(self) -> str:
        return "\n".join(segment.text.plain for segment in self._book.segments())

    def _is_name(self, word: str) -> bool:
        """Whether the source has it with a capital that neither its place nor its being a noun explains."""
        if not word[0].isupper() or not word[-1].isalpha() or word not in self._source:
            return False
        language, source = self._book.language, self._source
        found = (each.start() for each in re.finditer(rf"{re.escape(word)}\b", source))
        before = [
            source[max(start - 2, 0) : start] for start in found if not source[start - 1 : start].isalpha()
        ]
        lemmas, nouns = inflection(language).lemmas, rules("words", language)["capital_nouns"]
        within = any(each[-1:] == " " and (each[0].islower() or each[0] == ",") for each in before)
        ordinary = lemmas.get(word.lower()) or (nouns and lemmas.get(word))
        return bool(before) and (not ordinary or (within and not nouns))
