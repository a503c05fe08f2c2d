"""The whole book as a column of rows, of which only those in sight are ever set in type."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QFont, QFontMetricsF

from workbench.book.structure import ParagraphKind, Segment
from workbench.jobs.desk.desk import Desk
from workbench.ui.reader.typeset import Cell, typeset

_LONGEST_ROW = 30  # segments; an endless paragraph is shown in parts, so that no row is slow to set
_ROWS_KEPT = 300


@dataclass(frozen=True, slots=True)
class Row:
    kind: ParagraphKind
    segments: Sequence[Segment]


class Galley:
    def __init__(self, desk: Desk, columns: Sequence[str], font: QFont) -> None:
        self._desk, self.columns, self._font = desk, columns, font
        self.rows = [
            Row(paragraph.kind, paragraph.segments[start : start + _LONGEST_ROW])
            for paragraph in desk.book.paragraphs()
            for start in range(0, len(paragraph.segments), _LONGEST_ROW)
        ]
        self.row_of = {segment.id: index for index, row in enumerate(self.rows) for segment in row.segments}
        self._lengths = np.array([sum(len(s.text.plain) for s in row.segments) for row in self.rows])
        self._cells: dict[int, list[Cell]] = {}
        self._line = QFontMetricsF(font).height()
        self.width = 0.0
        self.resize(300)

    def resize(self, width: float) -> None:
        """Set the width of a column. Heights are guesses until their rows have been seen."""
        if width != self.width:
            self.width = width
            self._cells.clear()
            letters = width / QFontMetricsF(self._font).averageCharWidth()
            self._heights = (np.ceil(self._lengths * 1.1 / letters) * 1.22 + 0.6) * self._line

    def forget(self, segments: Iterable[int]) -> None:
        for segment in segments:
            self._cells.pop(self.row_of[segment], None)

    def cells(self, index: int) -> list[Cell]:
        if index not in self._cells:
            if len(self._cells) > _ROWS_KEPT:
                del self._cells[next(iter(self._cells))]
            row = self.rows[index]
            self._cells[index] = cells = [self._set(row, name) for name in self.columns]
            self._heights[index] = self.inset(index) + max(cell.height for cell in cells) + 0.3 * self._line
        return self._cells[index]

    def inset(self, index: int) -> float:
        """The space above a row's first line."""
        return self._line * (1.2 if self.rows[index].kind is ParagraphKind.HEADING else 0.3)

    def height(self, index: int) -> float:
        self.cells(index)
        return float(self._heights[index])

    def top(self, index: int) -> float:
        return float(self._heights[:index].sum())

    def row_at(self, y: float) -> int:
        return min(int(np.searchsorted(self._heights.cumsum(), y, side="right")), len(self.rows) - 1)

    def _set(self, row: Row, rendering: str) -> Cell:
        font = QFont(self._font)
        if row.kind is ParagraphKind.HEADING:
            font.setPointSizeF(font.pointSizeF() * 1.15)
            font.setWeight(QFont.Weight.DemiBold)
        texts = self._desk.renderings[rendering]
        return typeset(
            ((s.id, texts[s.id], s.gap_after(texts[s.id])) for s in row.segments if s.id in texts),
            font,
            self.width,
        )
