"""The figures. The comparison's process draws them, and the window shows a picture and knows its points."""

from functools import partial
from math import hypot

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from workbench.charts.chart import Subject
from workbench.jobs.bench.pages import Mark, Picture
from workbench.ui.bench.inquiry import Inquiry
from workbench.ui.bench.tab import Tab, chooser, refill

Key = Qt.Key

_REACH = 10  # pixels from a point that still count as on it
_STEPS: dict[int, int] = {Key.Key_Right: 1, Key.Key_Down: 1, Key.Key_Left: -1, Key.Key_Up: -1}


class Plate(QWidget):
    """A picture whose points are chosen with the mouse or the arrow keys."""

    hovered = Signal(str)
    chosen = Signal(Mark)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.image, self.marks = QImage(), tuple[Mark, ...]()
        self.current: int | None = None

    def put(self, image: QImage, marks: tuple[Mark, ...]) -> None:
        if [mark.opens for mark in marks] != [mark.opens for mark in self.marks]:
            self.current = None
        self.image, self.marks = image, marks
        self.setFixedSize(image.deviceIndependentSize().toSize())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(self.palette().mid(), 2))
                painter.drawRect(self.rect())
            if self.current is not None:
                painter.setPen(QPen(self.palette().text(), 1.5))
                painter.drawEllipse(QPointF(*self.marks[self.current].centre), _REACH, _REACH)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        number = self._at(event.position())
        self.setCursor(Qt.CursorShape.ArrowCursor if number is None else Qt.CursorShape.PointingHandCursor)
        shown = self.current if number is None else number
        self.hovered.emit("" if shown is None else self.marks[shown].label)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (number := self._at(event.position())) is not None:
            self._choose(number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.marks and (step := _STEPS.get(event.key())):
            self._choose((min(step, 0) if self.current is None else self.current + step) % len(self.marks))
        else:
            super().keyPressEvent(event)

    def _at(self, place: QPointF) -> int | None:
        def away(mark: Mark) -> tuple[float, float]:
            (x, y), (width, height) = mark.centre, mark.size
            across, down = abs(place.x() - x), abs(place.y() - y)
            return hypot(max(across - width / 2, 0), max(down - height / 2, 0)), hypot(across, down)

        nearest = min(self.marks, key=away, default=None)
        return self.marks.index(nearest) if nearest and away(nearest)[0] <= _REACH else None

    def _choose(self, number: int) -> None:
        self.current, mark = number, self.marks[number]
        self.setAccessibleDescription(mark.label)
        self.hovered.emit(mark.label)
        self.chosen.emit(mark)
        self.update()


class FiguresTab(Tab):
    opened = Signal(Subject)

    def __init__(self, inquiry: Inquiry) -> None:
        self.which = chooser("Figure")
        self.save = QPushButton("Sa&ve as…")
        self.plate, self._frame = Plate(), QScrollArea()
        self._frame.setFrameShape(QFrame.Shape.NoFrame)
        self._frame.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._frame.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._frame.setBackgroundRole(QPalette.ColorRole.Base)
        self._frame.setWidget(self.plate)
        super().__init__([self.which, self.save], self._frame)
        self.setFocusProxy(self.plate)
        self._inquiry = inquiry
        self._wanted: object = None
        self._soon = QTimer(self, singleShot=True, interval=120)
        self._soon.timeout.connect(self._draw)
        self.which.currentIndexChanged.connect(self._clear)
        self.plate.hovered.connect(self.remark.setText)
        self.plate.chosen.connect(self._chosen)
        inquiry.compared.connect(self._list)

    def showEvent(self, event: QShowEvent) -> None:
        self._wanted = None  # another view may have taken its turn
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._soon.start()

    def _list(self) -> None:
        assert self._inquiry.outline
        refill(self.which, self._inquiry.outline.figures)
        self._clear()

    def _clear(self) -> None:
        self._wanted = None
        self.plate.put(QImage(), ())
        self.remark.clear()
        self.note.put("Drawing…")
        self.redraw()

    def _draw(self) -> None:
        room, dark = self._frame.size(), self.palette().base().color().lightness() < 128
        wanted = (self.which.currentData(), room.width() - 16, room.height(), self.devicePixelRatioF(), dark)
        if self.isVisible() and self.which.count() and wanted != self._wanted:
            self._wanted = wanted
            current = partial(self._is_wanted, wanted)
            draw = partial(self._inquiry.ask, current, self._drawn, "draw", *wanted)
            self._inquiry.prepare(current, draw, self.note.put, self.which.currentData())

    def _is_wanted(self, wanted: object) -> bool:
        return wanted is self._wanted

    def _drawn(self, picture: Picture) -> None:
        image = QImage(picture.pixels, picture.width, picture.height, QImage.Format.Format_RGBA8888).copy()
        image.setDevicePixelRatio(picture.scale)
        self.plate.put(image, picture.marks)
        self.plate.setAccessibleName(f"{self.which.currentText()}. The arrow keys go from point to point.")
        self.note.put(picture.caption)

    def _chosen(self, mark: Mark) -> None:
        self._frame.ensureVisible(*map(round, mark.centre))
        self.opened.emit(mark.opens)
