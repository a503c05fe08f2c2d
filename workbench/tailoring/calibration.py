"""What published translations say of a translation's diversity, given its source."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from workbench.book.languages import rules
from workbench.metrics.lexical import diversity
from workbench.paths import RESOURCES

SHIPPED = RESOURCES / "calibration" / "targets.json"
LENGTHS = (300, 1_500, 5_000, 15_000, 80_000)  # in source words; what lies between them is interpolated

_EARSHOT = 100  # words, about one MTLD factor


@dataclass(frozen=True, slots=True)
class Evidence:
    """What is known of how varied a text's translation will be."""

    words: int  # in the source
    terms: Mapping[str, float]

    @classmethod
    def of(cls, source: Sequence[str], language: str) -> "Evidence | None":
        """None for a text with no repeated word, which has no MTLD."""
        found = diversity(source)
        if not (found.mtld and found.yule_i and found.ttr):
            return None
        common = set(rules("words", language)["common"].split())
        content = [(at, word) for at, word in enumerate(source) if word not in common]
        last: dict[str, int] = {}
        echoes = 0
        for at, word in content:
            echoes += max(0, _EARSHOT - at + last.get(word, -_EARSHOT))
            last[word] = at
        terms = {
            "common": 1 - len(content) / len(source),
            "echoes": echoes / _EARSHOT / len(source),
            "mtld": math.log(found.mtld),
            "yule_i": math.log(found.yule_i),
            "ttr": math.log(found.ttr),
            "overlength": max(0, math.log(len(source) / LENGTHS[-1])),
        }
        return cls(len(source), terms)

    @classmethod
    def of_plain(cls, words: int, plain: float, estimated: float) -> "Evidence":
        """How a plain rendering's figure stands to the estimate from its source."""
        return cls(words, {"plain": math.log(plain / estimated)})


@dataclass(frozen=True, slots=True)
class Fit:
    """One measure of a human translation. Levels and margins are logarithms, at the first of `LENGTHS`."""

    slopes: Mapping[str, float]  # by term of the evidence
    levels: Sequence[float]
    margins: Sequence[float] = ()  # half the band's width

    def figure(self, evidence: Evidence) -> float:
        rise = sum(slope * evidence.terms[term] for term, slope in self.slopes.items())
        return math.exp(at_length(self.levels, evidence.words) + rise)

    def margin(self, words: int) -> float:
        return at_length(self.margins, words)


@dataclass(frozen=True, slots=True)
class PairFit:
    works: int
    fits: Mapping[str, Fit]  # by measure
    # By model and measure, a factor on the estimate. Models flatten by different amounts, so none stands in
    # for another. It has no margins, as too few works were translated to justify a narrower band.
    engines: Mapping[str, Mapping[str, Fit]]


@dataclass(frozen=True, slots=True)
class Say:
    """How far some pages of a translation speak for all of it."""

    words: int  # so many, in a long book, weigh as much as the estimate
    narrowing: float

    def weight(self, pages: int, book: int) -> float:
        """The pages and the book differ from their estimates by one habit of the translator, and each by a
        noise whose variance falls with its length. This regresses the book's difference on theirs.
        """
        return (1 + self.words / book) / (1 + self.words / pages)

    def doubt(self, weight: float) -> float:
        """The share of the band's width that is left."""
        return float((1 - weight) ** self.narrowing)


@dataclass(frozen=True, slots=True)
class Calibration:
    pairs: Mapping[str, PairFit]  # by name, such as en-de
    says: Mapping[str, Say]  # by measure

    @classmethod
    def from_json(cls, held: Mapping[str, Any]) -> "Calibration":
        def fits(entry: Mapping[str, Any]) -> dict[str, Fit]:
            return {name: Fit(**fit) for name, fit in entry.items()}

        pairs = {
            pair: PairFit(
                entry["works"],
                fits(entry["fits"]),
                {model: fits(own) for model, own in entry["engines"].items()},
            )
            for pair, entry in held["pairs"].items()
        }
        return cls(pairs, {name: Say(**say) for name, say in held["says"].items()})


_chosen: ContextVar[Calibration | None] = ContextVar("calibration", default=None)


def at_length(figures: Sequence[float], words: int) -> float:
    return float(np.interp(math.log(words), np.log(LENGTHS[: len(figures)]), figures))


def current() -> Calibration:
    return _chosen.get() or _shipped()


@contextmanager
def using(calibration: Calibration) -> Iterator[None]:
    """Within this, and on this thread, targets are estimated by another calibration than the shipped one."""
    token = _chosen.set(calibration)
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def _shipped() -> Calibration:
    return Calibration.from_json(json.loads(SHIPPED.read_text(encoding="utf-8")))
