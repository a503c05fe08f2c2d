"""Sentences side by side, with the words that count picked out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from workbench.book.structure import REFERENCE, SOURCE
from workbench.charts.chart import Subject
from workbench.jobs.bench.pages import Cell, Listing, Whereabouts
from workbench.jobs.bench.standings import figures_of, why_missing
from workbench.jobs.comparing import Passage, Volume
from workbench.jobs.comparing.marking import spans_of
from workbench.jobs.reporting import Material, behind
from workbench.metrics.tokens import words_of_each
from workbench.progress import Job

_LONGEST, _LEAD = 3000, 300  # characters of a unit on show, and before the first word that counts


@dataclass(frozen=True, slots=True)
class Find:
    passage: Passage
    words: Mapping[str, Sequence[str]]  # by rendering
    value: float | None = None


def side_by_side(
    title: str, note: str, volumes: Sequence[Volume], finds: Sequence[Find], first: Iterable[str]
) -> Listing:
    """The source and the human come first, then the renderings in `first`, then the rest."""
    projects = {volume.title: volume.project.resolve() for volume in volumes if volume.project}
    several = len({find.passage.book for find in finds}) > 1
    present = dict.fromkeys(name for find in finds for name in find.passage.texts)
    names = [name for name in dict.fromkeys((SOURCE, REFERENCE, *first, *present)) if name in present]

    def row(number: int) -> tuple[Cell, ...]:
        find = finds[number]
        passage, project = find.passage, projects.get(find.passage.book)
        words = {name: frozenset(chain(*words_of_each(own))) for name, own in find.words.items()}
        where = Whereabouts(project, passage.segments, words) if project else None
        value = [] if find.value is None else [_rounded(find.value)]
        head = "\n".join([*value, *[passage.book] * several, passage.place])
        texts = (_excerpt(passage.texts.get(name, ""), words.get(name, frozenset())) for name in names)
        return Cell(head, whereabouts=where), *(Cell(t, spans=s, whereabouts=where) for t, s in texts)

    count = f"{len(finds):,} sentence{'s' * (len(finds) != 1)}."
    valued = any(find.value is not None for find in finds)
    return Listing(title, f"{count} {note}", ("Value, place" if valued else "Place", *names), len(finds), row)


def sentences_behind(material: Material, subject: Subject) -> Job[Listing]:
    found, name = (yield from behind(material, subject)), subject.system
    figures = figures_of(material.comparison, subject)
    if figures and all(figure.value is None for figure in figures.values()):
        why = why_missing(material.comparison, subject)
        return Listing(found.title, why or "This measure is not defined for this text.")
    note, finds = (
        found.shows,
        [Find(each.passage, {name: each.words}, each.value) for each in found.witnesses],
    )
    if not finds:
        note = "None stands out, so all are shown in order."
        volumes = (material.volumes[book] for book in figures)
        finds = [
            Find(each.passage(name, unit), {}) for each in volumes for unit in range(len(each.texts[name]))
        ]
    if signatures := " ".join(dict.fromkeys(figure.signature for figure in figures.values())):
        note += f"\nSignature: {signatures}"
    return side_by_side(found.title, note, material.volumes, finds, [name])


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _excerpt(text: str, wanted: frozenset[str]) -> tuple[str, list[tuple[int, int]]]:
    spans = spans_of(text, wanted)
    if len(text) <= _LONGEST:
        return text, spans
    start = max(spans[0][0] - _LEAD, 0) if spans else 0
    text = "… " * bool(start) + text[start : start + _LONGEST] + " …" * (start + _LONGEST < len(text))
    return text, spans_of(text, wanted)
