"""The gauges: where the tailored text stands between the machine's first choice and the target."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from workbench.book.structure import PLAIN, TAILORED
from workbench.book.text import Text
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.meter import Meter
from workbench.jobs.gauges import GAUGES, Gauge
from workbench.metrics.lexical import Diversity
from workbench.tailoring.target import Band
from workbench.ui.labels import plain_label
from workbench.ui.sitting import Sitting
from workbench.ui.workspace import Workspace


class _Scale(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(22)
        self.machine: float | None = None
        self.current: float | None = None
        self.band: Band | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        ends = (self.band.low, self.band.high) if self.band else ()
        values = [value for value in (self.machine, self.current, *ends) if value is not None] or [1.0]
        low, high = min(values) * 0.95, max(values) * 1.05

        def x(value: float) -> float:
            return 6 + (self.width() - 12) * (value - low) / (high - low)

        palette, middle = self.palette(), self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, middle - 1, self.width(), 2), palette.mid())
            if self.band:
                wash = palette.accent().color()
                wash.setAlpha(60)
                left, right = x(self.band.low), x(self.band.high)
                painter.fillRect(QRectF(left, middle - 6, right - left, 12), wash)
            if self.machine is not None:
                painter.setPen(QPen(palette.placeholderText(), 2))
                painter.drawLine(QPointF(x(self.machine), middle - 8), QPointF(x(self.machine), middle + 8))
            if self.current is not None:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(palette.accent())
                painter.drawEllipse(QPointF(x(self.current), middle), 5, 5)


class GaugeView(QWidget):
    def __init__(self, gauge: Gauge) -> None:
        super().__init__()
        self._gauge = gauge
        self.figure, self._scale, self._legend = plain_label(wrap=False), _Scale(), plain_label(quiet=True)
        self.figure.setAccessibleName(gauge.name)
        font = self.figure.font()
        font.setPointSizeF(font.pointSizeF() * 1.5)
        self.figure.setFont(font)
        head = QHBoxLayout()
        head.addWidget(plain_label(gauge.name), 1)
        head.addWidget(self.figure)
        layout = QVBoxLayout(self)
        layout.setSpacing(2)
        layout.addLayout(head)
        for widget in (self._scale, self._legend, plain_label(gauge.meaning, quiet=True)):
            layout.addWidget(widget)

    def display(self, machine: float | None, current: float | None, band: Band | None) -> None:
        shown = self._gauge.shown
        self.figure.setText(shown(current))
        self._legend.setText(f"machine {shown(machine)} · target {shown(band.value if band else None)}")
        self._scale.machine, self._scale.current, self._scale.band = machine, current, band
        self._scale.update()


class GaugesPanel(QWidget):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self.views = {gauge: GaugeView(gauge) for gauge in GAUGES}
        self._basis = plain_label(quiet=True)
        self._basis.setMargin(9)
        layout = QVBoxLayout(self)
        for widget in (*self.views.values(), self._basis):
            layout.addWidget(widget)
        layout.addStretch()
        self._lane = sitting.lane()
        sitting.changed.connect(self._count)
        self._count(Touched(structure=True))

    def _count(self, touched: Touched) -> None:
        desk = self._sitting.desk
        if touched.structure:
            self._meter = Meter(desk.order)
        for name in (PLAIN, TAILORED):
            changed = desk.order if touched.structure else touched.texts.get(name, ())
            texts = {segment: desk.renderings[name].get(segment, Text()) for segment in changed}
            self._lane.submit(partial(self._meter.update, name, texts))
        self._lane.submit(self._meter.read, self._read)

    def _read(self, readings: Mapping[str, Diversity]) -> None:
        target = self._sitting.desk.aim.target
        for gauge, view in self.views.items():
            view.display(gauge.of(readings.get(PLAIN)), gauge.of(readings.get(TAILORED)), gauge.band(target))
        self._basis.setText(
            f"Target: {target.basis}." if target else "The target is set once the book is translated."
        )


def install(workspace: Workspace) -> None:
    workspace.right.addWidget(GaugesPanel(workspace.sitting))
