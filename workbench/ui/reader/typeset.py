"""Setting a run of segments as one paragraph of type."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextOption

from workbench.book.text import MarkKind, Text

_LEADING = 1.22
_LINE_BREAK = "\u2028"
_NOTE_SIGN = "*"


def qt_length(characters: str) -> int:
    """Qt counts UTF-16 units, where Python counts characters."""
    return len(characters.encode("utf-16-le", "surrogatepass")) // 2


def span(start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    found = QTextLayout.FormatRange()
    found.start, found.length, found.format = start, end - start, style
    return found


def _style(kind: MarkKind) -> QTextCharFormat:
    style = QTextCharFormat()
    if kind is MarkKind.EMPHASIS:
        style.setFontItalic(True)
    elif kind is MarkKind.STRONG:
        style.setFontWeight(QFont.Weight.Bold)
    elif kind is MarkKind.LINK:
        style.setFontUnderline(True)
    return style


def _with_note_signs(text: Text) -> Text:
    for offset in sorted((mark.start for mark in text.marks if mark.kind is MarkKind.NOTE), reverse=True):
        text = text.spliced(offset, offset, _NOTE_SIGN)
    return text


@dataclass(frozen=True, slots=True)
class Cell:
    layout: QTextLayout
    height: float
    extents: dict[int, tuple[int, int]]  # each segment's start and end in the layout

    def segment_at(self, point: QPointF) -> int | None:
        """The segment nearest to a point of the cell."""
        if not self.extents:
            return None
        lines = [self.layout.lineAt(number) for number in range(self.layout.lineCount())]
        line = next((line for line in reversed(lines) if line.y() <= point.y()), lines[0])
        offset = line.xToCursor(point.x())
        return next(segment for segment, (start, _) in reversed(self.extents.items()) if start <= offset)

    def rows_of(self, segment: int) -> tuple[float, float]:
        """The top and bottom of a segment's lines."""
        start, end = self.extents[segment]
        first, last = (
            self.layout.lineForTextPosition(start),
            self.layout.lineForTextPosition(max(start, end - 1)),
        )
        return first.y(), last.y() + last.height()


def typeset(parts: Iterable[tuple[int, Text, str]], font: QFont, width: float) -> Cell:
    """Set segments, each given as its id, its text and the gap that follows it."""
    characters: list[str] = []
    offset, gap = 0, ""
    extents, formats = {}, []
    for segment, text, following in parts:
        text = _with_note_signs(text)
        start = offset + qt_length(gap)
        offset = start + qt_length(text.plain)
        extents[segment] = (start, offset)
        for mark in text.marks:
            ends = (start + qt_length(text.plain[:end]) for end in (mark.start, mark.end))
            formats.append(span(next(ends), next(ends), _style(mark.kind)))
        characters += gap, text.plain
        gap = following
    layout = QTextLayout("".join(characters).replace("\n", _LINE_BREAK), font)
    option = QTextOption(Qt.AlignmentFlag.AlignLeading)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    step, height = QFontMetricsF(font).height() * _LEADING, 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += step
    layout.endLayout()
    return Cell(layout, height, extents)
