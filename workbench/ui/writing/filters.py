"""The strip over the book: which sentences it shows, and how the current one stands."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSizePolicy

from workbench.book.structure import DRAFT
from workbench.jobs.desk.survey import State, open_flags
from workbench.ui.labels import plain_label
from workbench.ui.workspace import Workspace
from workbench.ui.writing.panel import Panel, counted, pause
from workbench.ui.writing.surveyor import Surveyor

_FILTERS = (
    None,
    State.UNREVIEWED,
    State.FLAGGED,
    State.TAILORED,
    State.WEAK,
    State.NOTED,
    State.MISADDRESSED,
)


class FilterStrip(Panel):
    """A sentence that stops matching stays in view until a filter is next chosen, so the page is still."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._surveyor = Surveyor.of(self._sitting)
        self._state: State | None = None
        self._awaited = False  # a filter was chosen before there was a survey
        self.choice = QComboBox()
        self.choice.setAccessibleName("Which sentences to show")
        self.count, self.standing = plain_label(quiet=True, wrap=False), plain_label(quiet=True, wrap=False)
        self.standing.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.standing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 3, 14, 3)
        layout.setSpacing(10)
        layout.addWidget(self.choice)
        layout.addWidget(self.count)
        layout.addWidget(self.standing, 1)
        menu, self._items = workspace.commands.submenu("filter", "&Show only"), QActionGroup(self)
        for index, state in enumerate(_FILTERS):
            title = state.capitalize() if state else "All sentences"
            self.choice.addItem(title)
            action = workspace.commands.add(menu, title, partial(self.choose, index))
            action.setCheckable(True)
            self._items.addAction(action).setChecked(not index)
        self._widening = pause(self, 300, self._widen)
        self.choice.activated.connect(self.choose)
        self._surveyor.surveyed.connect(self._surveyed)
        self._sitting.moved.connect(self._moved)
        self._sitting.changed.connect(self._describe)
        self._describe()

    def choose(self, index: int) -> None:
        sitting, survey = self._sitting, self._surveyor.survey
        self._state = _FILTERS[index]
        self.choice.setCurrentIndex(index)
        self._items.actions()[index].setChecked(True)
        self._awaited = bool(self._state and not survey)
        if self._state is None:
            sitting.show_only(None)
        elif survey:
            matching = frozenset(survey.segments[self._state] & sitting.desk.places.keys())
            order, here = sitting.desk.order, sitting.desk.places[sitting.current].index
            first = next((s for s in (*order[here:], *order[:here]) if s in matching), sitting.current)
            sitting.show_only(matching | {first})
            sitting.go_to(first)
        self._describe()
        self._workspace.setFocus()

    def _surveyed(self) -> None:
        if self._awaited:
            self.choose(self.choice.currentIndex())
        elif self._state and not self._widening.isActive():
            self._widening.start()
        self._describe()

    def _widen(self) -> None:
        sitting, survey = self._sitting, self._surveyor.survey
        if survey and self._state and sitting.only is not None:
            fresh = {s for s in survey.segments[self._state] - sitting.only if s in sitting.desk.places}
            if fresh:
                sitting.show_only(sitting.only | fresh)

    def _moved(self, segment: int) -> None:
        only = self._sitting.only
        if only is not None and segment not in only:  # the user has jumped to it
            self._sitting.show_only(only | {segment})
        self._describe()

    def _describe(self) -> None:
        desk, segment, survey = self._sitting.desk, self._sitting.current, self._surveyor.survey
        if self._state is None:
            self.count.setText(f"{len(desk.confirmed):,} of {len(desk.order):,} confirmed")
        elif survey:
            number = len(survey.segments[self._state])
            self.count.setText(counted(number, "sentence") if number else f"No sentence is {self._state}")
        draft = desk.renderings[DRAFT].get(segment)
        written = "unwritten" if draft is None else "drafted" if draft else "left out"
        parts = [f"Sentence {segment}", "confirmed" if draft and segment in desk.confirmed else written]
        if flags := open_flags(desk, segment):
            parts.append("flagged: " + ", ".join(flag.replace("-", " ") for flag in flags))
        if survey:
            told = State.WEAK, State.NOTED, State.MISADDRESSED
            parts += [state for state in told if segment in survey.segments[state]]
        self.standing.setText("  ·  ".join(parts))


def install(workspace: Workspace) -> None:
    workspace.above.addWidget(FilterStrip(workspace))
