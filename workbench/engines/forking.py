"""Which forks from a greedy translation are worth the model's steps: those toward another true word."""

import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache

import regex

from workbench.book.glosses import Glosses
from workbench.book.inflection import dictionary
from workbench.book.languages import rules
from workbench.engines.decoder import Fork, Hypothesis, Pieces
from workbench.engines.lexicon import WORD

MOST_FORKS = 60  # for a segment; a sentence of ordinary length gets about five
_DEAREST, _DEAREST_LIGHT = 2.5, 2.2  # nats; a small word has no dictionary to vouch for it
_DEAREST_LONE = 1.5  # tailoring gains little by changing a word that is not repeated, and so pays little
_SPACE = "▁"
_WORDS = regex.compile(r"\p{L}+")
_KEY = 5  # letters by which an unfinished word is known
_STEM = 4  # letters; a word that shares more with the one it replaces is only another form of it
_NEAR = 4  # words after a fork's start that it may repeat or reorder


class Forking:
    """One language pair's."""

    def __init__(self, glosses: Glosses, language: str) -> None:
        table = rules("meaning", language)
        kept = [table[name] for name in ("negation", "numbers", "auxiliaries", "modals", "bound")]
        self.fixed = frozenset(" ".join([*kept, *table["persons"]]).split())  # tailoring keeps these
        self.light = frozenset([*table["light"].split(), *table["elisions"]]) - self.fixed
        self._elisions = frozenset(table["elisions"])
        self.spare = frozenset(table["spare"].split())
        self.light_openings = frozenset(key for word in self.light for key in _openings(word))
        self._glosses, self._lemmas, self._prefixes = glosses, dictionary(language), table["prefixes"].split()
        self.lemma = lru_cache(100_000)(self._lemma)
        self.meanings = lru_cache(1000)(self._meanings)  # each takes tens of kilobytes

    def _lemma(self, word: str) -> str:
        return (self._lemmas.get(word) or self._lemmas.get(word.lower()) or "").casefold()

    def are_forms(self, one: str, other: str) -> bool:
        """Of one word, by the dictionary. An elision is no mere ending: it may mend a hiatus."""
        lemma = self.lemma(one)
        return bool(lemma) and lemma == self.lemma(other) and self._elisions.isdisjoint((one, other))

    def translates(self, words: Sequence[str], text: str, rather_than: str) -> bool:
        """Whether a text brings in a translation of one of some source words."""
        come = {self.lemma(word) for word in set(_WORDS.findall(text)) - set(_WORDS.findall(rather_than))}
        return any(not come.isdisjoint(self.meanings(word)[0]) for word in words)

    def _meanings(self, word: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
        """A source word's translations, their first letters, and those of their stems that are short."""
        lemmas = self._glosses.of(word)
        spelt = {(prefix + lemma)[: _KEY + 2] for lemma in lemmas for prefix in ("", *self._prefixes)}
        stems = (_key(each[:cut]) for each in spelt for cut in (-2, -1) if 3 <= len(each) + cut < _KEY)
        return lemmas, frozenset().union(*(_openings(each[:_KEY]) for each in spelt)), frozenset(stems)


class Guide:
    """One clause's. `lone` are source words, in lower case, that the text around does not repeat."""

    def __init__(
        self, forking: Forking, source: str, hypothesis: Hypothesis, lone: Container[str] = ()
    ) -> None:
        self._forking, self._hypothesis = forking, hypothesis
        written = set(WORD.findall(source))
        meanings = [forking.meanings(word) for word in written]
        self._recurring = [forking.meanings(word)[0] for word in written if word.lower() not in lone]
        self._lemmas, self._openings, self._stems = ([each[kind] for each in meanings] for kind in range(3))
        pieces = hypothesis.pieces
        self._counts = Counter(_WORDS.findall("".join(pieces).lower()))
        self._starts = [0] + [
            at
            for at in range(1, len(pieces))
            if not (pieces[at][0].isalpha() and (pieces[at - 1][-1].isalpha() or pieces[at - 1] == _SPACE))
        ]
        ends = [*self._starts[1:], len(pieces)]
        self._words = [
            "".join(pieces[a:b]).lstrip(_SPACE).lower() for a, b in zip(self._starts, ends, strict=True)
        ]

    def viable(self, start: int, pieces: Pieces, lag: float = 0) -> bool:
        index = bisect_right(self._starts, start) - 1
        head = "".join(self._hypothesis.pieces[self._starts[index] : start])
        text = head + "".join(pieces)
        if len(pieces) == 1:
            word = self._words[index]
            if len(head) > _STEM or not word.isalpha() or word in self._forking.fixed:
                return False
            if not (text == _SPACE or text.lstrip(_SPACE).isalpha()):
                return False
            if lag > _DEAREST_LIGHT and text.lstrip(_SPACE).lower() in self._forking.light:
                return False
            if word not in self._forking.light and text.lstrip(_SPACE).lower() in self._forking.fixed:
                return False
            if self._is_lone(word) and (lag > _DEAREST_LONE or head.strip(_SPACE) or self._is_small(text)):
                return False
        near = self._words[index : index + _NEAR + len(pieces)]
        words = _WORDS.findall(text)
        unfinished = words.pop() if text[-1].isalpha() else ""
        if self._is_idle(index, (*words, unfinished)[0].lower(), whole=bool(words)):
            return False
        return all(self._may_stand(word, near) for word in words) and self._may_become(unfinished, near)

    def _is_small(self, text: str) -> bool:
        word = text.lstrip(_SPACE).lower()
        return word in self._forking.light or word in self._forking.fixed

    def _is_lone(self, word: str) -> bool:
        """Whether it is a content word that translates no recurring one."""
        if word in self._forking.light or len(self._recurring) == len(self._lemmas):
            return False
        lemmas = self._forking.lemma(word), self._forking.lemma(word.capitalize())
        return all(each.isdisjoint(lemmas) for each in self._recurring)

    def _is_idle(self, index: int, first: str, *, whole: bool) -> bool:
        """Whether a fork's first word shows that it only inflects, reorders or omits."""
        word, forking = self._words[index], self._forking
        if len(first) >= _KEY and first[:_KEY] == word[:_KEY] and first not in forking.light:
            return True
        if word in forking.spare:
            return False
        if whole and (first == word or first in forking.fixed):
            return True
        following = self._words[index + 1 : index + 1 + _NEAR]
        return len(first) > 2 and first in following and word not in forking.light

    def others(self, forks: Sequence[Fork]) -> list[Hypothesis]:
        """The whole translations that the forks make, likeliest first, with scores that are estimates."""
        own = self._hypothesis
        found: dict[Pieces, Hypothesis] = {}
        total = own.score * (len(own.pieces) + 1)
        for fork in sorted(forks, key=lambda fork: fork.loss):
            ended = (*fork.pieces, _SPACE) if fork.stop >= len(own.pieces) else fork.pieces
            if fork.loss <= _DEAREST and self.viable(fork.start, ended):
                pieces = own.pieces[: fork.start] + fork.pieces + own.pieces[fork.stop :]
                if self._exchanges(Counter(_WORDS.findall("".join(pieces).lower()))):
                    score = min(total - fork.loss, 0) / (len(pieces) + 1)
                    found.setdefault(pieces, Hypothesis(pieces, score, finished=True))
        return list(found.values())[:MOST_FORKS]

    def _exchanges(self, words: Counter[str]) -> bool:
        """Whether it gives words for words, and not just other endings or another order."""
        gone, come = self._counts - words, words - self._counts
        if not self._forking.fixed.isdisjoint([*gone, *come]):
            return False
        if not come:
            return bool(gone) and self._forking.spare.issuperset(gone)
        if gone.total() == come.total() == 1 and self._forking.are_forms(*gone, *come):
            return False
        before, after = (
            {word if word in self._forking.light else word[:_KEY] for word in each} for each in (gone, come)
        )
        return bool(gone) and not after <= before

    def _may_stand(self, word: str, near: list[str]) -> bool:
        if word.lower() in near or word.lower() in self._forking.light:
            return True
        lemma = self._forking.lemma(word)
        return word.lower() not in self._forking.fixed and any(lemma in each for each in self._lemmas)

    def _may_become(self, begun: str, near: list[str]) -> bool:
        lowered = begun.lower()
        if not begun or any(word.startswith(lowered) for word in near):
            return True
        key = _key(lowered)
        return (
            (len(begun) <= _KEY and key in self._forking.light_openings)
            or any(key in each for each in self._openings)
            or any(key[:3] in each or key[:4] in each for each in self._stems)
            or self._may_stand(begun, near)
        )


@lru_cache(100_000)
def _key(word: str) -> str:
    """Without accents, which inflection adds and takes away."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word[:_KEY].casefold())))[:_KEY]


@lru_cache(100_000)
def _openings(word: str) -> tuple[str, ...]:
    key = _key(word)
    return tuple(key[:length] for length in range(1, len(key) + 1))
