"""What the bench asks of a comparison, and the answers. All of it crosses between processes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from workbench.book.structure import REFERENCE, SOURCE
from workbench.charts.chart import Subject
from workbench.jobs.comparing import Inputs, Plan
from workbench.jobs.desk.desk import Desk
from workbench.project.candidates import Offers

PAGE = 100  # rows


@dataclass(frozen=True, slots=True)
class OpenBook:
    """The open project as it stands."""

    desk: Desk
    systems: tuple[str, ...]

    @classmethod
    def of(cls, desk: Desk, systems: tuple[str, ...]) -> Self:
        copy = desk.snapshot()
        kept = (SOURCE, REFERENCE, *systems)
        copy.renderings = {name: texts for name, texts in copy.renderings.items() if name in kept}
        copy.candidates = Offers({})  # they are most of a desk's weight
        return cls(copy, systems)


@dataclass(frozen=True, slots=True)
class Request:
    books: tuple[OpenBook | Inputs, ...]
    plan: Plan  # a baseline that the books lack gives way to the usual one


@dataclass(frozen=True, slots=True)
class Outline:
    """What there is to ask of a comparison."""

    books: tuple[str, ...]
    translations: tuple[str, ...]  # that every book has, the references first
    systems: tuple[str, ...]
    baseline: str
    tables: Mapping[str, str]  # titles by key
    figures: Mapping[str, str]
    wants_resources: bool  # a measure lacks something that the Models dialog may have


@dataclass(frozen=True, slots=True)
class Standing:
    table: str


@dataclass(frozen=True, slots=True)
class Keyness:
    book: int | None
    system: str
    against: str
    lost: bool  # or else overused


@dataclass(frozen=True, slots=True)
class Spread:
    book: int | None
    word: str


@dataclass(frozen=True, slots=True)
class Uses:
    """The sentences behind a row of words: in one rendering, or with none in all."""

    words: Keyness | Spread
    row: int
    rendering: str = ""


Question = Standing | Subject | Keyness | Spread | Uses


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Where a sentence stands in a project."""

    project: Path
    segments: tuple[int, ...]
    words: Mapping[str, frozenset[str]]  # to point out, by rendering


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    spoken: str = ""  # for a screen reader, where the text does not say it all
    number: bool = False
    marked: bool = False
    spans: Sequence[tuple[int, int]] = ()  # of the words that count
    opens: Question | None = None
    whereabouts: Whereabouts | None = None


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    note: str
    columns: tuple[str, ...]
    total: int  # rows on all pages
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True, slots=True)
class Listing:
    """A whole answer. It stays in the child, and its rows are made when their page is asked for."""

    title: str
    note: str
    columns: tuple[str, ...] = ()
    total: int = 0
    row: Callable[[int], tuple[Cell, ...]] = lambda _: ()

    def page(self, number: int) -> Page:
        rows = tuple(map(self.row, range(number * PAGE, min((number + 1) * PAGE, self.total))))
        return Page(self.title, self.note, self.columns, self.total, rows)


@dataclass(frozen=True, slots=True)
class Mark:
    """A point or bar of a picture, in the window's pixels from its top left."""

    centre: tuple[float, float]
    size: tuple[float, float]
    label: str
    opens: Subject


@dataclass(frozen=True, slots=True)
class Picture:
    pixels: bytes  # RGBA
    width: int
    height: int
    scale: float  # of these pixels to the window's
    caption: str
    marks: tuple[Mark, ...]
