"""What a chooser is given for each segment."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.book.candidate import Candidate
from workbench.book.glossary import Term
from workbench.book.text import Text


@dataclass(frozen=True, slots=True)
class Choice:
    source: Text
    candidates: Sequence[Candidate]  # at least one; the first is the plain rendering
    pinned: int | None = None  # the user's own pick, which is kept
    lacks: Sequence[tuple[Term, ...]] = ()  # the glossary's terms that each candidate is without, if any is
    astray: frozenset[int] = frozenset()  # candidates with another form of address than is set
    apt: frozenset[int] = frozenset()  # those that can take the place of a plain rendering that is astray
    terms: tuple[Term, ...] = ()  # the glossary's terms in the source
    chapter: int = 0
    paragraph: int = 0

    @property
    def usual(self) -> int:
        """The plain rendering, unless a sound one has the form of address or more of the glossary's terms."""
        if not self.lacks and 0 not in self.astray:
            return 0
        fit = [i for i, each in enumerate(self.candidates) if i == 0 or (each.sound and i != self.pinned)]
        if 0 in self.astray:
            # A fault that every candidate has is no reason to keep the wrong form.
            faults = set(self.candidates[0].flags)
            no_worse = [
                i for i in sorted(self.apt - {self.pinned}) if faults >= set(self.candidates[i].flags)
            ]
            fit = [index for index in fit if index in self.apt] or no_worse or fit
        else:
            fit = [index for index in fit if index not in self.astray]
        return min(fit, key=lambda index: len(self.lacks[index])) if self.lacks else fit[0]

    @property
    def start(self) -> int:
        """What is chosen where diversity has no say."""
        return self.usual if self.pinned is None else self.pinned

    def neglected(self, index: int) -> list[Term]:
        """The terms that a candidate lacks, though the usual one has them."""
        return [t for t in self.lacks[index] if t not in self.lacks[self.usual]] if self.lacks else []

    def sacrifice(self, index: int) -> float:
        """Log-probability given up, at the usual candidate's length so that brevity earns nothing."""
        usual = self.candidates[self.usual]
        return max(usual.score - self.candidates[index].score, 0) * max(usual.pieces, 1)
