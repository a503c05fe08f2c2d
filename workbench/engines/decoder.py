"""What Copia asks of the library that runs a model: pieces in, pieces out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from workbench.engines.search import Search

Pieces = Sequence[str]

RESUMING_BEAMS = 2
_GROWTH = 2.2  # the most pieces that a translation takes for each piece of its source


@dataclass(frozen=True, slots=True)
class Hypothesis:
    pieces: tuple[str, ...]  # without the language token or the end token
    score: float  # the mean log-probability a piece
    finished: bool  # false if it was stopped at the length limit


@dataclass(frozen=True, slots=True)
class Fork:
    """Other pieces for some of a hypothesis's, after which the model goes on as before."""

    start: int
    stop: int
    pieces: tuple[str, ...]  # without the end token
    loss: float  # in log-probability, as far as where the two have run together again; may be negative


Viable = Callable[[int, int, Pieces, float], bool]
"""Whether a fork is worth another step: by its sentence, start, pieces so far, and first piece's loss."""


class Exploration(Protocol):
    """Greedy translations, with what the model worked out on the way, so that forks cost a few steps each."""

    hypotheses: list[tuple[Hypothesis, ...]]  # one a sentence; none where the model failed

    def forks(self, viable: Viable) -> list[list[Fork]]:
        """Each sentence's, from the pieces that the model nearly took."""


class Decoder(Protocol):
    """Safe to call from several threads; the same call always gives the same answer."""

    def decode(self, sentences: Sequence[Pieces], search: Search) -> list[tuple[Hypothesis, ...]]:
        """Each sentence's hypotheses, best first; none where the model failed."""

    def explore(self, sentences: Sequence[Pieces], given: Sequence[Pieces] = ()) -> Exploration:
        """Translate greedily, or retrace the `given` translations up to any piece that cannot be written."""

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


def honest_length(source: Pieces, begun: int = 0) -> int:
    """A loop runs until it is stopped, so the limit is the pieces that an honest translation could need."""
    return max(int(_GROWTH * len(source)), begun) + 10


def batches(lengths: list[int], budget: int) -> Iterator[list[int]]:
    """Indices, longest first, in batches that hold at most `budget` pieces with their padding.

    Rounding makes a result depend a little on its batch, so batches depend on nothing but the lengths.
    """
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batch and (len(batch) + 1) * lengths[batch[0]] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
