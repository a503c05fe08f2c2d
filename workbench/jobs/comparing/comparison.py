"""The result of comparing: each book's figures, and what they say about each system."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.jobs.comparing.volume import Passage, Volume
from workbench.jobs.measuring import Evidence, Figure, Measure, Settings

RESAMPLES, SEED = 1000, 12345  # sacrebleu's


@dataclass(frozen=True, slots=True)
class Plan:
    measures: tuple[str, ...] = ()  # keys or families; with none, the lexical ones, BLEU and chrF
    baseline: str = ""  # with none, plain, or else the first system
    resamples: int = RESAMPLES  # 0 for no intervals and no tests
    seed: int = SEED
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True, slots=True)
class Score:
    """A rendering's standing on one measure: its figure in one book, or its mean over a shelf."""

    value: float | None
    interval: tuple[float, float] | None = None  # 95%
    p: float | None = None  # two-sided and paired, against the baseline
    gap_closed: float | None = None  # 0 at the baseline's value, 1 at the human's
    closest: bool = False  # of the systems, to the human


@dataclass(frozen=True, slots=True)
class Correlation:
    """Pearson's, over a shelf, between the source's figures and the human translation's."""

    key: str
    r: float
    p: float
    books: int


@dataclass(frozen=True, slots=True)
class MeasuredBook:
    volume: Volume
    figures: Mapping[str, Mapping[str, Figure]]  # by rendering, then by every measure's key

    @property
    def title(self) -> str:
        return self.volume.title

    def value(self, rendering: str, key: str) -> float | None:
        return self.figures[rendering][key].value if rendering in self.figures else None

    def behind(self, rendering: str, key: str, limit: int | None = None) -> list[tuple[Evidence, Passage]]:
        """The passages behind a figure, most telling first."""
        evidence = self.figures[rendering][key].evidence()[:limit]
        return [(each, self.volume.passage(rendering, each.unit)) for each in evidence]


@dataclass(frozen=True, slots=True)
class Comparison:
    books: Sequence[MeasuredBook]
    measures: Sequence[Measure]
    renderings: Sequence[str]  # those that every book has: the source, the references, then the systems
    systems: Sequence[str]  # in the order given
    baseline: str  # empty where there is no system
    scores: Mapping[str, Mapping[str, Score]]  # by each of `renderings`, then by every measure's key
    correlations: Sequence[Correlation]
    plan: Plan
    notes: Sequence[str]  # what was left out or could not be measured, and why
    methods: Sequence[str]  # how the intervals and tests were made

    @property
    def is_shelf(self) -> bool:
        return len(self.books) > 1

    def signatures(self, key: str) -> list[str]:
        """One, unless languages or books were measured with different resources."""
        found = (figures[key].signature for book in self.books for figures in book.figures.values())
        return list(dict.fromkeys(filter(None, found)))
