"""One measure: its figure, a scale with the target band and the marks, and what it means."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from workbench.book.structure import PLAIN, REFERENCE
from workbench.jobs.desk.meter import Reading
from workbench.jobs.gauges import Gauge
from workbench.metrics.lexical import Diversity
from workbench.tailoring.target import Band
from workbench.ui.gauges.lettering import small_font, spread
from workbench.ui.labels import plain_label
from workbench.ui.theme import ink

_INSET, _TRACK = 6, 16  # pixels
_AUTHORS = ("human", "model-written")  # of a reference


class Scale(QWidget):
    def __init__(self, gauge: Gauge) -> None:
        super().__init__()
        self._gauge = gauge
        self.marks: dict[str, float] = {}  # by label
        self.band: Band | None = None
        self.setAccessibleName(f"{gauge.name} scale")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, _TRACK + 2 * QFontMetrics(small_font(self)).height())

    def display(self, marks: dict[str, float], band: Band | None) -> None:
        self.marks, self.band = marks, band
        told = [f"{label} {self._gauge.shown(value)}" for label, value in marks.items()]
        self.setAccessibleDescription(", ".join([*told, *([self._target(band)] if band else [])]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        band, marks, shown = self.band, self.marks, self._gauge.shown
        values = [*marks.values(), *((band.low, band.high) if band else ())] or [0.0]
        low, high = min(values) * 0.96, max(values) * 1.04 or 1

        def x(value: float) -> float:
            return _INSET + (self.width() - 2 * _INSET) * (value - low) / (high - low)

        palette, middle = self.palette(), self.height() / 2
        accent = palette.accent().color()
        above, below = [], []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(small_font(self))
            painter.fillRect(QRectF(0, middle - 1, self.width(), 2), palette.mid())
            if band:
                wash = QColor(accent)
                wash.setAlpha(55)
                painter.fillRect(QRectF(x(band.low), middle - 5, x(band.high) - x(band.low), 10), wash)
                centre = x((band.low + band.high) / 2)
                above.append((centre, self._target(band), palette.placeholderText().color()))
            for label, colour in (("machine", ink(PLAIN)), *((name, ink(REFERENCE)) for name in _AUTHORS)):
                if label in marks:
                    at = x(marks[label])
                    painter.fillRect(QRectF(at - 1, middle - 5, 2, 13), colour)
                    below.append((at, f"{label} {shown(marks[label])}", colour))
            painter.setPen(QPen(accent, 1.5))
            for label, fill in (("after", palette.window()), ("now", palette.accent())):
                if label in marks:
                    painter.setBrush(fill)
                    painter.drawEllipse(QPointF(x(marks[label]), middle), 4, 4)
            if "now" in marks:
                above.append((x(marks["now"]), "now", accent))
            if "after" in marks:
                above = [*above[bool(band) :], (x(marks["after"]), "after", accent)]
            self._letter(painter, above, 0)
            self._letter(painter, below, middle + _TRACK / 2)

    def _target(self, band: Band) -> str:
        return f"target {self._gauge.shown(band.low)}–{self._gauge.shown(band.high)}"

    def _letter(self, painter: QPainter, labels: Sequence[tuple[float, str, QColor]], top: float) -> None:
        metrics = painter.fontMetrics()
        widths = [metrics.horizontalAdvance(text) + 8.0 for _, text, _ in labels]
        starts = spread([at + 4 for at, _, _ in labels], widths, self.width() + 8)
        for start, (_, text, colour) in zip(starts, labels, strict=True):
            painter.setPen(colour)
            painter.drawText(QPointF(start, top + metrics.ascent()), text)


class GaugeView(QWidget):
    def __init__(self, gauge: Gauge) -> None:
        super().__init__()
        self._gauge = gauge
        self.figure, self.scale = plain_label("-", wrap=False), Scale(gauge)
        name, meaning = plain_label(gauge.name, wrap=False), plain_label(gauge.meaning, quiet=True)
        font = self.font()
        font.setBold(True)
        name.setFont(font)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.3)
        self.figure.setFont(font)
        meaning.setFont(small_font(self))
        head = QHBoxLayout()
        head.addWidget(name, 1, Qt.AlignmentFlag.AlignBottom)
        head.addWidget(self.figure)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(head)
        layout.addWidget(meaning)
        layout.addWidget(self.scale)

    def display(self, reading: Reading, after: Diversity | None, model_written: bool) -> None:
        gauge, author = self._gauge, _AUTHORS[model_written]
        found = {"now": reading.current, "after": after, "machine": reading.machine, author: reading.human}
        marks = {label: value for label, each in found.items() if (value := gauge.of(each)) is not None}
        figure = gauge.shown(marks.get("now"))
        self.figure.setText(f"{figure} → {gauge.shown(marks['after'])}" if "after" in marks else figure)
        self.figure.setAccessibleName(f"{gauge.name} {self.figure.text()}")
        self.scale.display(marks, gauge.band(reading.target))
