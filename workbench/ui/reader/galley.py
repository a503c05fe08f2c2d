"""The whole book as a column of rows, of which only those in sight are ever set in type."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QFont, QFontMetricsF

from workbench.book.structure import DRAFT, SOURCE, ParagraphKind, Segment
from workbench.jobs.desk.desk import Desk
from workbench.ui.editor.lettering import line_step
from workbench.ui.reader.passages import Passages, Sign
from workbench.ui.reader.typeset import Cell, Opening

_LONGEST_ROW = 30  # segments; an endless paragraph is shown in parts, so that no row is slow to set
_ROWS_KEPT = 200
_MEASURE = 72  # letters in the longest line that is comfortable to read
_SIZES = {ParagraphKind.HEADING: 1.2, ParagraphKind.NOTE: 0.88, ParagraphKind.VERBATIM: 0.85}


class Row(NamedTuple):
    kind: ParagraphKind
    segments: Sequence[Segment]


@dataclass(frozen=True, slots=True)
class Arrangement:
    columns: tuple[str, ...]
    grid: bool = False  # a row is a sentence, not a paragraph
    against: str | None = None  # the rendering that the others' differences are marked from


class Galley:
    """Rows that a filter leaves out keep their numbers, and have no height."""

    def __init__(self, desk: Desk, arrangement: Arrangement, font: QFont) -> None:
        self.columns, self.grid, self.against = arrangement.columns, arrangement.grid, arrangement.against
        self.passages = Passages(desk, self.columns[0])
        size = 1 if self.grid else _LONGEST_ROW
        self.rows = [
            Row(paragraph.kind, paragraph.segments[start : start + size])
            for paragraph in desk.book.paragraphs()
            for start in range(0, len(paragraph.segments), size)
        ]
        self.row_of = {segment.id: index for index, row in enumerate(self.rows) for segment in row.segments}
        counts = np.array([len(row.segments) for row in self.rows])
        lengths = [len(place.segment.text.plain) for place in desk.places.values()]
        self._lengths = np.add.reduceat(lengths, counts.cumsum() - counts)
        self._passed = np.ones(len(self.rows), dtype=bool)
        self._flags = bytearray(self._passed.tobytes())  # whether each row is shown
        self._shown = np.frombuffer(self._flags, dtype=bool)
        self._cells: dict[int, dict[str, Cell]] = {}
        self._opening: Opening | None = None
        self._fonts = {kind: _font_for(kind, font) for kind in ParagraphKind}
        self._line, self._letter = line_step(font), QFontMetricsF(font).horizontalAdvance("the rain") / 8
        self.width = self._left = self.margin = 0.0
        self.resize(900)

    def resize(self, room: float) -> None:
        """Share a width among the columns. Heights are guesses until their rows have been seen."""
        share = room / len(self.columns)
        self.margin = min(26, max(14, round(share * 0.06)))
        width = int(min(max(40, share - 2 * self.margin), _MEASURE * self._letter * 1.1))
        self._left = max(0, (room - len(self.columns) * (width + 2 * self.margin)) // 2)
        if width != self.width:
            self.width = width
            self._cells.clear()
            self._heights = (np.ceil(self._lengths * 1.25 * self._letter / width) + 0.6) * self._line

    def left(self, column: int) -> float:
        """Where a column's text begins."""
        return self._left + self.margin + column * (self.width + 2 * self.margin)

    def column_at(self, x: float) -> int:
        return min(max(0, int((x - self._left) / (self.width + 2 * self.margin))), len(self.columns) - 1)

    def show_only(self, segments: Set[int] | None) -> None:
        self._passed[:] = segments is None
        self._passed[[self.row_of[segment] for segment in segments or () if segment in self.row_of]] = True

    def admit(self, current: int) -> None:
        """Show the rows that the filter lets through, and the current sentence's in any case."""
        self._shown[:] = self._passed
        self._shown[self.row_of[current]] = True

    def open(self, opening: Opening) -> None:
        if opening != self._opening:
            for each in filter(None, (self._opening, opening)):
                self._cells.get(self.row_of[each.segment], {}).pop(DRAFT, None)
            self._opening = opening

    def forget(self) -> None:
        self._cells.clear()

    def retype(self, segment: int) -> bool:
        """Forget what a key typed in a segment has changed. Returns whether that was only its own cell."""
        held = self._cells.get(self.row_of[segment], {})
        cell = held.pop(DRAFT, None)
        if cell and self.against != DRAFT and Sign.CONFIRMED not in cell.run_of[segment].passage.signs:
            return True
        self.forget()
        return False

    def cells(self, index: int) -> list[Cell]:
        if index not in self._cells and len(self._cells) > _ROWS_KEPT:
            del self._cells[next(iter(self._cells))]
        held = self._cells.setdefault(index, {})
        if len(held) < len(self.columns):
            for name in self.columns:
                if name not in held:
                    held[name] = self._set(index, name, held.get(SOURCE))
            tallest = max(cell.height for cell in held.values())
            self._heights[index] = self.inset(index) + tallest + round(0.3 * self._line)
        return [held[name] for name in self.columns]

    def font(self, index: int) -> QFont:
        return self._fonts[self.rows[index].kind]

    def inset(self, index: int) -> int:
        """The space above a row's first line."""
        row = self.rows[index]
        follows_heading = index and self.rows[index - 1].kind is ParagraphKind.HEADING
        roomy = row.kind is ParagraphKind.HEADING and not follows_heading
        return round(self._line * (1.1 if roomy else 0.35 if index else 0.8))

    def height(self, index: int) -> float:
        self.cells(index)
        return float(self._heights[index])

    def top(self, index: int) -> float:
        return float(self._heights[:index].sum(where=self._shown[:index]))

    def row_at(self, y: float) -> int:
        row = int(np.searchsorted((self._heights * self._shown).cumsum(), y, side="right"))
        return self.nearest(min(row, len(self.rows) - 1))

    def nearest(self, index: int) -> int:
        """The row if it is shown, or else the next that is, or else the last."""
        found = (index if self._shown[index] else None, self.beside(index, 1), self.beside(index, -1))
        return next(row for row in found if row is not None)

    def beside(self, index: int, direction: int) -> int | None:
        """The next row that is shown, or with -1 the one before."""
        found = self._flags.find(1, index + 1) if direction > 0 else self._flags.rfind(1, 0, index)
        return None if found < 0 else found

    def _set(self, index: int, rendering: str, source: Cell | None) -> Cell:
        row, opening = self.rows[index], self._opening
        if rendering != DRAFT or not opening or self.row_of[opening.segment] != index:
            opening = None
        passages = self.passages.of(
            row.segments, rendering, self.against, opening.segment if opening else None
        )
        if opening and source:
            opened = next(n for n, passage in enumerate(passages) if opening.segment in passage.segments)
            if any(passage.remark for passage in passages[:opened]):
                # Unwritten sentences take no room, so the editor is put beside its source.
                opening = replace(opening, highest=source.rows_of(opening.segment)[0])
        return Cell(passages, self.font(index), self.width, opening, verse=row.kind is ParagraphKind.VERSE)


def _font_for(kind: ParagraphKind, book: QFont) -> QFont:
    font = QFont(book)
    font.setPointSizeF(book.pointSizeF() * _SIZES.get(kind, 1))
    if kind is ParagraphKind.HEADING:
        font.setWeight(QFont.Weight.DemiBold)
    elif kind is ParagraphKind.VERBATIM:
        font.setFamilies(["Menlo", "Consolas", "monospace"])
    return font
