"""Where a source text stands among other books of its language, compared at one length."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.metrics.lexdiv import Figures, lexdiv
from workbench.metrics.lexical import diversity
from workbench.paths import RESOURCES

SHELVES = RESOURCES / "calibration" / "shelves.json"
SHORTEST = 50  # words; a shorter text has hardly a repeat to measure
_PASSAGES = 200  # the most that are measured in one book


@dataclass(frozen=True, slots=True)
class Place:
    lexdiv: float
    position: int  # 1 is the richest
    books: int  # counting the text itself
    length: int  # in words; all were measured on passages this long

    def bin(self, bins: int) -> int:
        """Equal bins from the richest book down, with the remainder in the last, as in the paper."""
        if self.books < bins:  # too few for a book a bin, so they are spread from the first to the last
            return 1 + round((self.position - 1) * (bins - 1) / (self.books - 1))
        return min(1 + (self.position - 1) // (self.books // bins), bins)


@dataclass(frozen=True, slots=True)
class Shelf:
    lengths: Sequence[int]  # ascending, and none beyond the shortest book's
    books: Mapping[str, Sequence[Figures]]  # by name: the figures at each length

    def place(self, tokens: Sequence[str]) -> Place | None:
        """None for a text too short to measure."""
        length = min(len(tokens), self.lengths[-1])
        if length < SHORTEST:
            return None
        shelved = [self._at(figures, length) for figures in self.books.values()]
        own, *others = lexdiv([figures_at(tokens, length), *shelved])
        return Place(own, 1 + sum(other > own for other in others), 1 + len(others), length)

    def _at(self, figures: Sequence[Figures], length: int) -> Figures:
        """Between two stored lengths, each figure is close to a power of the length."""
        ttr, yule_i, mtld = (
            float(np.exp(np.interp(np.log(length), np.log(self.lengths), column)))
            for column in np.log(figures).T
        )
        return ttr, yule_i, mtld


def figures_at(tokens: Sequence[str], length: int) -> Figures:
    """The geometric means over passages of that length, spread evenly from the first word to the last."""
    count = min(-(-len(tokens) // length), _PASSAGES)
    starts = np.linspace(0, len(tokens) - length, count, dtype=int)
    found = (diversity(tokens[start : start + length]) for start in starts)
    # A passage with no repeat has no Yule's I or MTLD; it counts as if it had one, at its very end.
    rows = [(each.ttr or 1, each.yule_i or length**2 / 3, each.mtld or 0.28 * length**2) for each in found]
    ttr, yule_i, mtld = np.exp(np.log(rows).mean(axis=0)).tolist()
    return ttr, yule_i, mtld


def shipped_shelf(language: str) -> Shelf:
    if language not in _shipped():
        raise CopiaError(
            f"Copia has no shelf of {language_name(language)} books to place this one among; "
            "give a folder of your own (--shelf FOLDER) or a fixed rank (--rank K)."
        )
    return _shipped()[language]


@cache
def _shipped() -> Mapping[str, Shelf]:
    stored = json.loads(SHELVES.read_text(encoding="utf-8"))
    return {language: Shelf(**entry) for language, entry in stored.items()}
