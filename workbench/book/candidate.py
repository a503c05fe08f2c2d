"""One of the translations that an engine offers for a segment."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rapidfuzz.distance import Indel

from workbench.book.text import Text

_AKIN = 0.7  # the share of characters from which a text counts as made from a candidate


class Flag(StrEnum):
    """What a check found. All but `UNPLACED_MARK` make a candidate unsound."""

    COPIED = "copied"  # words left in the source language
    LOOP = "loop"
    OMISSION = "omission"
    ADDITION = "addition"
    LOST_NAME = "lost-name"
    LOST_NUMBER = "lost-number"
    UNKNOWN_TOKEN = "unknown-token"
    UNPLACED_MARK = "unplaced-mark"  # emphasis or a note reference is in the sentence, perhaps on other words


@dataclass(frozen=True, slots=True)
class Candidate:
    text: Text
    score: float = 0.0  # the model's mean log-probability a piece; 0 for text that was passed through
    pieces: int = 0  # how many pieces that is the mean of
    flags: tuple[Flag, ...] = ()

    @property
    def sound(self) -> bool:
        return all(flag is Flag.UNPLACED_MARK for flag in self.flags)


def flags_of(text: Text, candidates: Sequence[Candidate]) -> tuple[Flag, ...]:
    """A text that tailoring combined was never checked whole, and has the flags of the nearest candidate."""
    if not any(each.flags for each in candidates):
        return ()

    def likeness(candidate: Candidate) -> float:
        return Indel.normalized_similarity(candidate.text.plain, text.plain)

    nearest = max(candidates, key=lambda each: (each.text == text, likeness(each)))
    return nearest.flags if likeness(nearest) >= _AKIN else ()


def combination(text: Text | None, candidates: Sequence[Candidate]) -> Candidate | None:
    """A tailored text that is none of its segment's candidates, as one more. Its score means nothing."""
    if text is None or any(each.text == text for each in candidates):
        return None
    return Candidate(text, flags=flags_of(text, candidates))
