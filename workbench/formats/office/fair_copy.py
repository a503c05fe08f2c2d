"""What a clean manuscript holds, whichever word processor it is written for."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from workbench.book.structure import Paragraph, ParagraphKind
from workbench.book.text import MarkKind, Text, join
from workbench.formats.edition import Edition
from workbench.formats.markdown.writer import item_markers
from workbench.formats.notes import NoteNumbers, versions
from workbench.formats.office.arranging import is_outward, stretches, translated_title

HEADING_LEVELS = 6
_LONGEST_ORNAMENT = 30
_STYLES = {
    ParagraphKind.VERSE: "Verse",
    ParagraphKind.VERBATIM: "Verbatim",
    ParagraphKind.NOTE: "FootnoteText",
}


@dataclass(frozen=True, slots=True)
class Line:
    """A paragraph of the manuscript."""

    style: str
    text: Text
    language: str
    new_page: bool = False
    level: int = 0
    cites: bool = False  # a footnote can hang from it


@dataclass(frozen=True, slots=True)
class Columns:
    rows: tuple[tuple[Line, Line], ...]


@dataclass(frozen=True, slots=True)
class Words:
    characters: str
    italic: bool = False
    bold: bool = False
    address: str = ""
    raised: bool = False  # the number of a note that stands elsewhere


@dataclass(frozen=True, slots=True)
class Footnote:
    number: int
    lines: tuple[Line, ...]


class FairCopy:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._markers = item_markers(edition)
        self._keys = NoteNumbers(edition)
        self._bodies: dict[int, list[Paragraph]] = defaultdict(list)
        paragraphs = list(edition.book.paragraphs())
        for paragraph in paragraphs:
            if paragraph.kind is ParagraphKind.NOTE:
                self._bodies[self._keys.of_body(paragraph)].append(paragraph)
        cited = [
            self._keys.of(mark.ref)
            for paragraph in paragraphs
            if paragraph.kind is not ParagraphKind.NOTE
            for mark in sorted(paragraph.text(edition.texts).marks, key=lambda mark: mark.start)
            if mark.kind is MarkKind.NOTE
        ]
        self._cited = dict.fromkeys(key for key in cited if key in self._bodies)
        self._numbers = {
            key: number for number, key in enumerate(self._cited | dict.fromkeys(self._bodies), 1)
        }
        self._unwritten = set(self._cited)
        self.title = translated_title(edition, edition.book.title)

    def parts(self) -> Iterator[Line | Columns]:
        rows = self._rows()
        for paired, group in groupby(rows, lambda row: len(row) > 1 and not row[0].level):
            if paired:
                yield Columns(tuple((row[0], row[1]) for row in group))
            else:
                yield from (line for row in group for line in row)

    def pieces(self, line: Line) -> Iterator[Words | Footnote]:
        for piece, around in stretches(line.text.plain, line.text.marks):
            if isinstance(piece, str):
                kinds = {mark.kind for mark in around}
                address = next((mark.ref for mark in around if is_outward(mark)), "")
                yield Words(piece, MarkKind.EMPHASIS in kinds, MarkKind.STRONG in kinds, address)
            elif piece.kind is MarkKind.NOTE and (key := self._keys.of(piece.ref)) in self._numbers:
                if line.cites and key in self._unwritten:
                    self._unwritten.remove(key)
                    lines = (one for body in self._bodies[key] for one in self._lines(body, "FootnoteText"))
                    yield Footnote(self._numbers[key], tuple(lines))
                else:
                    yield Words(str(self._numbers[key]), raised=True)

    def _rows(self) -> Iterator[list[Line]]:
        book, language = self._edition.book, self._edition.language
        opening = next((one.text().plain for one in book.paragraphs()), "")
        begun = bool(book.author) and opening.casefold().split() != book.title.casefold().split()
        if begun:
            yield [Line("Title", Text(self.title), language)]
            yield [Line("Subtitle", Text(book.author), language)]
        for chapter in book.chapters:
            new_page, previous = begun, ""
            for paragraph in filter(self._stands_in_text, chapter.paragraphs):
                previous = _style(paragraph, previous)
                yield self._lines(paragraph, previous, new_page)
                new_page, begun = False, True

    def _stands_in_text(self, paragraph: Paragraph) -> bool:
        if paragraph.kind is ParagraphKind.NOTE:
            return self._keys.of_body(paragraph) not in self._cited
        return any(
            text.plain.strip() or any(mark.kind is MarkKind.NOTE for mark in text.marks)
            for text in versions(paragraph, self._edition)
        )

    def _lines(self, paragraph: Paragraph, style: str, new_page: bool = False) -> list[Line]:
        label = Text(self._markers.get(paragraph.id, ""))
        in_note = paragraph.kind is ParagraphKind.NOTE
        if in_note and (key := self._keys.of_body(paragraph)) not in self._cited:
            label = Text(f"[{self._numbers[key]}] ") if self._bodies[key][0] is paragraph else label
        *sources, translation = (join([label, text]) for text in versions(paragraph, self._edition))
        level = min(max(paragraph.level, 1), HEADING_LEVELS) if paragraph.kind is ParagraphKind.HEADING else 0
        own = Line(style, translation, self._edition.language, new_page, level, not in_note)
        source = [Line("Subtitle" if level else style, one, self._edition.book.language) for one in sources]
        return [own, *source] if level else [*source, own]


def _style(paragraph: Paragraph, previous: str) -> str:
    plain = paragraph.text().plain
    if paragraph.kind is ParagraphKind.HEADING:
        return f"Heading{min(max(paragraph.level, 1), HEADING_LEVELS)}"
    if paragraph.kind in _STYLES:
        return _STYLES[paragraph.kind]
    if len(plain) <= _LONGEST_ORNAMENT and not any(map(str.isalnum, plain)):
        return "SceneBreak"
    return "BodyText" if previous in ("BodyText", "FirstParagraph") else "FirstParagraph"
