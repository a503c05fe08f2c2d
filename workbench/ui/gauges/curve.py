"""Diversity along the book: a line for each rendering, and a way to get about."""

from bisect import bisect_left, bisect_right
from html import escape
from itertools import groupby, pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QShowEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.meter import Curve
from workbench.ui.gauges.lettering import small_font
from workbench.ui.gauges.reckoner import Reckoner
from workbench.ui.labels import rendering_title
from workbench.ui.sitting import Sitting
from workbench.ui.theme import ink

# Width, then dashes and gaps in widths, so that no line is known by its colour alone.
_STROKES: dict[str, tuple[float, list[float]]] = {
    TAILORED: (1.3, []),
    DRAFT: (2.6, []),
    REFERENCE: (1.3, [4, 2]),
    PLAIN: (1.3, [0.6, 2]),
    SOURCE: (0.7, []),
}
_HEIGHT, _MARGIN, _SAMPLE, _NAME = 56, 10, 22, 76  # pixels
_PAUSE = 600  # milliseconds between a change and the new curve
_PURPOSE = "Variety along the book"


def _pen(name: str, number: int) -> QPen:
    """An imported rendering has a dash, and as many dots as its number."""
    width, dashes = _STROKES.get(name, (1.0, [7, 2, *[1, 2] * number]))
    pen = QPen(ink(name), width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    if dashes:
        pen.setDashPattern(dashes)
    return pen


class CurveView(QWidget):
    def __init__(self, sitting: Sitting, reckoner: Reckoner) -> None:
        super().__init__()
        self._sitting, self._reckoner = sitting, reckoner
        self.curve = Curve((), {})
        self._chapters: list[int] = []  # where each starts in the desk's order
        self._picture = QPixmap()
        self._painted_for: object = None
        self.setFixedHeight(_HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(_PURPOSE)
        self.setAccessibleDescription("Left and Right go by stretches, Page Up and Page Down by chapters.")
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE)
        self._soon.timeout.connect(self._count)
        sitting.changed.connect(self._changed)
        sitting.moved.connect(lambda: self.update())

    def plot(self) -> QRectF:
        columns = max(-(-len(self.curve.lines) // self._rows()), 2)
        legend = min(columns * (_SAMPLE + _NAME + 6), self.width() / 2)
        return QRectF(_MARGIN, 5, self.width() - 2 * _MARGIN - legend - _MARGIN, self.height() - 12)

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().x() <= self.plot().right() + _MARGIN:
            self._go(self._index_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
        elif self.curve.lines:
            desk, index = self._sitting.desk, self._index_at(event.position().x())
            stretch = min(bisect_right(self.curve.bounds, index), len(self.curve.bounds) - 1) - 1
            lines = [desk.places[desk.order[index]].chapter.title or _PURPOSE]
            for name, line in self.curve.lines.items():
                if mtld := line[stretch]:
                    lines.append(f"{rendering_title(name, self._sitting.desk)}: MTLD {mtld:.0f}")
            tip = "<br>".join(map(escape, lines))
            QToolTip.showText(event.globalPosition().toPoint(), f"<qt><nobr>{tip}</nobr></qt>", self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, last = self._here(), len(self._sitting.desk.order) - 1
        key = Qt.Key(event.key())
        stops = self._chapters if key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown) else self.curve.bounds
        if key in (Qt.Key.Key_Left, Qt.Key.Key_PageUp):
            self._go([0, *stops][bisect_left(stops, here)])
        elif key in (Qt.Key.Key_Right, Qt.Key.Key_PageDown):
            self._go([*stops, last][bisect_right(stops, here)])
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._go(0 if key == Qt.Key.Key_Home else last)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # The lines are kept as a picture, since the place moves at every step through the book.
        state = (self.size(), self.devicePixelRatioF(), self.palette().cacheKey(), self.font(), self.curve)
        if state != self._painted_for:
            self._picture, self._painted_for = self._lines(), state
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            at = self._x(self._here() + 0.5)
            painter.fillRect(QRectF(at - 0.75, 1, 1.5, self.height()), self.palette().windowText())
            if self.hasFocus():
                painter.setPen(self.palette().accent().color())
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _lines(self) -> QPixmap:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(self.palette().window().color())
        plot, quiet = self.plot(), self.palette().placeholderText().color()
        values = [value for line in self.curve.lines.values() for value in line if value] or [1.0]
        low, high = min(values) * 0.98, max(values) * 1.02
        centres = [self._x((start + stop) / 2) for start, stop in pairwise(self.curve.bounds)]
        with QPainter(picture) as painter:
            painter.fillRect(QRectF(0, 0, self.width(), 1), self.palette().mid())
            for start in self._chapters:
                painter.fillRect(QRectF(self._x(start), 1, 1, self.height()), self.palette().mid())
                painter.fillRect(QRectF(self._x(start), self.height() - 5, 1, 5), quiet)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(small_font(self))
            painter.setPen(quiet)
            metrics = painter.fontMetrics()
            left, step = plot.right() + 2 * _MARGIN, metrics.height()
            painter.drawText(QPointF(left, 4 + metrics.ascent()), f"{_PURPOSE} (MTLD)")
            imported = 0
            for number, (name, line) in enumerate(self.curve.lines.items()):
                imported += name not in _STROKES
                painter.setPen(_pen(name, imported))
                for known, run in groupby(zip(centres, line, strict=True), lambda each: bool(each[1])):
                    heights = ((x, ((value or low) - low) / (high - low)) for x, value in run)
                    points = [QPointF(x, plot.bottom() - plot.height() * share) for x, share in heights]
                    if known and len(points) == 1:
                        half = QPointF(plot.width() / len(centres) / 2, 0)
                        points = [points[0] - half, points[0] + half]
                    if known:
                        painter.drawPolyline(points)
                column, row = divmod(number, self._rows())
                x, y = left + column * (_SAMPLE + _NAME + 6), 5 + (row + 1) * step
                painter.drawLine(QLineF(x, y + step / 2, x + _SAMPLE, y + step / 2))
                title = metrics.elidedText(
                    rendering_title(name, self._sitting.desk), Qt.TextElideMode.ElideRight, _NAME - 4
                )
                painter.setPen(self.palette().windowText().color())
                painter.drawText(QPointF(x + _SAMPLE + 5, y + metrics.ascent()), title)
        return picture

    def _rows(self) -> int:
        return max((self.height() - 6) // QFontMetrics(small_font(self)).height() - 1, 1)

    def _here(self) -> int:
        return self._sitting.desk.places[self._sitting.current].index

    def _x(self, index: float) -> float:
        plot = self.plot()
        return plot.left() + plot.width() * index / len(self._sitting.desk.order)

    def _index_at(self, x: float) -> int:
        plot, size = self.plot(), len(self._sitting.desk.order)
        return min(max(int(size * (x - plot.left()) / plot.width()), 0), size - 1)

    def _go(self, index: int) -> None:
        order = self._sitting.desk.order
        self._sitting.go_to(order[min(index, len(order) - 1)])

    def _changed(self, touched: Touched) -> None:
        if touched.structure or touched.texts:
            self._soon.start()

    def _count(self) -> None:
        if self.isVisible():
            self._reckoner.curve(self._drawn)

    def _drawn(self, curve: Curve) -> None:
        desk = self._sitting.desk
        # The source is in another language, and so far from the rest that it would flatten them.
        lines = {name: line for name, line in curve.lines.items() if name != SOURCE} or curve.lines
        self.curve = Curve(curve.bounds, lines)
        firsts = (next(chapter.segments(), None) for chapter in desk.book.chapters)
        self._chapters = [desk.places[first.id].index for first in firsts if first]
        self.update()
