"""A comparison, and what its figures need besides, each worked out once and only when asked for."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from workbench.book.structure import PLAIN, REFERENCE, SOURCE, TAILORED
from workbench.charts.chart import Point, Subject
from workbench.charts.looks import FIRST_FREE_LOOK, HUMAN_LOOK, PLAIN_LOOK, SOURCE_LOOK, TAILORED_LOOK
from workbench.errors import CopiaError
from workbench.jobs.comparing import Comparison
from workbench.jobs.measuring import Figure, Profile, Reading, Sample, all_measures, measured, profiled
from workbench.jobs.reporting.ranks import Ladder, ladder
from workbench.metrics.tagged import folded
from workbench.metrics.tokens import TOKENISERS
from workbench.progress import Job

DIVERSITY = ("ttr", "yule_i", "mtld")  # the three that Ploeger et al. plot

_LOOKS = {SOURCE: SOURCE_LOOK, REFERENCE: HUMAN_LOOK, PLAIN: PLAIN_LOOK, TAILORED: TAILORED_LOOK}


class Material:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.volumes = [book.volume for book in comparison.books]
        self.measures = {each.key: each for each in (*all_measures(), *comparison.measures)}
        self.names = list(dict.fromkeys(name for volume in self.volumes for name in volume.texts))
        others = [name for name in self.names if name not in _LOOKS]
        self.looks = _LOOKS | {name: at for at, name in enumerate(others, FIRST_FREE_LOOK)}
        self._figures: dict[Subject, Figure] = {}
        self._profiles: dict[Subject, Profile] = {}
        self._readings: dict[Subject, Reading] = {}  # the last only, as a novel's tags are large
        self._ladders: dict[int, Ladder] = {}

    def figure(self, subject: Subject) -> Job[Figure]:
        """Of one book: the comparison's own, or else measured now with its settings."""
        assert subject.book is not None
        known = self.comparison.books[subject.book].figures
        if not subject.rank and subject.system not in known:
            return Figure(None)
        if not subject.rank and subject.measure in known[subject.system]:
            return known[subject.system][subject.measure]
        if subject not in self._figures:
            keys = DIVERSITY if subject.measure in DIVERSITY else (subject.measure,)
            found = yield from measured(
                (yield from self.sample(subject)), keys, self.comparison.plan.settings
            )
            self._figures |= {replace(subject, measure=key): figure for key, figure in found.items()}
        return self._figures[subject]

    def profile(self, subject: Subject) -> Job[Profile]:
        subject = replace(subject, part="")
        if subject not in self._profiles:
            sample = yield from self.sample(subject)
            found = yield from profiled(sample, [subject.measure], self.comparison.plan.settings)
            self._profiles[subject] = found[subject.measure]
        if missing := self._profiles[subject].missing:
            raise CopiaError(missing)
        return self._profiles[subject]

    def words(self, subject: Subject) -> Job[list[list[str]]]:
        """Each unit's words, case-folded; for a part of speech, only those tagged with it."""
        whole = replace(subject, measure="", part="")
        if whole not in self._readings:
            self._readings = {
                whole: Reading((yield from self.sample(subject)), self.comparison.plan.settings)
            }
        reading = self._readings[whole]
        if subject.measure == "frequency_bands":
            return list(map(TOKENISERS[reading.settings.tokeniser], reading.sample.texts))
        units = yield from reading.tags()
        return [[folded(token.form) for token in unit if token.tag == subject.part] for unit in units]

    def has_rank(self, subject: Subject) -> bool:
        """Whether a figure has been drawn from this rank of this book."""
        return subject in self._figures

    def ladder(self, book: int) -> Job[Ladder]:
        if book not in self._ladders:
            self._ladders[book] = yield from ladder(self.volumes[book])
        return self._ladders[book]

    def sample(self, subject: Subject) -> Job[Sample]:
        assert subject.book is not None
        volume = self.volumes[subject.book]
        if not subject.rank:
            return volume.sample(subject.system)
        texts = (yield from self.ladder(subject.book)).texts[subject.rank - 1]
        return Sample(subject.system, volume.language, texts)

    def means(self, subjects: Sequence[Subject], books: Sequence[int]) -> Job[list[float]]:
        """Over those books in which every subject has a figure; empty if there is none."""
        rows = []
        for book in books:
            row = []
            for subject in subjects:
                row.append((yield from self.figure(replace(subject, book=book))).value)
            if None not in row:
                rows.append([value or 0.0 for value in row])
        return [fmean(column) for column in zip(*rows, strict=True)]

    def point(self, at: float, value: float, subject: Subject, remark: str = "") -> Point:
        label = f"{self.whose(subject)}: {self.shown(subject.measure, value)}{remark}"
        alone = self.comparison.scores.get(subject.system, {}).get(subject.measure)
        own = subject.book == self.whole and not subject.rank
        return Point(at, value, label, subject, alone.interval if alone and own else None)

    @property
    def whole(self) -> int | None:
        """The `Subject.book` of a figure for all that is compared."""
        return None if self.comparison.is_shelf else 0

    def shown(self, key: str, value: float) -> str:
        return f"{self.measures[key].name} {value:,.{self.measures[key].digits}f}"

    def whose(self, subject: Subject) -> str:
        if not self.comparison.is_shelf:
            return subject.system
        return f"{subject.system}, {'mean' if subject.book is None else self.volumes[subject.book].title}"
