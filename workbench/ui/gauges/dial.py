"""The plain-to-rich dial. It shows what it would do, and does it only when told to."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QEnterEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSlider, QToolButton, QVBoxLayout, QWidget

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, TAILORED
from workbench.errors import CopiaError
from workbench.jobs.desk.dial import NOTCHES, Plan, Reach
from workbench.jobs.desk.edits import Touched
from workbench.jobs.targets import AUTO
from workbench.tailoring.target import SHORTEST, Band
from workbench.ui.gauges.lettering import small_font
from workbench.ui.gauges.reckoner import Reckoner
from workbench.ui.labels import plain_label, reference_phrase
from workbench.ui.workspace import Workspace

_TARGETS = {
    PLAIN: "The machine's first choices",
    AUTO: "The estimated target",
    REFERENCE: "As rich as {}",
    DRAFT: "The estimate, refined by my confirmed pages",
}
_RESTING = "Chooses among the candidates again. Your picks and your draft stay."
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_SETTLE = 1500  # milliseconds that the book has to itself before the dial is prepared


class DialPanel(QWidget):
    proposed = Signal(object)  # the tailored texts that would change

    def __init__(self, workspace: Workspace, reckoner: Reckoner) -> None:
        super().__init__()
        self._workspace, self._sitting, self._reckoner = workspace, workspace.sitting, reckoner
        self.plan: Plan | None = None
        self._reach: Reach | None = None
        self._wish: str | int | None = None  # a named target, or a notch
        self._placed = False  # the slider has been put where the book stands
        self._nudges = 0  # steps asked for before the dial knew where it stood
        self._eager = False  # the user has said to apply the plan that is still being made
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE)
        self._soon.timeout.connect(self._survey)

        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Plain to rich")
        self.slider.setRange(0, NOTCHES)
        self.slider.setPageStep(3)
        self.slider.setValue(NOTCHES // 2)
        self.slider.valueChanged.connect(self.aim)
        self.verdict = plain_label(_RESTING, quiet=True)
        self.verdict.setFont(small_font(self))
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verdict.setMinimumHeight(3 * self.verdict.fontMetrics().lineSpacing())
        self.apply_button, self.cancel_button = QPushButton("Apply"), QPushButton("Cancel")
        self.apply_button.clicked.connect(self._apply)
        self.cancel_button.clicked.connect(self._leave)

        commands = workspace.commands
        commands.add("pick", "Tailor plainer", lambda: self._nudge(-1), "F8")
        commands.add("pick", "Tailor richer", lambda: self._nudge(1), "F9")
        menu = commands.submenu("pick", "Tailor to")
        self.targets = {
            name: commands.add(
                menu, text.format(reference_phrase(workspace.sitting.desk)), partial(self._name, name)
            )
            for name, text in _TARGETS.items()
        }
        named = QToolButton()
        named.setText("Aim at…")
        named.setAutoRaise(True)
        named.clicked.connect(lambda: menu.popup(named.mapToGlobal(named.rect().bottomLeft())))
        self._lay_out(named)
        self._sitting.changed.connect(self._changed)
        self._sitting.runner.busy_changed.connect(self._rest)
        self._rest()

    def aim(self, wish: str | int) -> None:
        """Preview a named target or a notch of the dial."""
        self._wish, self._eager = wish, False
        self._soon.stop()
        self._tell("Working it out…", None)
        if isinstance(wish, str):
            self._reckoner.plan(wish, partial(self._planned, wish))
        elif self._reach:
            self._reckoner.plan(self._reach.asked(wish), partial(self._planned, wish))
        else:
            self._reckoner.reach(self._reached, rough=True)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._placed:
            self._soon.start()

    def enterEvent(self, event: QEnterEvent) -> None:
        # Preparing costs seconds, so after a split or a new term it waits for a sign of interest.
        if self._reach is None:
            self._survey()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape or (event.key() in _ENTER and self.cancel_button.hasFocus()):
            self._leave()
        elif event.key() in _ENTER:
            self._apply()
        elif self._workspace.reader.handling.type_in(event):
            self._rest()
        else:
            super().keyPressEvent(event)

    def _lay_out(self, named: QToolButton) -> None:
        title = plain_label("Tailoring", wrap=False)
        font = title.font()
        font.setBold(True)
        title.setFont(font)
        ends = [plain_label(end, quiet=True, wrap=False) for end in ("plain", "rich")]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 4, 10, 6)
        layout.setSpacing(3)
        buttons = (self.apply_button, self.cancel_button)
        for button in buttons:  # so that the dial does not jump from under the pointer
            policy = button.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            button.setSizePolicy(policy)
        for widgets in ((title, named), (ends[0], self.slider, ends[1]), (self.verdict,), buttons):
            row = QHBoxLayout()
            row.setSpacing(6)
            for widget in widgets:
                row.addWidget(widget)
            layout.addLayout(row)

    def _ready(self) -> bool:
        if self._sitting.runner.busy or not self._sitting.desk.candidates:
            self._sitting.said.emit(self.verdict.text())
            return False
        self._workspace.panels["Gauges"].show()
        self.slider.setFocus()
        return True

    def _name(self, name: str) -> None:
        if self._ready():
            self.aim(name)

    def _nudge(self, step: int) -> None:
        if not self._ready():
            return
        if self._reach:
            self._turn(self.slider.value() + step)
        else:
            self._nudges += step
        self.aim(self.slider.value())

    def _turn(self, notch: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(notch)

    def _survey(self) -> None:
        if self.isVisible() and self.slider.isEnabled():
            self._reckoner.reach(self._reached, rough=isinstance(self._wish, int))

    def _reached(self, reach: Reach | None) -> None:
        awaited, self._reach = self._reach is None and isinstance(self._wish, int), reach
        if reach and (self._wish is None or self._nudges):
            self._turn(reach.notch + self._nudges)
        self._nudges, self._placed = 0, reach is not None
        if awaited and reach:
            self._wish = self.slider.value()
            self._reckoner.plan(reach.asked(self._wish), partial(self._planned, self._wish))
        elif awaited:
            self._tell("The candidates offer no choice that would change the book's variety.", None)

    def _planned(self, wish: str | int, plan: Plan | CopiaError) -> None:
        if wish != self._wish:
            return
        if isinstance(plan, CopiaError):
            self._tell(str(plan), None)
            return
        if self._reach and plan.mtld and isinstance(wish, str):
            self._turn(replace(self._reach, now=plan.mtld).notch)
        self._tell(_verdict(plan, wish), plan)
        if self._eager:
            self._apply()

    def _apply(self) -> None:
        if plan := self.plan:
            notch = self.slider.value()
            self._leave()
            self._sitting.do(plan.change())
            self._turn(notch)
            self._sitting.said.emit(f"Tailored again: {_sentences(len(plan.texts))} changed.")
        else:
            self._eager = True

    def _leave(self) -> None:
        self._workspace.setFocus()
        self._rest()

    def _rest(self) -> None:
        self._wish, self._nudges, self._eager = None, 0, False
        desk, busy = self._sitting.desk, self._sitting.runner.busy
        self.slider.setEnabled(bool(desk.candidates) and not busy)
        self.targets[REFERENCE].setEnabled(REFERENCE in desk.renderings)
        if busy:
            self._tell("The dial waits until the work in hand is done.", None)
        else:
            self._tell(_RESTING if desk.candidates else "Translate the book to use the dial.", None)
        if not self._placed:
            self._soon.start()
        if self._reach:
            self._turn(self._reach.notch)

    def _tell(self, text: str, plan: Plan | None) -> None:
        before, self.plan = self.plan, plan
        self.verdict.setText(text)
        self.apply_button.setEnabled(plan is not None)
        for button in (self.apply_button, self.cancel_button):
            button.setVisible(self._wish is not None)
        if plan or before:
            self.proposed.emit(plan.texts if plan else {})

    def _changed(self, touched: Touched) -> None:
        if touched.structure or touched.aim or touched.terms or PLAIN in touched.texts:
            self._reach, self._placed = None, self._placed and not touched.aim
            self._rest()
        elif self._wish is not None and (TAILORED in touched.texts or self._wish in touched.texts):
            self.aim(self._wish)  # a plan made before a pick would undo it


def _sentences(count: int) -> str:
    return f"{count:,} sentence{'' if count == 1 else 's'}"


def _refinement(band: Band, confirmed: int) -> str:
    if not confirmed:
        return f"Confirm {SHORTEST} words of your draft to refine the estimate."
    return f"Your {confirmed:,} confirmed words put the MTLD at {band.low:.0f}–{band.high:.0f}."


def _verdict(plan: Plan, wish: str | int) -> str:
    verdict = f"{_sentences(len(plan.texts))} would change." if plan.texts else "Nothing would change."
    target = plan.aim.target
    if wish in (0, NOTCHES):
        return f"{verdict} This is as {'rich' if wish else 'plain'} as the candidates go."
    if wish != PLAIN and target and not target.mtld:
        return f"{verdict} The text is too short for an estimate."
    if wish == DRAFT and target and target.mtld:
        verdict += f" {_refinement(target.mtld, target.confirmed)}"
    if not plan.on_target and target and target.mtld and plan.mtld:
        return (
            f"{verdict} An MTLD of {target.mtld.value:.0f} is out of reach; the nearest is {plan.mtld:.0f}."
        )
    return verdict
