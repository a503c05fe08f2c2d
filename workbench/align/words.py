"""Words that tie a sentence to its translation: names, numbers, cognates, and pairs learnt from the book."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import regex

from workbench.align.lattice import Floats

Bags = Sequence[frozenset[str]]  # one for each sentence

_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|\p{L}+|\d+|[?!(]")
_ACCENTS = regex.compile(r"\p{M}+")
_STEM, _COGNATE = 5, 4  # letters
_WORDIEST = 80  # stems in a sentence that the lexicon still learns from
_NEAR = 3  # sentences either way in which a repeat makes a word less telling


def stems(sentence: str) -> frozenset[str]:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", sentence.casefold()))
    return frozenset(word[:_STEM] for word in _WORD.findall(bare))


@dataclass(frozen=True, slots=True)
class Ties:
    """Each sentence's keys that the other text has too, and what each key is worth."""

    source: Bags
    target: Bags
    worth: dict[str, float]

    @staticmethod
    def between(source: Bags, target: Bags) -> "Ties":
        ours, theirs = (Counter(chain.from_iterable(side)) for side in (source, target))
        size = max(len(source), len(target), 50)
        worth = {}
        for key in ours.keys() & theirs.keys():
            few, many = sorted((ours[key], theirs[key]))
            worth[key] = float(min(np.log(size / many), 5) / 5 * (few / many) ** 0.5)
        shared = frozenset(worth)
        return Ties([bag & shared for bag in source], [bag & shared for bag in target], worth)

    def masses(self, rows: slice, columns: slice) -> Floats:
        """[source, target]: what two sentences share, less for keys that their neighbours have too."""
        sides = self.source[rows], self.target[columns]
        keys = sorted(frozenset().union(*sides[0]) & frozenset().union(*sides[1]))
        index = {key: number for number, key in enumerate(keys)}
        tables = []
        for bags in sides:
            table = np.zeros((len(bags) + 2 * _NEAR, len(keys)), np.float32)
            for row, bag in enumerate(bags, _NEAR):
                table[row, [index[key] for key in bag if key in index]] = 1
            near = sum(table[shift : shift + len(bags)] for shift in range(2 * _NEAR + 1))
            tables.append(table[_NEAR:-_NEAR] / np.sqrt(np.maximum(near, 1)))
        masses: Floats = tables[0] * np.array([self.worth[key] for key in keys], np.float32) @ tables[1].T
        return masses


def ties(source: Bags, target: Bags, lexicon: dict[str, str]) -> Ties:
    """From each sentence's stems. The lexicon gives a source stem for a target stem."""
    learnt = {stem: stem for stem in lexicon.values()}

    def keys(bag: frozenset[str], entries: dict[str, str]) -> frozenset[str]:
        return frozenset(
            f"={entries[stem]}" if stem in entries else stem[:_COGNATE]
            for stem in bag
            if stem in entries or len(stem) > 2 or not stem.isalpha()
        )

    return Ties.between([keys(bag, learnt) for bag in source], [keys(bag, lexicon) for bag in target])


def learn(pairs: Iterable[tuple[frozenset[str], frozenset[str]]]) -> dict[str, str]:
    """For target stems, the source stem that stands in the same links far more often than by chance."""
    kept = [pair for pair in pairs if max(map(len, pair)) <= _WORDIEST]
    ours, theirs = (Counter(chain.from_iterable(pair[side] for pair in kept)) for side in (0, 1))
    partners: dict[str, list[frozenset[str]]] = {}
    for source, target in kept:
        for stem in target:
            partners.setdefault(stem, []).append(source)
    lexicon = {}
    for stem, bags in partners.items():
        options = (
            [
                (dice, both, partner)
                for partner, both in Counter(chain.from_iterable(bags)).items()
                if both > 2
                and (dice := 2 * both / (ours[partner] + theirs[stem])) > 0.25
                and both * np.log(both * len(kept) / (ours[partner] * theirs[stem])) > 9
            ]
            if len(bags) > 2
            else []
        )
        if options:
            lexicon[stem] = max(options)[2]
    return lexicon
