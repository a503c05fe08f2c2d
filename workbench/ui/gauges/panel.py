"""The gauges, and the choice of what they measure."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QMenu,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, Rendering
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.meter import EXPORTED, Reading, Scope, chapter_span
from workbench.jobs.gauges import GAUGES, OTHER_GAUGES
from workbench.metrics.lexical import Diversity
from workbench.ui.gauges.gauge import GaugeView
from workbench.ui.gauges.lettering import small_font
from workbench.ui.gauges.reckoner import Reckoner
from workbench.ui.labels import plain_label, reference_phrase, rendering_title
from workbench.ui.preferences import recall, remember
from workbench.ui.workspace import Workspace

_PAUSE = 1500  # milliseconds without typing, after which a provisional target is estimated again
_OWNERS = {PLAIN: "the machine", DRAFT: "your draft"}


class GaugesPanel(QWidget):
    def __init__(self, workspace: Workspace, reckoner: Reckoner) -> None:
        super().__init__()
        self._sitting, self._reckoner = workspace.sitting, reckoner
        self._scope: Scope | None = None
        self._proposed: Rendering = {}
        self._after: Diversity | None = None
        self._later = QTimer(self, singleShot=True, interval=_PAUSE)
        self._later.timeout.connect(lambda: self._count(thorough=True))
        self.reading: Reading | None = None
        self.views = {gauge.key: GaugeView(gauge) for gauge in (*GAUGES, *OTHER_GAUGES)}
        self.note = plain_label("Counting…", quiet=True)
        self.note.setFont(small_font(self))
        self.measured, self.extent = QComboBox(), QComboBox()
        self.measured.setAccessibleName("Text to measure")
        self.measured.setToolTip(
            "“As exported” is your draft where you have one, and the tailored text elsewhere."
        )
        self.measured.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.extent.setAccessibleName("Part to measure")
        self.extent.addItems(["Book", "Chapter", "Selection"])
        menu = workspace.commands.submenu("panels", "&Measures")
        self._lay_out(menu)
        chosen = recall("gauges/shown", [gauge.key for gauge in GAUGES])
        self.switches = {}
        for gauge in (*GAUGES, *OTHER_GAUGES):
            on, switch = gauge.key in chosen, partial(self._switch, gauge.key)
            self.switches[gauge.key] = workspace.commands.toggle(menu, gauge.name, switch, on)
            self.views[gauge.key].setVisible(on)
        menu.addSeparator()
        self.with_human = workspace.commands.toggle(
            menu, f"Compare with {reference_phrase(self._sitting.desk)}", lambda _: self._rescope(), True
        )
        self._list_renderings()
        for box in (self.measured, self.extent):
            box.activated.connect(self._rescope)
        self._sitting.moved.connect(self._rescope)
        self._sitting.changed.connect(self._changed)

    def propose(self, tailored: Rendering) -> None:
        """Show where these tailored texts would take the gauges."""
        self._proposed, self._after = tailored, None
        self._count()

    def showEvent(self, event: QShowEvent) -> None:
        self._count()

    def _lay_out(self, menu: QMenu) -> None:
        more = QToolButton()
        more.setText("…")
        more.setAccessibleName("Choose measures")
        more.setToolTip("Choose measures")
        more.setAutoRaise(True)
        more.clicked.connect(lambda: menu.popup(more.mapToGlobal(more.rect().bottomLeft())))
        head = QHBoxLayout()
        head.setContentsMargins(10, 8, 2, 4)
        head.setSpacing(3)
        head.addWidget(self.measured, 1)
        head.addWidget(self.extent)
        head.addWidget(more)
        sheet, scroller = QWidget(), QScrollArea()
        column = QVBoxLayout(sheet)
        column.setContentsMargins(10, 4, 10, 4)
        column.setSpacing(14)
        for widget in (*self.views.values(), self.note):
            column.addWidget(widget)
        column.addStretch()
        scroller.setWidget(sheet)
        scroller.setWidgetResizable(True)
        scroller.setAccessibleName("Gauges")
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(head)
        layout.addWidget(scroller, 1)

    def _switch(self, key: str, on: bool) -> None:
        self.views[key].setVisible(on)
        remember("gauges/shown", [name for name, switch in self.switches.items() if switch.isChecked()])

    def _list_renderings(self) -> None:
        chosen = self.measured.currentData()
        self.measured.clear()
        self.measured.addItem("As exported", EXPORTED)
        for name in self._sitting.desk.renderings:
            self.measured.addItem(rendering_title(name, self._sitting.desk), name)
        self.measured.setCurrentIndex(max(self.measured.findData(chosen), 0))

    def _changed(self, touched: Touched) -> None:
        if touched.structure:
            self._list_renderings()
            self._proposed, self._after = {}, None
        if touched.structure or touched.texts:
            self._count()

    def _wanted(self) -> Scope:
        desk, span = self._sitting.desk, None
        if self.extent.currentIndex() == 1:
            span = chapter_span(desk, self._sitting.current)
        elif self.extent.currentIndex() == 2:
            selected = self._sitting.selection()
            span = range(desk.places[selected[0]].index, desk.places[selected[-1]].index + 1)
        return Scope(self.measured.currentData(), span, self.with_human.isChecked())

    def _rescope(self) -> None:
        if self._wanted() != self._scope:
            self._count()

    def _count(self, *, thorough: bool = False) -> None:
        if self.isVisible():
            self._scope = self._wanted()
            self._reckoner.read(self._scope, self._display, thorough=thorough)
            if self._proposed:
                self._reckoner.foresee(self._scope, self._proposed, self._foreseen)

    def _foreseen(self, after: Diversity) -> None:
        if self._proposed and self.reading:
            self._after = after
            self._display(self.reading)

    def _display(self, reading: Reading) -> None:
        self.reading = reading
        for view in self.views.values():
            view.display(reading, self._after, self._sitting.desk.model_written)
        self.note.setText(_note(reading, self.measured.currentData(), reference_phrase(self._sitting.desk)))
        if reading.provisional:
            self._later.start()


def _note(reading: Reading, measured: str, reference: str) -> str:
    if not reading.current.tokens:
        if measured in (EXPORTED, DRAFT):
            return "Nothing is written here yet. The gauges move as you write or translate."
        return "This text has no words here."
    note = f"Target: {reading.target.basis}."
    if reading.counted < reading.segments:
        known = _OWNERS | {REFERENCE: reference}
        owners = [known[name] for name in reading.partial if name in known]
        holder = f"{owners[0]} covers" if len(owners) == 1 else "all these texts share"
        note += f" Compared over the {reading.counted:,} of {reading.segments:,} sentences that {holder}."
    return note
