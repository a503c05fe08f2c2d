"""Which words a language has, and which of a sentence's words are names."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache

import regex

from workbench.book.inflection import dictionary
from workbench.book.languages import rules

WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
ROMAN = regex.compile(r"(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")


class Role(Enum):
    WORD = auto()  # must be translated
    NOUN = auto()  # must be translated, though it has a capital: the Queen
    EITHER = auto()  # may stay or be translated: Mr. Brown, Monday, a numeral
    NAME = auto()  # must be there in some form


class Lexicon:
    def __init__(self, language: str) -> None:
        table = rules("words", language)
        self.length: float = table["length"]
        self.capital_nouns: bool = table["capital_nouns"]
        self.common = frozenset(table["common"].split())
        self.conjunctions = frozenset(table["conjunctions"].split())
        self.second_person = frozenset(table["second_person"].split())
        self.polite = frozenset(table["polite"].split())
        self.assent: str = table["assent"]
        self.letters: str = table["letters"]
        self._titles = frozenset(table["titles"].split())
        self._determiners = frozenset(table["determiners"].split())
        self._capitalised = regex.compile(table["capitalised"])
        numbers = {**dict(enumerate(table["numbers"].split())), **table["round_numbers"]}
        self.numbers = {str(number): tuple(stems.split("/")) for number, stems in numbers.items()}
        self._dictionary = dictionary(language)
        self.has_dictionary = bool(self._dictionary)
        self.lists = lru_cache(maxsize=100_000)(self._lists)

    def _lists(self, word: str) -> bool:
        """Whether the language has the word in just this letter case."""
        return word in self.common or self._dictionary.get(word) is not None

    def knows(self, word: str) -> bool:
        return self.lists(word.lower()) or self.lists(word.capitalize())

    def is_noun(self, word: str) -> bool:
        """Whether the word keeps its capital in mid-sentence by being a noun."""
        return self.capital_nouns and (self._dictionary.get(word) or "").istitle()

    def roles(self, clause: str, names: frozenset[str] = frozenset()) -> Iterator[tuple[str, Role]]:
        """Each word with its role. `names` are words that the text around uses as names."""
        words = WORD.findall(clause)
        headline = len(words) > 2 and self._is_headline(words)
        for index, word in enumerate(words):
            lower = word.lower()
            ordinary = self.lists(lower) or (self.capital_nouns and self.lists(word))
            if not word[0].isupper():
                yield word, Role.WORD
            elif len(word) == 1 or word.isupper() or self._capitalised.fullmatch(word):
                numbered = index > 0 and words[index - 1].istitle()
                yield word, Role.WORD if word == "I" and not numbered else Role.EITHER
            elif lower in self.common:
                yield word, Role.WORD
            elif self._is_titled(words, index):
                yield word, Role.NAME
            elif not ordinary:
                unsure = self.capital_nouns or not self.has_dictionary or self._is_determined(words, index)
                yield word, Role.EITHER if unsure else Role.NAME
            elif word in names:
                listed = self.lists(word) and not (self.capital_nouns or lower in self._titles)
                yield word, Role.NAME if listed and not self._is_determined(words, index) else Role.EITHER
            elif self._is_determined(words, index) or headline:
                yield word, Role.NOUN
            else:
                begins_name = len(words) > 1 and words[1].istitle() and len(words[1]) > 1
                listed = self.lists(word) and not self.capital_nouns
                yield word, Role.EITHER if index or begins_name or listed else Role.WORD

    def names(self, clauses: Iterable[str]) -> frozenset[str]:
        """Ordinary words that these clauses use as names, such as Bill or Rose."""
        found = set()
        for clause in clauses:
            words = WORD.findall(clause)
            if not self._is_headline(words):
                found |= {
                    word
                    for index, word in enumerate(words)
                    if index and word.istitle() and not self._is_determined(words, index)
                }
        return frozenset(found)

    def _is_titled(self, words: list[str], index: int) -> bool:
        """Mr. Brown is a name, and the Lord Mayor is not."""
        after_title = index > 0 and words[index - 1].lower() in self._titles
        return after_title and not (words[index].lower() in self._titles or self._is_determined(words, index))

    def _is_headline(self, words: list[str]) -> bool:
        content = [word for word in words if word.lower() not in self.common]
        return len(content) > 1 and all(word[0].isupper() and self.lists(word.lower()) for word in content)

    def _is_determined(self, words: list[str], index: int) -> bool:
        """Whether a determiner leads up to the word, past capitalised words and at most one adjective."""
        adjectives = 0
        for word in reversed(words[max(0, index - 3) : index]):
            if word.lower() in self._determiners:
                return True
            adjectives += word.islower()
            if word.lower() in self.conjunctions or adjectives > 1:
                break
        return False


@cache
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)
