"""What a written word may be a form of."""

from collections import ChainMap
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import cast

from workbench.book.dictionaries import listed
from workbench.book.languages import rules
from workbench.paths import RESOURCES

_SHORTEST_STEM, _SHORTEST_PART, _LONGEST_WORD = 3, 3, 60  # letters
_REMEMBERED = 100_000  # words


def dictionary(language: str) -> Mapping[str, str]:
    """Each form's lemma. Empty where simplemma has no such language."""
    known = listed(language)
    return ChainMap(unlisted(language), cast(dict[str, str], known)) if unlisted(language) else known


@cache
def unlisted(language: str) -> dict[str, str]:
    """Words that simplemma lacks, each as its own lemma. Its French has few that never change their form."""
    path = RESOURCES / "languages" / "unlisted" / f"{language}.txt"
    return {word: word for word in path.read_text(encoding="utf-8").split()} if path.exists() else {}


class Inflection:
    """Every stem is case-folded, and a word is among its own."""

    def __init__(self, language: str) -> None:
        table = rules("terms", language)
        self.articles = frozenset(table["articles"].split())
        self.lemmas = dictionary(language)
        self._endings: list[str] = table["endings"].split()
        self._compounds: bool = table["compounds"]
        self._links = ["", *table["links"].split()]
        self._particles = frozenset(table["particles"].split())
        self.stems = lru_cache(_REMEMBERED)(self._stems)
        self.heads = lru_cache(_REMEMBERED)(self._heads)

    def own_stems(self, word: str) -> frozenset[str]:
        """Those that it has in just this letter case."""
        if lemma := self.lemmas.get(word):
            return frozenset([word.casefold(), lemma.casefold()])
        if word[:1].isupper() and self.lemmas.get(word.lower()):
            return frozenset([word.casefold()])
        shortest = _SHORTEST_STEM if word.isascii() else _SHORTEST_STEM - 1
        bare = (word.removesuffix(ending.upper() if word.isupper() else ending) for ending in self._endings)
        return frozenset(stem.casefold() for stem in (word, *bare) if stem == word or len(stem) >= shortest)

    def _stems(self, word: str) -> frozenset[str]:
        spellings = {word, word.lower(), word.capitalize()} if word[:1].isupper() else {word}
        lemmas = {lemma.casefold() for each in spellings if (lemma := self.lemmas.get(each))}
        return self.own_stems(word) | lemmas

    def _heads(self, word: str) -> frozenset[str]:
        """The stems of a compound's last part."""
        if not self._compounds or len(word) > _LONGEST_WORD:
            return frozenset()
        found: set[str] = set()
        word = word.lower()
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            first, head = word[:cut], word[cut:]
            if len(word) > 2 * _SHORTEST_PART and self._lists(head) and self._modifies(first):
                found |= self.stems(head.capitalize())
        return frozenset(found)

    def _modifies(self, first: str) -> bool:
        parts = {first.removesuffix(link) for link in self._links}
        return first not in self._particles and any(
            len(p) >= _SHORTEST_PART and self._lists(p) for p in parts
        )

    def _lists(self, lower: str) -> bool:
        return bool(self.lemmas.get(lower.capitalize()) or self.lemmas.get(lower))


@cache
def inflection(language: str) -> Inflection:
    return Inflection(language)
