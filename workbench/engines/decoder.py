"""What Copia asks of the library that runs a model: pieces in, pieces out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from workbench.engines.search import Search

Pieces = Sequence[str]


@dataclass(frozen=True, slots=True)
class Hypothesis:
    pieces: tuple[str, ...]  # without the language token or the end token
    score: float  # the mean log-probability a piece
    finished: bool  # false if it was stopped at the length limit


class Decoder(Protocol):
    """Safe to call from several threads; the same call always gives the same answer."""

    def decode(self, sentences: Sequence[Pieces], search: Search) -> list[tuple[Hypothesis, ...]]:
        """Each sentence's hypotheses, best first; none where the model failed."""

    def score(self, pairs: Sequence[tuple[Pieces, Pieces]]) -> list[tuple[float, ...]]:
        """The log-probability of each piece of each source's translation; none where the model failed."""

    def foresee(self, source: Pieces, begun: Pieces, last: int) -> list[Sequence[float]]:
        """Every piece's log-probability in place of each of the `last` pieces begun, and after them."""

    def complete(
        self, pairs: Sequence[tuple[Pieces, Pieces]], beams: int = 1, most: int | None = None
    ) -> list[tuple[str, ...] | None]:
        """Like `resume`, for beginnings that each have their own source, and for at `most` so many pieces."""

    def resume(self, source: Pieces, beginnings: Sequence[Pieces]) -> list[tuple[str, ...] | None]:
        """The likeliest pieces to follow each beginning, with the end token if they reach it."""
