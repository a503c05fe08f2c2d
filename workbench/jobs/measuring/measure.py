"""What a measure is, built in or from a plugin."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from workbench.jobs.measuring.reading import Reading
from workbench.metrics.figure import Figure
from workbench.progress import Job


class Family(StrEnum):
    LEXICAL = "lexical"
    SYNONYMS = "synonyms"
    MORPHOLOGY = "morphology"
    STRUCTURE = "structure"
    QUALITY = "quality"


class Need(StrEnum):
    SOURCE = "source"
    REFERENCE = "reference"
    TAGGER = "tagger"
    DICTIONARY = "dictionary"
    SPELLING = "spelling"
    MODEL = "model"


@dataclass(frozen=True, slots=True)
class Measure:
    """`take` is called only if the sample has the source and reference that it `needs`.

    A `CopiaError` from it becomes the figure's `missing`.
    """

    key: str  # snake_case
    name: str
    family: Family
    digits: int  # after the point
    higher: bool | None  # whether higher is richer or better; None where it is neither
    take: Callable[[Reading], Figure | Job[Figure]]
    needs: tuple[Need, ...] = ()

    def __post_init__(self) -> None:
        Family(self.family)  # raises for one that no table has a place for
