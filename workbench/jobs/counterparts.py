"""Finding a book's segments in another file: an exchange file, parallel lines, or a whole translation."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from statistics import StatisticsError, correlation

from workbench.book.link import WEAK, Alignment, Link
from workbench.book.sentences import split_sentences
from workbench.book.structure import DRAFT, Book, Original, Segment
from workbench.book.text import Text, fitted
from workbench.book.unit import Unit
from workbench.errors import CopiaError
from workbench.formats import LINES, PLAIN_TEXT, book_from, format_of, reading, units_from
from workbench.formats.lines import read_lines
from workbench.jobs.align import align_books
from workbench.progress import Job, Progress
from workbench.project.runs import Recipe
from workbench.project.store import Project, Write

_PARALLEL = 0.6  # the least correlation between the lengths of lines that translate each other


@dataclass(frozen=True, slots=True)
class Counterpart:
    write: Write
    summary: str


def digest(file: Original) -> str:
    return hashlib.sha256(file.data).hexdigest()


def counterpart(book: Book, file: Original, language: str, name: str, identity: str = "") -> Job[Counterpart]:
    """Read a translation of the book, and return the write that stores it as the rendering `name`."""
    yield Progress("Reading")
    units = units_from(file, book.language, language, identity)
    if units is not None:
        matched = _matched(book, units, file)
        alignment = _one_to_one(book, {number: unit.target for number, unit in matched.items()})
        strays = sum(unit.target is not None for unit in units) - len(matched)
        summary = f"{file.name} has a translation for {len(matched):,} segments"
        summary += f", and {strays:,} of its units match none and were left out." if strays else "."
    else:
        alignment = _parallel(book, file, language) or (yield from _aligned(book, book_from(file, language)))
        matched = {number: Unit(Text(), text) for number, text in alignment.rendering().items()}
        summary = _described(alignment, file)

    def write(project: Project) -> None:
        if name == DRAFT:
            _revise(project, matched, file.name)
        else:
            project.runs.add(name, Recipe(file.name, digest(file), "imported", 0, 0))
            project.alignments.store(name, alignment)

    return Counterpart(write, summary)


def _matched(book: Book, units: Iterable[Unit], file: Original) -> dict[int, Unit]:
    """By id where this project sent the unit out; else by source text, its repeats taken in order."""
    source = book.source()
    by_text: dict[str, deque[int]] = defaultdict(deque)
    for number, text in source.items():
        by_text[_key(text)].append(number)
    matched = {}
    for unit in units:
        key = _key(unit.source)
        sent = unit.segment is not None and unit.segment in source and _key(source[unit.segment]) == key
        found = unit.segment if sent else by_text[key].popleft() if by_text[key] else None
        if found is not None and unit.target is not None:
            matched[found] = replace(unit, target=fitted(unit.target, source[found]))
    if not matched:
        raise CopiaError(
            f"{file.name} translates none of this book's sentences; check that it is the right file."
        )
    return matched


def _key(text: Text) -> str:
    return " ".join(text.plain.split())


def _revise(project: Project, units: Mapping[int, Unit], cause: str) -> None:
    draft, confirmed, notes = (
        project.renderings.get(DRAFT),
        project.drafts.confirmed(),
        project.drafts.notes(),
    )
    for number, unit in units.items():
        assert unit.target is not None
        if draft.get(number) == unit.target:
            project.drafts.write(number, unit.target, cause, confirmed=unit.confirmed or number in confirmed)
        # What a reviewer left alone must not undo the user's later work, or pass machine text off as theirs.
        elif not unit.untouched or (unit.confirmed and number not in draft):
            project.drafts.write(number, unit.target, cause, confirmed=unit.confirmed)
        if unit.note not in (note := notes.get(number, "")):
            project.drafts.note(number, unit.note if note in unit.note else f"{note}\n{unit.note}")


def _one_to_one(book: Book, texts: Mapping[int, Text | None]) -> Alignment:
    sentences = {number: Segment(number, text, " ") for number, text in texts.items() if text is not None}
    return Alignment(
        sentences, [Link((s.id,), (s.id,) if s.id in sentences else ()) for s in book.segments()]
    )


def _parallel(book: Book, file: Original, language: str) -> Alignment | None:
    """The alignment of a text file that has a line for each segment, or one for each paragraph."""
    if format_of(file.name) not in (PLAIN_TEXT, LINES, None):
        return None
    with reading(file):
        lines = read_lines(file.data)
    segments, paragraphs = list(book.segments()), list(book.paragraphs())
    if _in_step([segment.text for segment in segments], lines):
        return _one_to_one(book, {s.id: Text(line) for s, line in zip(segments, lines, strict=True) if line})
    if format_of(file.name) is LINES:
        raise CopiaError(
            f"The {len(lines):,} lines of {file.name} are not in step with the book's "
            f"{len(segments):,} segments; mend it, or name it .txt to have it aligned."
        )
    if not _in_step([paragraph.text() for paragraph in paragraphs], lines):
        return None
    numbers, sentences, links = count(1), {}, []
    for paragraph, line in zip(paragraphs, lines, strict=True):
        own = [Segment(next(numbers), Text(line[a:b]), " ") for a, b in split_sentences(line, language)]
        sentences.update({sentence.id: sentence for sentence in own})
        sources, targets = tuple(s.id for s in paragraph.segments), tuple(s.id for s in own)
        if len(sources) == len(targets):
            links += [Link((source,), (target,)) for source, target in zip(sources, targets, strict=True)]
        else:
            links.append(Link(sources, targets))
    return Alignment(sentences, links)


def _in_step(texts: Sequence[Text], lines: Sequence[str]) -> bool:
    """An equal count may be chance, and blank lines may be a book's paragraph breaks."""
    if len(texts) != len(lines) or 3 * lines.count("") >= len(lines):
        return False
    try:
        return (
            len(lines) < 10 or correlation([len(t.plain) for t in texts], list(map(len, lines))) > _PARALLEL
        )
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
