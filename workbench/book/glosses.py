"""Which words of two languages may mean the same, by way of English. A sieve, and no dictionary."""

import lzma
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from workbench.book.inflection import dictionary
from workbench.book.synonyms import ENGLISH, synonyms
from workbench.paths import RESOURCES

GLOSSES = RESOURCES / "glosses"


class Glosses:
    def __init__(self, source: str, target: str) -> None:
        self._source, self._target = source, target
        self._lemmas = dictionary(source)
        self.of = lru_cache(100_000)(self._of)

    def _of(self, word: str) -> frozenset[str]:
        """The case-folded target lemmas that may translate a source word as it is written."""
        spellings = {word, word.lower(), *word.lower().split("-")}
        senses: Iterable[str] = {
            each.casefold() for form in spellings for each in (form, self._lemmas.get(form, form))
        }
        if self._source != ENGLISH:
            senses = {sense for lemma in senses for sense in _into_english(self._source).get(lemma, ())}
        if self._target == ENGLISH:
            return frozenset(senses)
        return frozenset(lemma for sense in senses for lemma in _from_english(self._target).lemmas(sense))


def has_glosses(source: str, target: str) -> bool:
    return all(code == ENGLISH or (GLOSSES / f"{code}.txt.xz").exists() for code in (source, target))


@cache
def glosses(source: str, target: str) -> Glosses | None:
    return Glosses(source, target) if has_glosses(source, target) else None


class _Table:
    """One language's lemmas for each English one."""

    def __init__(self, language: str) -> None:
        lines = lzma.decompress((GLOSSES / f"{language}.txt.xz").read_bytes()).decode().splitlines()
        self._glossed = {lemma: others for lemma, _, others in (line.partition(" ") for line in lines)}
        # The synonym lists fill gaps: an encoder takes the German Boot for footwear.
        listed, known = synonyms(language), dictionary(language)
        self._forms: dict[str, list[str]] = defaultdict(list)
        for form in filter(str.isalpha, listed.forms()):
            for sense in listed.senses(form):
                self._forms[sense].append(form)
        self._lemma = cache(lambda form: known.get(form, form).casefold())

    def senses(self) -> set[str]:
        return self._glossed.keys() | self._forms.keys()

    def lemmas(self, sense: str) -> list[str]:
        return [*self._glossed.get(sense, "").split(), *map(self._lemma, self._forms.get(sense, ()))]


_from_english = cache(_Table)


@cache
def _into_english(language: str) -> dict[str, list[str]]:
    found, table = defaultdict(list), _from_english(language)
    for sense in table.senses():
        for lemma in table.lemmas(sense):
            found[lemma].append(sense)
    return found
