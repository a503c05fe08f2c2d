"""The sentences behind a number in a table or a point in a figure."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from workbench.book.structure import REFERENCE
from workbench.charts.chart import Subject
from workbench.jobs.comparing import Passage, Table
from workbench.jobs.measuring import PROFILES, Evidence
from workbench.jobs.reporting.material import Material
from workbench.metrics.figure import ranked
from workbench.metrics.profiles import BANDS
from workbench.progress import Job


@dataclass(frozen=True, slots=True)
class Witness:
    passage: Passage  # with a text for the subject's system, even if that is only a rank
    value: float | None  # the unit's own
    words: tuple[str, ...]  # those that count, to be matched without regard to case


@dataclass(frozen=True, slots=True)
class Behind:
    title: str
    shows: str  # what the values and words are
    witnesses: Sequence[Witness]  # most telling first; for a mean, from each book in turn
    total: int  # before any limit


def subjects_of(material: Material, table: Table, row: int) -> list[Subject | None]:
    """What each cell is a number of, in a row of one of the comparison's tables."""
    keys = {measure.name: measure.key for measure in material.comparison.measures}
    cells = list(zip(table.columns, table.rows[row], strict=True))
    named = {column: cell.value for column, cell in cells if isinstance(cell.value, str)}
    titles = [volume.title for volume in material.volumes]
    book = titles.index(named["Book"]) if "Book" in named else material.whole
    rendering = named.get("Rendering") or named.get("System") or REFERENCE
    found = (column not in named and keys.get(named.get("Measure", column)) for column in table.columns)
    return [Subject(book, rendering, key) if key else None for key in found]


def behind(material: Material, subject: Subject, limit: int | None = None) -> Job[Behind]:
    books = range(len(material.volumes)) if subject.book is None else [subject.book]
    shows, total, found = "", 0, []
    for book in books:
        volume, own = material.volumes[book], replace(subject, book=book)
        if not (material.has_rank(own) if subject.rank else subject.system in volume.texts):
            continue
        evidence, said = yield from _evidence(material, own)
        texts = (yield from material.sample(own)).texts
        witnesses = []
        for each in evidence[:limit]:
            passage = volume.passage(subject.system, each.unit)
            passage = replace(passage, texts={**passage.texts, subject.system: texts[each.unit]})
            witnesses.append(Witness(passage, each.value, each.words))
        found.append(witnesses)
        shows, total = shows or said, total + len(evidence)
    name = PROFILES.get(subject.measure) or material.measures[subject.measure].name
    title = f"{name}{f' ({subject.part})' * bool(subject.part)}: {material.whose(subject)}"
    in_turn = [each for turn in zip_longest(*found) for each in turn if each]
    return Behind(title, shows, in_turn[:limit], total)


def _evidence(material: Material, subject: Subject) -> Job[tuple[Sequence[Evidence], str]]:
    if subject.measure not in PROFILES:
        figure = yield from material.figure(subject)
        return figure.evidence(), figure.shows
    units = yield from material.words(subject)
    if subject.measure == "frequency_bands":
        counts, length = Counter(word for unit in units for word in unit), BANDS.index(subject.part) + 1
        band = {word for word, count in counts.items() if min(len(str(count)), len(BANDS)) == length}
        chosen = [[word for word in unit if word in band] for unit in units]
        return _most(
            chosen
        ), f"Each sentence's count of words that are used {subject.part} times, highest first."
    if subject.measure == "pos_tokens":
        return _most(units), f"Each sentence's count of words tagged {subject.part}, highest first."
    seen: set[str] = set()
    firsts = []
    for unit in units:
        firsts.append(sorted(set(unit) - seen))
        seen.update(unit)
    return _most(
        firsts
    ), f"How many words each sentence is the first to use as {subject.part}, highest first."


def _most(units: Iterable[Sequence[str]]) -> list[Evidence]:
    return ranked(
        Evidence(at, len(words), tuple(dict.fromkeys(words))) for at, words in enumerate(units) if words
    )
