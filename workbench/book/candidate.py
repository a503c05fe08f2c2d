"""One of the translations that an engine offers for a segment."""

from dataclasses import dataclass
from enum import StrEnum

from workbench.book.text import Text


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
