"""What a chooser is given for each segment."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.book.candidate import Candidate
from workbench.book.text import Text


@dataclass(frozen=True, slots=True)
class Choice:
    source: Text
    candidates: Sequence[Candidate]  # at least one; the first is the plain rendering
    pinned: int | None = None  # the user's own pick, which is kept

    def sacrifice(self, index: int) -> float:
        """Log-probability given up, at the plain rendering's length so that brevity earns nothing."""
        plain = self.candidates[0]
        return max(plain.score - self.candidates[index].score, 0) * max(plain.pieces, 1)
