"""Setting a run of passages as one paragraph of type."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QTextCharFormat, QTextLayout

from workbench.book.text import MarkKind
from workbench.ui.editor.lettering import (
    BASELINE,
    LINE_BREAK,
    NOTE_SIGN,
    direction,
    flow,
    has_right_to_left,
    line_step,
    one_paragraph,
    plain_offset,
    qt_length,
    style_of,
)
from workbench.ui.reader.passages import Passage

_CLEARANCE = 7  # between the editor's text and its neighbours'


@dataclass(frozen=True, slots=True)
class Opening:
    """Room for the editor, which takes the place of a segment's text."""

    segment: int
    height: float
    highest: float = 0.0  # it stands no higher in its cell than this, and the lines before it come along


@dataclass(frozen=True, slots=True)
class Run:
    """A passage as it was set. Positions are the layout's, and offsets are those of the passage's text."""

    passage: Passage
    start: int
    end: int
    notes: Sequence[int]  # the offsets at which note signs were put in

    def position(self, offset: int) -> int:
        before = self.passage.text.plain[:offset]
        return self.start + qt_length(before) + sum(note < offset for note in self.notes)

    def offset(self, position: int) -> int:
        signs = sum(self.position(note) < position for note in self.notes)
        return plain_offset(self.passage.text.plain, max(0, position - self.start - signs))


class Cell:
    """`extents` has each segment's start and end in `layout`; segments that share a text share them."""

    def __init__(
        self, passages: Sequence[Passage], font: QFont, width: float, opening: Opening | None, *, verse: bool
    ) -> None:
        self.step, self.width = line_step(font), width
        self.opened: Run | None = None
        self.runs: list[Run] = []
        characters = self._compose(passages, opening)
        self.run_of = {segment: run for run in self.runs for segment in run.passage.segments}
        self.extents = {segment: (run.start, run.end) for segment, run in self.run_of.items()}
        self._mixed = has_right_to_left(characters)
        self._boxes: dict[tuple[int, int], list[QRectF]] = {}
        heading = direction("".join(passage.text.plain for passage in passages if not passage.remark))
        option = flow(heading)
        if heading == Qt.LayoutDirection.RightToLeft:
            option.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        self.layout = QTextLayout(characters, font)
        self.layout.setTextOption(option)
        self.layout.setFormats(list(self._formats()))
        self.layout.setCacheEnabled(True)
        self._starts: list[int] = []  # of each line
        self._tops: list[float] = []
        self.height = self._break_lines(opening, characters if verse else "")

    def hit(self, point: QPointF) -> tuple[int, int]:
        """The segment nearest to a point of the cell, and the offset there in its text."""
        line = self.layout.lineAt(max(0, bisect_right(self._tops, point.y()) - 1))
        position = line.xToCursor(point.x())
        runs = [run for run in self.runs if run.passage.segments]
        run = next((run for run in reversed(runs) if run.start <= position), runs[0])
        return run.passage.segments[0], 0 if run.passage.remark else run.offset(position)

    def top_of(self, position: int) -> float:
        return self._tops[bisect_right(self._starts, position) - 1]

    def rows_of(self, segment: int) -> tuple[float, float]:
        """The top and bottom of a segment's lines."""
        start, end = self.extents[segment]
        return self.top_of(start), self.top_of(max(start, end - 1)) + self.step

    def boxes(self, start: int, end: int) -> list[QRectF]:
        """What lies behind some positions, a line at a time."""
        if (start, end) not in self._boxes:
            self._boxes[start, end] = list(self._measure(start, end))
        return self._boxes[start, end]

    def _measure(self, start: int, end: int) -> Iterator[QRectF]:
        for number in range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1)):
            line, first = self.layout.lineAt(number), self._starts[number]
            low, high = max(start, first), min(end, first + line.textLength())
            if self._mixed:
                bounds = (run.boundingRect() for run in line.glyphRuns(low, high - low))
                edges = [(bound.left(), bound.right()) for bound in bounds]
            else:
                left, right = (cast(tuple[float, int], line.cursorToX(at))[0] for at in (low, high))
                edges = [(left, min(right, line.naturalTextRect().right()))]
            yield from (QRectF(left, self._tops[number], right - left, self.step) for left, right in edges)

    def _compose(self, passages: Sequence[Passage], opening: Opening | None) -> str:
        pieces: list[str] = []
        position, gap = 0, ""
        for passage in passages:
            opened = opening is not None and opening.segment in passage.segments
            gap = LINE_BREAK if opened and pieces else gap
            text = passage.text.plain
            notes = sorted(m.start for m in passage.text.marks if m.kind is MarkKind.NOTE and not opened)
            for offset in reversed(notes):
                text = text[:offset] + NOTE_SIGN + text[offset:]
            start = position + qt_length(gap)
            position = start + qt_length(text)
            self.runs.append(Run(passage, start, position, notes))
            pieces += gap, text
            gap = LINE_BREAK if opened else passage.gap
            if opened:
                self.opened = self.runs[-1]
        return one_paragraph("".join(pieces))

    def _formats(self) -> Iterator[QTextLayout.FormatRange]:
        palette = QGuiApplication.palette()
        for run in self.runs:
            if run is self.opened:
                yield _span(run.start, run.end, _coloured(QColor(Qt.GlobalColor.transparent)))
            elif run.passage.remark or not run.passage.segments:
                style = _coloured(palette.placeholderText().color())
                style.setFontItalic(run.passage.remark)
                yield _span(run.start, run.end, style)
            for mark in run.passage.text.marks:
                if mark.start < mark.end:
                    yield _span(run.position(mark.start), run.position(mark.end), style_of([mark.kind]))
            for position in map(run.position, run.notes):
                yield _span(position, position + 1, _coloured(palette.link().color()))

    def _lower(self, distance: float) -> float:
        """Move the lines that have been set so far down, if that is down. Returns how far."""
        distance = max(distance, 0)
        for number in range(len(self._tops)):
            line = self.layout.lineAt(number)
            line.setPosition(line.position() + QPointF(0, distance))
            self._tops[number] += distance
        return distance

    def _break_lines(self, opening: Opening | None, verse: str) -> float:
        """A line of verse that runs over is indented, so that it is not taken for the next."""
        verses = {0, *accumulate(qt_length(line) + 1 for line in verse.split(LINE_BREAK))}
        backwards = self.layout.textOption().textDirection() == Qt.LayoutDirection.RightToLeft
        y, floor, drop = 0.0, 0.0, round(self.step * BASELINE)
        self.layout.beginLayout()
        while (line := self.layout.createLine()).isValid():
            start = line.textStart()
            indent = self.step if verse and start not in verses else 0
            line.setLineWidth(self.width - indent)
            if opening and self.opened and start == self.opened.start:
                y += _CLEARANCE if start else 0
                y += self._lower(opening.highest - y)
                floor = y + opening.height
            elif self.opened and start == self.opened.end + 1:
                y = max(y, floor) + _CLEARANCE
            line.setPosition(QPointF(0 if backwards else indent, y + drop - line.ascent()))
            self._starts.append(start)
            self._tops.append(y)
            y += self.step
        self.layout.endLayout()
        return max(y, floor)


def _coloured(colour: QColor) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(colour)
    return style


def _span(start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    found = QTextLayout.FormatRange()
    found.start, found.length, found.format = start, end - start, style
    return found
