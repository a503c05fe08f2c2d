"""What a plugin writes to add an engine that takes text and gives text. Copia does the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from workbench.engines.cache import Model
    from workbench.progress import Job


@dataclass(frozen=True, slots=True)
class Request:
    """One sentence. All but `text` is context, which an engine may ignore."""

    text: str  # without marks, and with straight quotation marks
    preceding: str = ""  # the source before it: the last paragraph, a blank line, and its own so far
    terms: tuple[tuple[str, str], ...] = ()  # the glossary's entries that it holds: (source, target)
    address: str = ""  # the target's word for the form of address wanted, as "du" or "vous"
    style: str = ""  # the user's note


@dataclass(frozen=True, slots=True)
class Offer:
    text: str
    score: float | None = None  # the mean log-probability a piece, if the engine knows it
    pieces: int = 0  # how many pieces that is the mean of


class TextEngine(Protocol):
    def translate(self, requests: Sequence[Request], count: int, seed: int) -> list[list[Offer]]:
        """Up to `count` translations of each, best first; none for a sentence that it failed on.

        A fault that would spoil every sentence is a `CopiaError`, which stops the job.
        """


@dataclass(frozen=True, slots=True)
class Engine:
    key: str  # `--model KEY` or `--model KEY:NAME` picks it
    title: str
    # Given NAME (which may be empty) and the two languages' codes. It is called in a child process.
    open: Callable[[str, str, str], TextEngine] | None
    example: str = ""  # a NAME, for the window to show
    # Given NAME, the other machine that text would go to, or "". It must connect to nothing.
    host: Callable[[str], str] | None = None
    # In place of `open`: given the same, it puts a neural model in the cache, for Copia to decode itself.
    obtain: "Callable[[str | None, str, str], Job[Model]] | None" = None
