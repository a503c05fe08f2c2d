"""The reader's menu items."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu

from workbench.book.structure import DRAFT, PLAIN, SOURCE, TAILORED
from workbench.book.text import MarkKind
from workbench.ui.labels import rendering_title
from workbench.ui.reader.arranging import TRANSLATE, renderings
from workbench.ui.workspace import Workspace


class _Menus:
    def __init__(self, workspace: Workspace) -> None:
        self._reader, self._sitting = reader, sitting = workspace.reader, workspace.sitting
        self._workspace = workspace
        self._last_against: str | None = None
        add, toggle = workspace.commands.add, workspace.commands.toggle
        add("text", "&Italic", partial(self._emphasise, MarkKind.EMPHASIS), "Ctrl+I")
        add("text", "&Bold", partial(self._emphasise, MarkKind.STRONG), "Ctrl+B")
        add("sentence", "&Next sentence", partial(sitting.step, 1), "Alt+Down")
        add("sentence", "&Previous sentence", partial(sitting.step, -1), "Alt+Up")
        add("sentence", "Column to the &left", partial(reader.handling.step_column, -1), "Alt+Left")
        add("sentence", "Column to the &right", partial(reader.handling.step_column, 1), "Alt+Right")
        add("columns", "&Translate", lambda: self._arrange(columns=TRANSLATE), "F5")
        add("columns", "&Inspect", lambda: self._arrange(columns=renderings(sitting.desk)), "F6")
        self._columns = workspace.commands.submenu("columns", "&Columns")
        self._grid = toggle("reading", "Sentence &grid", lambda on: self._arrange(grid=on), False, "F7")
        self._marking = toggle("reading", "Mark &differences", self._mark, False, "Ctrl+D")
        self._against = workspace.commands.submenu("reading", "Differences &from")
        self._items: dict[tuple[QMenu, str], QAction] = {}
        reader.rearranged.connect(lambda: self._tick())
        self._tick()

    def _arrange(self, **changes: Any) -> None:
        self._reader.arrange(replace(self._reader.arrangement, **changes))

    def _emphasise(self, kind: MarkKind) -> None:
        focus = QApplication.focusWidget()
        if focus and self._workspace.isAncestorOf(focus) and not self._reader.isAncestorOf(focus):
            self._sitting.said.emit("Italics and bold are for the draft; Escape goes back to it.")
            return
        self._reader.write()
        self._reader.editor.toggle(kind)

    def _show(self, name: str, on: bool) -> None:
        others = tuple(column for column in self._reader.arrangement.columns if column != name)
        self._arrange(columns=(*others, name) if on or not others else others)

    def _compare(self, name: str, on: bool) -> None:
        self._last_against = name
        self._arrange(against=name if on else None)

    def _mark(self, on: bool) -> None:
        """From the column that was last chosen, or else the active one, or else the machine's."""
        active = self._sitting.column
        usual = PLAIN if PLAIN in self._reader.arrangement.columns else TAILORED
        name = self._last_against or (usual if active in (SOURCE, DRAFT) else active)
        self._arrange(against=name if on else None)

    def _tick(self) -> None:
        arrangement, names = self._reader.arrangement, renderings(self._sitting.desk)
        self._grid.setChecked(arrangement.grid)
        self._marking.setChecked(arrangement.against is not None)
        for menu, offered, ticked, call in (
            (self._columns, names, arrangement.columns, self._show),
            (self._against, names[1:], (arrangement.against,), self._compare),
        ):
            for action in menu.actions():
                menu.removeAction(action)
            for name in offered:
                if (menu, name) not in self._items:
                    action = self._items[menu, name] = QAction(
                        rendering_title(name, self._sitting.desk).replace("&", "&&"), menu
                    )
                    action.setCheckable(True)
                    action.triggered.connect(lambda on, call=call, name=name: call(name, on))
                self._items[menu, name].setChecked(name in ticked)
                menu.addAction(self._items[menu, name])


def install(workspace: Workspace) -> None:
    _Menus(workspace)
