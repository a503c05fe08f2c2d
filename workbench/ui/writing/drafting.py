"""The commands that fill the draft and confirm it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence

from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.errors import CopiaError
from workbench.jobs.desk import drafting
from workbench.jobs.desk.desk import Desk
from workbench.ui.labels import rendering_title
from workbench.ui.workspace import Workspace
from workbench.ui.writing.panel import counted


def _in_menu(rendering: str, desk: Desk) -> str:
    return rendering_title(rendering, desk).replace("&", "&&")


class Taking(QObject):
    """Takes from the translation that was last clicked. A click in the source only moves there."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._sitting = workspace, workspace.sitting
        self._clicked = TAILORED
        add = workspace.commands.add
        self._actions = {
            "&sentence": add("take", "", lambda: self._take(self._sitting.selection()), "Ctrl+M"),
            "&paragraph": add("take", "", self._take_paragraph, "Ctrl+Shift+M"),
            "c&hapter": add("take", "", self._take_chapter, "Ctrl+Shift+A"),
        }
        menu = workspace.commands.submenu("take", "Take sentence from c&olumn")
        self._numbered = [
            add(menu, f"Column {n + 1}", partial(self._take_column, n), f"Alt+{n + 1}") for n in range(9)
        ]
        menu.aboutToShow.connect(self._name_columns)
        self._sitting.moved.connect(self._follow)
        self._name_actions()

    def _columns(self) -> Sequence[str]:
        return self._workspace.reader.galley.columns

    def _rendering(self) -> str:
        return self._clicked if self._clicked in self._sitting.desk.renderings else TAILORED

    def _follow(self) -> None:
        if self._sitting.column not in (SOURCE, DRAFT, self._clicked):
            self._clicked = self._sitting.column
            self._name_actions()

    def _name_actions(self) -> None:
        for what, action in self._actions.items():
            action.setText(f"Take {what} from {_in_menu(self._rendering(), self._sitting.desk)}")

    def _name_columns(self) -> None:
        columns = self._columns()
        for index, action in enumerate(self._numbered):
            action.setText(
                _in_menu(columns[index], self._sitting.desk)
                if index < len(columns)
                else f"Column {index + 1}"
            )

    def _take_column(self, index: int) -> None:
        columns = self._columns()
        if index >= len(columns):
            self._sitting.said.emit(f"There is no column {index + 1}; the View menu shows more.")
        elif columns[index] == DRAFT:
            self._sitting.said.emit(f"Column {index + 1} is your draft itself.")
        else:
            self._take(self._sitting.selection(), columns[index])

    def _take_paragraph(self) -> None:
        self._fill([s.id for s in self._sitting.desk.places[self._sitting.current].paragraph.segments])

    def _take_chapter(self) -> None:
        self._fill([s.id for s in self._sitting.desk.places[self._sitting.current].chapter.segments()])

    def _take(self, segments: Sequence[int], rendering: str = "") -> None:
        sitting, rendering = self._sitting, rendering or self._rendering()
        if len(segments) > 1:
            self._fill(segments, rendering)
        else:
            sitting.attempt(
                lambda: drafting.take(
                    sitting.desk, rendering, segments[0], rendering_title(rendering, self._sitting.desk)
                )
            )

    def _fill(self, segments: Sequence[int], rendering: str = "") -> None:
        rendering = rendering or self._rendering()
        title = rendering_title(rendering, self._sitting.desk)
        filling = drafting.fill(self._sitting.desk, rendering, segments, title)
        if filling.change:
            self._sitting.do(filling.change)
        report = [f"Took {counted(filling.taken, 'sentence')} from {title}"]
        if filling.written:
            report.append(f"left {filling.written:,} that you have written")
        if filling.lacking:
            report.append(f"it has no text for {filling.lacking:,}")
        self._sitting.said.emit("; ".join(report) + ".")


def install(workspace: Workspace) -> None:
    sitting, add = workspace.sitting, workspace.commands.add

    def confirm() -> None:
        selected = sitting.selection()
        segments = [s for s in selected if sitting.only is None or s in sitting.only or s == sitting.current]
        try:
            sitting.do(drafting.confirm(sitting.desk, segments))
        except CopiaError as error:
            sitting.failed.emit(str(error))
            return
        if len(selected) > 1:
            sitting.go_to(segments[-1])
        sitting.step(1)
        if sitting.current == segments[-1]:
            left = len(sitting.desk.order) - len(sitting.desk.confirmed)
            rest = f"{counted(left, 'sentence')} still unreviewed" if left else "the whole book is confirmed"
            sitting.said.emit(f"That was the last one; {rest}.")

    def unconfirm() -> None:
        sitting.attempt(lambda: drafting.unconfirm(sitting.desk, sitting.selection()))

    def leave_out() -> None:
        sitting.do(drafting.leave_out(sitting.current))
        sitting.said.emit(f"Sentence {sitting.current} is left out of your translation.")
        sitting.step(1)

    for text, call, keys in (
        ("&Confirm and go on", confirm, "Ctrl"),
        ("&Unconfirm", unconfirm, "Ctrl+Shift"),
    ):
        shortcuts = [QKeySequence(f"{keys}+{key}") for key in ("Return", "Enter")]
        add("confirm", text, call).setShortcuts(shortcuts)
    add("confirm", "&Leave this sentence out", leave_out)
    Taking(workspace)
