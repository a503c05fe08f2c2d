"""Tables for a page, each number with a link to the sentences behind it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.book.structure import REFERENCE, SOURCE
from workbench.charts.chart import Subject
from workbench.jobs.comparing import Passage, Table
from workbench.jobs.reporting.behind import behind, subjects_of
from workbench.jobs.reporting.excerpts import Excerpt, Excerpts, Quote, counted, quoted
from workbench.jobs.reporting.material import Material
from workbench.jobs.study import Results
from workbench.jobs.study import tables as study
from workbench.progress import Job

SHOWN = 5  # sentences behind a number


@dataclass(frozen=True, slots=True)
class Sheet:
    table: Table
    links: Mapping[tuple[int, int], str] = field(default_factory=dict)  # by row and column: an element's id


class Appendix:
    """The sentences that a page's numbers link to."""

    def __init__(self, material: Material) -> None:
        self.material = material
        self.entries: dict[str, Excerpts] = {}  # by element id
        self._ids: dict[Subject, str] = {}
        self._languages = {each.title: (each.source_language, each.language) for each in material.volumes}

    def add(self, title: str, shows: str, excerpts: Sequence[Excerpt], total: int) -> str:
        """The new entry's id, or nothing where it has no sentence."""
        if not excerpts:
            return ""
        more = f" The first {len(excerpts)} of {total:,}." * (total > len(excerpts))
        self.entries[name := f"s{len(self.entries)}"] = Excerpts(title, shows + more, excerpts)
        return name

    def link(self, subject: Subject) -> Job[str]:
        if subject not in self._ids:
            found, excerpts = (yield from behind(self.material, subject, SHOWN)), []
            for each in found.witnesses:
                marks = {subject.system: each.words} if each.words else {}
                value = "" if each.value is None else f"{each.value:,.{_digits(each.value)}f}"
                excerpts.append(self.excerpt(each.passage, [subject.system], marks, value))
            self._ids[subject] = self.add(found.title, found.shows, excerpts, found.total)
        return self._ids[subject]

    def excerpt(
        self, passage: Passage, shown: Sequence[str], marks: Mapping[str, Sequence[str]], value: str = ""
    ) -> Excerpt:
        place = f"{passage.book}, " * self.material.comparison.is_shelf + passage.place
        return Excerpt(place, value, quoted(passage, self._languages[passage.book], shown, marks))


def linked(table: Table, appendix: Appendix) -> Job[Sheet]:
    """One of a comparison's tables."""
    links = {}
    for r, row in enumerate(table.rows):
        for c, subject in enumerate(subjects_of(appendix.material, table, r)):
            if subject and row[c].value is not None:
                links[r, c] = yield from appendix.link(subject)
    return Sheet(table, links)


def study_sheets(results: Results, languages: tuple[str, str], appendix: Appendix) -> list[Sheet]:
    """Without the table of raters, so that a report that is passed on names nobody."""
    found = []
    for sheet in study.sheets(results):
        links, ids = {}, dict[int, str]()
        for place, evidence in sheet.evidence.items():
            if id(evidence) not in ids:
                items = evidence.items()
                excerpts = [_judged(results, item, evidence, languages) for item in items[:SHOWN]]
                title = f"{evidence.measure}: {', '.join(evidence.systems)}"
                shows = "Each sentence's own value, as it stood when the study was made."
                ids[id(evidence)] = appendix.add(title, shows, excerpts, len(items))
            links[place] = ids[id(evidence)]
        if sheet.table.key != "raters":
            found.append(Sheet(sheet.table, links))
    return found


def _digits(value: float) -> int:
    return 0 if value == int(value) else 1 if abs(value) >= 10 else 3


def _judged(results: Results, number: int, evidence: study.Evidence, languages: tuple[str, str]) -> Excerpt:
    item, value = results.study.items[number], evidence.score.by_item[number]
    texts = {REFERENCE: item.reference} if item.reference else {}
    texts |= {name: item.versions[name] for name in evidence.systems}
    quotes: list[Quote] = [counted(SOURCE, languages[0], item.source, ())]
    quotes += [counted(name, languages[1], text, ()) for name, text in texts.items()]
    return Excerpt(f"segment {', '.join(map(str, item.segments))}", f"{value:.2f}", tuple(quotes))
