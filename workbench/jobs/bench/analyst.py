"""What answers the bench, in its child process."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.charts.chart import Chart, Subject
from workbench.errors import CopiaError
from workbench.jobs.bench import words
from workbench.jobs.bench.pages import (
    Keyness,
    Listing,
    OpenBook,
    Outline,
    Page,
    Picture,
    Question,
    Request,
    Spread,
    Standing,
    Uses,
)
from workbench.jobs.bench.sentences import sentences_behind
from workbench.jobs.bench.standings import standing
from workbench.jobs.comparing import (
    Keywords,
    Table,
    Volume,
    WordSpread,
    compare_volumes,
    desk_volume,
    keywords,
    read_volumes,
    tables,
    word_spread,
    write_tables,
)
from workbench.jobs.comparing.listings import keyword_table, spread_table
from workbench.jobs.measuring import Need
from workbench.jobs.reporting import FIGURES, Contents, Material, figures, write_report
from workbench.jobs.reporting.writing import PICTURES
from workbench.progress import Job, Progress, finish
from workbench.project.store import open_project

_RESOURCES = {Need.TAGGER, Need.DICTIONARY, Need.SPELLING}
_KEPT = 4  # answers that can be paged through without being worked out again


class Analyst:
    def __init__(self) -> None:
        self._jobs: dict[int, Job[Any]] = {}
        self._listings: dict[Question, Listing] = {}
        self._keywords: dict[Keyness, Keywords] = {}
        self._spreads: dict[Spread, WordSpread] = {}
        self._charts: dict[str, tuple[Chart, str]] = {}

    def begin(self, number: int, method: str, *arguments: Any) -> Any:
        self._jobs[number] = getattr(self, method)(*arguments)
        return self.proceed(number)

    def proceed(self, number: int) -> Any:
        """A job's next progress, or its result."""
        job = self._jobs.pop(number)
        try:
            progress = next(job)
        except StopIteration as end:
            return end.value
        except OSError as error:
            raise CopiaError(str(error)) from error
        self._jobs[number] = job
        return progress

    def compare(self, request: Request) -> Job[Outline]:
        volumes = []
        for book in request.books:
            yield Progress("Reading")
            volumes += [_open_volume(book)] if isinstance(book, OpenBook) else (yield from read_volumes(book))
        plan = request.plan
        if not all(plan.baseline in volume.systems for volume in volumes):
            plan = replace(plan, baseline="")
        comparison = yield from compare_volumes(volumes, plan)
        self._material, self._tables = Material(comparison), {each.key: each for each in tables(comparison)}
        wanting = (
            own[measure.key].missing
            for measure in comparison.measures
            if _RESOURCES.intersection(measure.needs)
            for book in comparison.books
            for own in book.figures.values()
        )
        first = volumes[0]
        return Outline(
            tuple(book.title for book in comparison.books),
            tuple(name for name in comparison.renderings if name in (*first.references, *first.systems)),
            tuple(comparison.systems),
            comparison.baseline,
            {key: table.title for key, table in self._tables.items()},
            FIGURES,
            any(wanting),
        )

    def prepare(self, what: Keyness | Spread | str) -> Job[None]:
        """Do the slow part of a list of words, or of the figure with this key."""
        yield from self._chart(what) if isinstance(what, str) else self._words(what)

    def page(self, question: Question, number: int) -> Page:
        listing = self._listings.pop(question, None) or finish(self._listing(question))
        self._listings = dict([*self._listings.items(), (question, listing)][-_KEPT:])
        return listing.page(number)

    def draw(self, key: str, width: int, height: int, scale: float, dark: bool) -> Picture:
        from workbench.jobs.bench.pictures import picture

        return picture(*finish(self._chart(key)), width, height, scale, dark)

    def save(self, path: Path, figure: str = "") -> Job[list[Path]]:
        """The report, the tables or one figure, as the name's ending says."""
        if not figure and path.suffix.lower() in PICTURES:
            raise CopiaError(f"{path.name} can hold only one figure; save it from the Figures view.")
        return write_report(self._material, path, Contents((figure,)) if figure else Contents())

    def save_words(self, path: Path, asked: Keyness | Spread) -> Job[None]:
        inputs = (Path(origin.file) for volume in self._material.volumes for origin in volume.origins)
        write_tables([(yield from self._words(asked))], path, inputs)

    def _listing(self, question: Question) -> Job[Listing]:
        match question:
            case Standing():
                return standing(self._material, self._tables[question.table])
            case Subject():
                return (yield from sentences_behind(self._material, question))
            case Keyness() | Spread():
                return words.word_rows((yield from self._words(question)), question)
            case Uses(asked, row):
                volumes = self._volumes(asked.book)
                if isinstance(asked, Spread):
                    return words.spread_uses((yield from self._spread(asked)), question, volumes)
                return words.keyword_uses((yield from self._found_keywords(asked)), asked, row, volumes)

    def _words(self, asked: Keyness | Spread) -> Job[Table]:
        if isinstance(asked, Spread):
            return spread_table((yield from self._spread(asked)))
        return keyword_table((yield from self._found_keywords(asked)), asked.lost)

    def _found_keywords(self, asked: Keyness) -> Job[Keywords]:
        if (both := replace(asked, lost=True)) not in self._keywords:
            self._keywords[both] = yield from keywords(self._volumes(asked.book), asked.system, asked.against)
        return self._keywords[both]

    def _spread(self, asked: Spread) -> Job[WordSpread]:
        if asked not in self._spreads:
            self._spreads[asked] = yield from word_spread(self._volumes(asked.book), asked.word)
        return self._spreads[asked]

    def _chart(self, key: str) -> Job[tuple[Chart, str]]:
        if key not in self._charts:
            (plate,) = yield from figures(self._material, [key])
            if plate.chart is None:
                raise CopiaError(f"This figure cannot be drawn. {plate.needs}")
            self._charts[key] = plate.chart, plate.caption
        return self._charts[key]

    def _volumes(self, book: int | None) -> Sequence[Volume]:
        return self._material.volumes if book is None else [self._material.volumes[book]]


def _open_volume(book: OpenBook) -> Volume:
    with open_project(book.desk.path) as project:
        return desk_volume(book.desk, book.systems, project.runs.all())
