"""One book's renderings, cut to the same units, with the way back to where each unit stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path, PureWindowsPath

from workbench.book.structure import REFERENCE, SOURCE
from workbench.metrics.sample import Sample


class Units(StrEnum):
    SEGMENTS = "segments"  # of a project: one, or the few that a reference's link joins
    LINES = "lines"  # of line-parallel files
    UNALIGNED = "unaligned"  # each rendering is a whole book, in its own sentences


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a rendering came from."""

    rendering: str
    file: str
    details: str  # a file's SHA-256, or the run that made a project's rendering


def without_folder(path: str) -> str:
    """Of either system's kind, since a project travels."""
    return PureWindowsPath(path).name


@dataclass(frozen=True, slots=True)
class Passage:
    """One unit. Where the book is not aligned, it has a single rendering's text."""

    book: str
    unit: int
    place: str  # as in "line 12"
    segments: tuple[int, ...]  # their ids, where the book is a project
    texts: Mapping[str, str]  # by rendering


@dataclass(frozen=True, slots=True)
class Volume:
    title: str  # no two on a shelf have the same
    source_language: str  # empty where there is no source
    language: str
    texts: Mapping[str, Sequence[str]]  # by rendering: the source, the references, then the systems in order
    units: Units
    references: tuple[str, ...] = ()  # the first is `reference`, and is "the human"
    segments: Sequence[tuple[int, ...]] = ()  # for each unit of a project
    project: Path | None = None
    origins: tuple[Origin, ...] = ()
    notes: tuple[str, ...] = ()  # sentences that a reader of the figures must know

    @property
    def aligned(self) -> bool:
        return self.units is not Units.UNALIGNED

    @property
    def systems(self) -> tuple[str, ...]:
        return tuple(name for name in self.texts if name != SOURCE and name not in self.references)

    @property
    def has_human(self) -> bool:
        return REFERENCE in self.texts

    def language_of(self, rendering: str) -> str:
        return self.source_language if rendering == SOURCE else self.language

    def sample(self, rendering: str) -> Sample:
        """With the source and the reference beside it, where they are aligned with it."""
        beside = self.texts if self.aligned and rendering != SOURCE else {}
        reference = None if rendering == REFERENCE else beside.get(REFERENCE)
        language, texts = self.language_of(rendering), self.texts[rendering]
        return Sample(rendering, language, texts, beside.get(SOURCE), reference, self.source_language)

    def passage(self, rendering: str, unit: int) -> Passage:
        """A rendering's unit, beside the others' where they are aligned."""
        texts = {name: self.texts[name][unit] for name in (self.texts if self.aligned else [rendering])}
        if self.units is Units.SEGMENTS:
            ids = self.segments[unit]
            place = f"segment{'s' * (len(ids) > 1)} {', '.join(map(str, ids))}"
            return Passage(self.title, unit, place, ids, texts)
        place = f"line {unit + 1}" if self.aligned else f"sentence {unit + 1} of {rendering}"
        return Passage(self.title, unit, place, (), texts)
