"""What a chart shows. Nothing here imports matplotlib."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class Subject:
    """What a point stands for."""

    book: int | None  # its index among those compared; None for a mean over them
    system: str
    measure: str  # a measure's key, or a profile's
    part: str = ""  # of a profile: a part of speech or a frequency band
    rank: int = 0  # where the text is no rendering, but every sentence's candidate of this rank


@dataclass(frozen=True, slots=True)
class Point:
    at: float  # the index of its category, or in a scatter its x
    value: float
    label: str  # a line for a tooltip, with the figure in it
    subject: Subject
    interval: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Fit:
    """A straight line through a series."""

    slope: float
    intercept: float


@dataclass(frozen=True, slots=True)
class Series:
    name: str  # empty where the categories already say what it is
    look: int  # which colour, marker, dashes and hatching; a system keeps its own in every chart
    points: tuple[Point, ...]
    fit: Fit | None = None


@dataclass(frozen=True, slots=True)
class Level:
    """A value to read the points against."""

    name: str
    look: int
    value: float


class Form(Enum):
    DOTS = auto()  # a row for each category
    BOXES = auto()  # the same, with each series' quartiles
    BARS = auto()  # the same, from zero
    LINES = auto()  # the categories in order along the foot
    SCATTER = auto()


@dataclass(frozen=True, slots=True)
class Panel:
    measure: str  # the name of the values' axis
    series: tuple[Series, ...]
    title: str = ""
    along: str = ""  # the name of the other axis
    levels: tuple[Level, ...] = ()


@dataclass(frozen=True, slots=True)
class Chart:
    """Panels side by side, over the same categories."""

    form: Form
    panels: tuple[Panel, ...]
    categories: tuple[str, ...] = ()

    def points(self) -> Iterator[Point]:
        return (point for panel in self.panels for series in panel.series for point in series.points)
