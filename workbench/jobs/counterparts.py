"""Finding a book's segments in another file: an exchange file, parallel lines, or a whole translation."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation

from workbench.book.link import WEAK, Alignment, Link
from workbench.book.sentences import split_sentences
from workbench.book.structure import DRAFT, Book, Original, Segment
from workbench.book.text import Text, fitted
from workbench.book.unit import Unit
from workbench.errors import CopiaError
from workbench.formats import LINES, PLAIN_TEXT, TMX, book_from, format_of, reading, units_from
from workbench.formats.lines import read_lines
from workbench.formats.plain_text.emphasis import read_emphasis
from workbench.jobs.align import align_books
from workbench.jobs.matching import Span, matched, revise
from workbench.progress import Job, Progress
from workbench.project.runs import Recipe
from workbench.project.store import Project, Write

IMPORTED = "imported"

_FEW = 10
_PARALLEL = 0.6  # the least correlation between the lengths of lines that translate each other


@dataclass(frozen=True, slots=True)
class Counterpart:
    write: Write
    summary: str


def import_recipe(file: Original) -> Recipe:
    return Recipe(file.name, hashlib.sha256(file.data).hexdigest(), IMPORTED, 0, 0)


def counterpart(book: Book, file: Original, language: str, name: str, identity: str = "") -> Job[Counterpart]:
    """Read a translation of the book, and return the write that stores it as the rendering `name`."""
    yield Progress("Reading")
    units = units_from(file, book.language, language, identity)
    if units is not None:
        found, strays = matched(book, units, reusable=format_of(file.name) is TMX)
        if not found:
            raise CopiaError(
                f"{file.name} translates none of this book's sentences; check that it is the right file."
            )
        alignment = _linked(book, {span: unit.target or Text() for span, unit in found.items()})
        summary = f"{file.name} has a translation for {sum(map(len, found)):,} segments"
        summary += f", and {strays:,} of its units match none and were left out." if strays else "."
    else:
        alignment = _parallel(book, file, language) or (yield from _aligned(book, book_from(file, language)))
        found = {
            link.sources: Unit(Text(), text)
            for link in alignment.links
            if link.sources and (text := alignment.text_of(link))
        }
        summary = _described(alignment, file)

    def write(project: Project) -> None:
        project.runs.add(name, import_recipe(file))
        if name == DRAFT:
            revise(project, found, file.name)
        else:
            project.alignments.store(name, alignment)

    return Counterpart(write, summary)


def _linked(book: Book, texts: Mapping[Span, Text]) -> Alignment:
    sentences = {span[0]: Segment(span[0], text, " ") for span, text in texts.items()}
    span_of = {number: span for span in texts for number in span}
    links, waiting = [], []
    for segment in book.segments():
        waiting.append(segment.id)  # a picture between a unit's sentences goes with them
        span = span_of.get(waiting[0])
        if span is None or segment.id == span[-1]:
            links.append(Link(tuple(waiting), span[:1] if span else ()))
            waiting = []
    return Alignment(sentences, links)


def _parallel(book: Book, file: Original, language: str) -> Alignment | None:
    """The alignment of a text file that has a line for each segment, or one for each paragraph."""
    kind = format_of(file.name)
    if kind not in (PLAIN_TEXT, LINES, None):
        return None
    segments, paragraphs = list(book.segments()), list(book.paragraphs())
    with reading(file):
        lines = read_lines(file.data)
    if kind is LINES:
        if len(lines) < len(segments) or any(lines[len(segments) :]):
            raise CopiaError(
                f"The {len(lines):,} lines of {file.name} are not in step with the book's "
                f"{len(segments):,} segments; mend it, or name it .txt to have it aligned."
            )
        texts = [Text(line) for line in lines[: len(segments)]]
    else:
        texts = [read_emphasis(line, language) for line in "\n".join(lines).rstrip().split("\n")]
    sources = [segment.text for segment in segments]
    if kind is LINES or _in_step(sources, texts):
        _refuse_source(sources, texts, file)
        return _linked(book, {(s.id,): text for s, text in zip(segments, texts, strict=True)})
    sources = [paragraph.text() for paragraph in paragraphs]
    if not _in_step(sources, texts):
        return None
    _refuse_source(sources, texts, file)
    spans: dict[Span, Text] = {}
    for paragraph, text in zip(paragraphs, texts, strict=True):
        ids = tuple(segment.id for segment in paragraph.segments)
        ends = [end for _, end in split_sentences(text.plain, language)]
        if len(ends) == len(ids):
            spans.update({(n,): part.stripped() for n, part in zip(ids, text.cut(ends[:-1]), strict=True)})
        else:
            spans[ids] = text
    return _linked(book, spans)


def _refuse_source(sources: Sequence[Text], texts: Sequence[Text], file: Original) -> None:
    if 2 * sum(one.plain == other.plain for one, other in zip(sources, texts, strict=True)) > len(sources):
        raise CopiaError(
            f"{file.name} is the book's own text and no translation; choose the translated file."
        )


def _in_step(sources: Sequence[Text], lines: Sequence[Text]) -> bool:
    """An equal count may be chance, and blank lines may be a book's paragraph breaks."""
    if len(sources) != len(lines) or 3 * sum(not line for line in lines) >= len(lines):
        return False
    lengths = [[len(text.plain) for text in side] for side in (sources, lines)]
    if len(lines) < _FEW:  # too few to correlate, so each must be near its source in length
        return all(min(pair) > max(pair) / 2 - 5 for pair in zip(*lengths, strict=True))
    try:
        return correlation(*lengths) > _PARALLEL
    except StatisticsError:  # all of one length
        return True


def _aligned(book: Book, translation: Book) -> Job[Alignment]:
    sentences = {
        s.id: Segment(s.id, fitted(s.text), " " if s is paragraph.segments[-1] else s.gap)
        for paragraph in translation.paragraphs()
        for s in paragraph.segments
    }
    return Alignment(sentences, (yield from align_books(book, translation)))


def _described(alignment: Alignment, file: Original) -> str:
    links = alignment.links
    paired = [link for link in links if link.sources and link.targets]
    return (
        f"{file.name} has a translation for {sum(len(link.sources) for link in paired):,} segments "
        f"({sum(len(link.sources) for link in paired if link.confidence < WEAK):,} weakly aligned), "
        f"omits {sum(len(link.sources) for link in links if not link.targets):,} "
        f"and adds {sum(len(link.targets) for link in links if not link.sources):,}."
    )
