"""Scrolling through a galley."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from workbench.ui.reader.galley import Galley


class Scroller(QAbstractScrollArea):
    """Its place is a row and an offset into it, which holds still as guessed heights are mended."""

    def __init__(self, galley: Galley) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.galley = galley
        self._row, self._offset = 0, 0.0
        self._syncing = False

    def in_sight(self) -> Iterator[tuple[int, float]]:
        """Each visible row, and the top of its first line."""
        row: int | None = self._row
        y, bottom = -self._offset, self.viewport().height()
        while row is not None and y < bottom:
            yield row, y + self.galley.inset(row)
            y += self.galley.height(row)
            row = self.galley.beside(row, 1)

    def scroll_by(self, pixels: float) -> None:
        galley, room = self.galley, self.viewport().height()
        self._row = galley.nearest(self._row)
        self._offset += pixels
        while self._offset < 0 and (row := galley.beside(self._row, -1)) is not None:
            self._row = row
            self._offset += galley.height(row)
        while self._offset >= galley.height(self._row) and (row := galley.beside(self._row, 1)) is not None:
            self._offset -= galley.height(self._row)
            self._row = row
        self._offset = round(max(0, min(self._offset, galley.height(self._row) - 1)))
        list(self.in_sight())  # so that the bar's range counts their real heights
        bar = self.verticalScrollBar()
        if not bar.isSliderDown():
            self._syncing = True
            position = round(galley.top(self._row) + self._offset)
            bar.setPageStep(max(1, room - 2 * bar.singleStep()))
            bar.setMaximum(max(position, round(galley.top(len(galley.rows)) - room * 0.6)))
            bar.setValue(position)
            self._syncing = False
        self._scrolled()

    def stand_at(self, row: int, top: float) -> None:
        """Put a row's first line at a height in the viewport."""
        self._row, self._offset = row, 0
        self.scroll_by(self.galley.inset(row) - top)

    def bring(self, row: int, first: float, last: float) -> None:
        """Scroll no more than it takes to show a stretch of a row, with some lines round it if they fit."""
        room = self.viewport().height()
        spare = min(room / 8, max(0, room - (last - first)) / 2)
        tops = dict(self.in_sight())
        if row not in tops and row == self.galley.beside(max(tops), 1):
            above = max(tops)
            tops[row] = (
                tops[above] - self.galley.inset(above) + self.galley.height(above) + self.galley.inset(row)
            )
        if row not in tops:
            self.stand_at(row, min(room / 4, max(0, room - (last - first))) - first)
        elif tops[row] + first < 0 or tops[row] + last > room:
            self.scroll_by(min(tops[row] + first - spare, max(tops[row] + last + spare - room, 0)))
        else:
            self.scroll_by(0)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._syncing:
            return
        value = self.verticalScrollBar().value()
        if abs(dy) > 2 * self.height() or value == 0:
            self._row = self.galley.row_at(value)
            self._offset, dy = value - self.galley.top(self._row), 0
        self.scroll_by(-dy)

    def _scrolled(self) -> None:
        self.viewport().update()
