"""Rank the translations of clauses, and join them into the best translations of a whole segment."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from workbench.book.candidate import Flag
from workbench.engines.wording import Wording

_WORD = regex.compile(r"\w+")

# A copied word is plain to see and quick to put right; lost or invented text is neither.
_HARM = {
    Flag.COPIED: 1,
    Flag.UNKNOWN_TOKEN: 2,
    Flag.LOST_NAME: 3,
    Flag.LOST_NUMBER: 3,
    Flag.ADDITION: 3,
    Flag.LOOP: 4,
    Flag.OMISSION: 5,
}


@dataclass(frozen=True, slots=True)
class Reading:
    """One translation of one clause."""

    wording: Wording
    pieces: tuple[str, ...]
    text: str
    score: float  # the mean log-probability of `count` pieces
    count: int
    faults: tuple[Flag, ...]


@dataclass(frozen=True, slots=True)
class Version:
    """A reading for each of a run of clauses."""

    readings: tuple[Reading, ...] = ()
    log_probability: float = 0.0
    pieces: int = 0
    harm: int = 0
    words: str = ""  # without case or punctuation, which do not make another candidate

    @staticmethod
    def of(reading: Reading) -> "Version":
        harm = sum(_HARM[fault] for fault in reading.faults)
        words = " ".join(_WORD.findall(reading.text.lower())) + " "
        return Version((reading,), reading.score * reading.count, reading.count, harm, words)

    @property
    def score(self) -> float:
        return self.log_probability / self.pieces if self.pieces else 0.0

    def __add__(self, other: "Version") -> "Version":
        return Version(
            self.readings + other.readings,
            self.log_probability + other.log_probability,
            self.pieces + other.pieces,
            self.harm + other.harm,
            self.words + other.words,
        )


def best(versions: Iterable[Version], count: int) -> list[Version]:
    """The least harmed and then the likeliest, each in other words."""
    distinct: dict[str, Version] = {}
    for version in sorted(versions, key=lambda version: (version.harm, -version.score)):
        distinct.setdefault(version.words, version)
    return list(distinct.values())[:count]


def singly(clauses: Sequence[list[Version]], count: int) -> list[Version]:
    """Every clause's first version, and then that with one clause's other, which tailoring can combine."""
    if not all(clauses):
        return []
    first = [versions[0] for versions in clauses]
    others = [(at, other) for at, own in enumerate(clauses) for other in own[1:] if other.harm <= own[0].harm]
    others.sort(key=lambda each: (first[each[0]].score - each[1].score) * first[each[0]].pieces)
    wholes = [first, *([*first[:at], other, *first[at + 1 :]] for at, other in others[:count])]
    return [_sum(parts) for parts in wholes]


def _sum(parts: Sequence[Version]) -> Version:
    middle = len(parts) // 2
    return _sum(parts[:middle]) + _sum(parts[middle:]) if middle else next(iter(parts), Version())


def joined(clauses: Sequence[list[Version]], count: int) -> list[Version]:
    """The best ways to take one version of each clause; none if a clause has none."""
    if len(clauses) <= 1:
        return clauses[0] if clauses else [Version()]
    middle = len(clauses) // 2
    left, right = joined(clauses[:middle], count), joined(clauses[middle:], count)
    return best((first + second for first in left for second in right), count)
