"""Which sentences of a translation answer to which of its source."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Link:
    """One with no targets is an omission, and one with no sources an addition."""

    sources: tuple[int, ...]
    targets: tuple[int, ...]
    confidence: float = 1.0  # from 0 to 1
