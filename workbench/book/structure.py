"""A book is chapters, paragraphs and segments; a rendering is one text for its segments."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from workbench.book.text import Text, join

Rendering = Mapping[int, Text]
"""Text by segment id. A segment that the rendering has not reached is absent."""

SOURCE, REFERENCE, PLAIN, TAILORED, DRAFT = "source", "reference", "plain", "tailored", "draft"

_UNSPACED = re.compile("[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff60]")


class ParagraphKind(StrEnum):
    PROSE = "prose"
    HEADING = "heading"
    VERSE = "verse"
    NOTE = "note"  # the body of a footnote or endnote
    VERBATIM = "verbatim"  # code and the like: one segment, never translated


@dataclass(frozen=True, slots=True)
class Segment:
    id: int
    text: Text
    gap: str = ""  # the white space before the paragraph's next segment; a newline in verse

    def gap_after(self, text: Text) -> str:
        """The gap as a translation needs it: Chinese and Japanese put no space after a sentence."""
        if self.gap not in ("", " ") or not text.plain or text.plain == self.text.plain:
            return self.gap
        return "" if _UNSPACED.search(text.plain[-2:]) else " "


@dataclass(frozen=True, slots=True)
class Paragraph:
    id: int
    kind: ParagraphKind
    segments: tuple[Segment, ...]
    level: int = 0  # a heading's depth, from 1
    origin: str = ""  # where it stands in the original file, in its format's own terms

    def text(self, rendering: Rendering | None = None) -> Text:
        """The paragraph in a rendering, or in the source. Segments with no text there are left out."""
        parts: list[Text | str] = []
        gap = ""
        for segment in self.segments:
            text = segment.text if rendering is None else rendering.get(segment.id)
            if text:
                parts += (gap, text)
                gap = segment.gap_after(text)
            elif parts and "\n" in segment.gap:
                gap = segment.gap
        return join(parts)


@dataclass(frozen=True, slots=True)
class Chapter:
    id: int
    title: str
    paragraphs: tuple[Paragraph, ...]

    def segments(self) -> Iterator[Segment]:
        return (segment for paragraph in self.paragraphs for segment in paragraph.segments)


@dataclass(frozen=True, slots=True)
class Aside:
    """Text of the original file that is no part of the book, such as a distributor's licence."""

    label: str  # completes "Set aside ...", as in "Project Gutenberg's licence"
    text: str


@dataclass(frozen=True, slots=True)
class Original:
    """The file that a book was read from, byte for byte."""

    name: str
    data: bytes
    folder: str = ""  # where it was then


@dataclass(frozen=True, slots=True)
class Book:
    title: str
    author: str
    language: str
    chapters: tuple[Chapter, ...]
    asides: tuple[Aside, ...] = ()

    def paragraphs(self) -> Iterator[Paragraph]:
        return (paragraph for chapter in self.chapters for paragraph in chapter.paragraphs)

    def segments(self) -> Iterator[Segment]:
        return (segment for chapter in self.chapters for segment in chapter.segments())

    def source(self) -> dict[int, Text]:
        return {segment.id: segment.text for segment in self.segments()}
