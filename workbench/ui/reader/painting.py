"""Drawing the columns: the type, what lies behind it, the signs in the margin, and the heads."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QWidget

from workbench.book.structure import ParagraphKind
from workbench.ui.labels import rendering_title
from workbench.ui.reader.galley import Galley
from workbench.ui.reader.passages import Sign
from workbench.ui.reader.scroller import Scroller
from workbench.ui.reader.typeset import Cell, Run
from workbench.ui.sitting import Sitting, Spot
from workbench.ui.theme import ink

_SIGN = 6.0  # pixels across


@dataclass(frozen=True, slots=True)
class Lights:
    """What is picked out on the page."""

    selected: Callable[[int, str], bool]  # by segment and rendering
    spots: Mapping[tuple[str, int], Sequence[Spot]]  # by rendering and segment
    picked: Spot | None  # characters that the user has selected
    only: Set[int] | None


def _faded(colour: QColor, opacity: float) -> QColor:
    colour.setAlphaF(opacity)
    return colour


def sign_places(cell: Cell) -> Iterator[tuple[Sign, QRectF]]:
    """In the margin, by the sentence's first line. A confirmed sentence has a bar down all its lines."""
    taken: Counter[float] = Counter()
    for run in cell.runs:
        for sign in run.passage.signs:
            top, bottom = cell.rows_of(run.passage.segments[0])
            if sign is Sign.CONFIRMED:
                yield sign, QRectF(-10, top + 2, 2, bottom - top - 4)
            else:
                y = top + (cell.step - _SIGN) / 2 + taken[top] * (_SIGN + 2)
                yield sign, QRectF(-_SIGN - 5, y, _SIGN, _SIGN)
                taken[top] += 1


class Page:
    """One painting of a scroller's viewport."""

    def __init__(self, painter: QPainter, scroller: Scroller, lights: Lights) -> None:
        self._painter, self._galley, self._lights = painter, scroller.galley, lights
        self._scroller, self._palette = scroller, scroller.palette()
        self._differs, self._spot = ink("differs"), ink("spot")

    def paint(self, dirty: QRectF) -> float:
        """Returns where the last row in sight ends."""
        painter, galley, end = self._painter, self._galley, 0.0
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rule, last = _faded(self._palette.mid().color(), 0.6), len(galley.columns)
        left, right = galley.left(0) - galley.margin, galley.left(last) - galley.margin
        for column in range(1, last):
            painter.fillRect(
                QRectF(galley.left(column) - galley.margin, dirty.top(), 1, dirty.height()), rule
            )
        for row, top in self._scroller.in_sight():
            end = top - galley.inset(row) + galley.height(row)
            if galley.grid or (self._lights.only is not None and galley.beside(row, 1) != row + 1):
                painter.fillRect(QRectF(left, end - 1, right - left, 1), rule)
            for column, cell in enumerate(galley.cells(row)):
                origin = QPointF(galley.left(column), top)
                seen = dirty.translated(-origin)
                if seen.intersects(
                    QRectF(-galley.margin, -8, cell.width + 2 * galley.margin, cell.height + 16)
                ):
                    painter.translate(origin)
                    self._cell(cell, galley.columns[column], seen)
                    if galley.rows[row].kind is ParagraphKind.NOTE:
                        painter.fillRect(QRectF(0, -3, cell.width / 5, 1), self._palette.mid())
                    painter.translate(-origin)
        return end

    def _cell(self, cell: Cell, rendering: str, seen: QRectF) -> None:
        painter, lights = self._painter, self._lights
        runs = [run for run in cell.runs if run.passage.segments and run is not cell.opened]
        for run in runs:
            if any(lights.selected(segment, rendering) for segment in run.passage.segments):
                self._wash(cell.boxes(run.start, run.end), self._palette.alternateBase().color(), 0)
            if not run.passage.remark:
                self._words(cell, run, rendering)
        painter.setPen(self._palette.text().color())
        cell.layout.draw(painter, QPointF(), [], seen)
        if lights.only is not None:
            veil = _faded(self._palette.base().color(), 0.55)
            for run in runs:
                if not any(s in lights.only or lights.selected(s, rendering) for s in run.passage.segments):
                    self._wash(cell.boxes(run.start, run.end), veil, 0)
        for sign, place in sign_places(cell):
            self._sign(sign, place)

    def _words(self, cell: Cell, run: Run, rendering: str) -> None:
        key, picked = (rendering, run.passage.segments[0]), self._lights.picked
        washes = [(start, end, self._differs) for start, end in run.passage.differing]
        washes += ((spot.start, spot.end, self._spot) for spot in self._lights.spots.get(key, ()))
        if picked and (picked.rendering, picked.segment) == key:
            washes.append((picked.start, picked.end, _faded(self._palette.accent().color(), 0.35)))
        for start, end, colour in washes:
            if start < end:
                self._wash(cell.boxes(run.position(start), run.position(end)), colour, 3)

    def _wash(self, boxes: Iterable[QRectF], colour: QColor, inset: int) -> None:
        for box in boxes:
            self._painter.fillRect(box.adjusted(-2, inset, 2, -inset).toRect(), colour)

    def _sign(self, sign: Sign, place: QRectF) -> None:
        """Each has a shape as well as a colour."""
        painter, palette = self._painter, self._palette
        painter.setPen(Qt.PenStyle.NoPen)
        if sign is Sign.CONFIRMED:
            painter.fillRect(place, ink("confirmed"))
        elif sign is Sign.NOTED:
            painter.fillRect(place, ink("draft"))
        elif sign is Sign.FLAGGED:
            painter.setBrush(_faded(palette.brightText().color(), 0.8))
            painter.drawPolygon(
                [place.bottomLeft(), place.bottomRight(), QPointF(place.center().x(), place.top())]
            )
        elif sign is Sign.PINNED:
            painter.setBrush(palette.accent())
            painter.drawEllipse(place)
        else:
            painter.setPen(QPen(ink("reference"), 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(place)


class Heads(QWidget):
    """The columns' titles, with the active one underlined."""

    def __init__(self, scroller: Scroller, sitting: Sitting) -> None:
        super().__init__(scroller)
        self._scroller, self._sitting = scroller, sitting
        self.setFixedHeight(self.fontMetrics().height() + 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        galley, palette, bottom = self._scroller.galley, self.palette(), self.height()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.base())
            painter.fillRect(0, bottom - 1, self.width(), 1, palette.mid())
            for column, name in enumerate(galley.columns):
                active, title = name == self._sitting.column, self._title(galley, name)
                role = QPalette.ColorRole.Text if active else QPalette.ColorRole.PlaceholderText
                painter.setPen(palette.color(role))
                place = QRectF(galley.left(column), 0, galley.width, bottom)
                painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, title)
                if active:
                    length = self.fontMetrics().horizontalAdvance(title)
                    painter.fillRect(QRectF(place.left(), bottom - 2, length, 2), palette.accent())

    def _title(self, galley: Galley, name: str) -> str:
        title = rendering_title(name, self._sitting.desk) + (" (baseline)" if name == galley.against else "")
        return self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(galley.width))
