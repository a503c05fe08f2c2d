"""Showing and hiding panels, and finding the window and the book as they were left."""

from typing import Any

from PySide6.QtCore import QByteArray, QObject, QTimer
from PySide6.QtGui import QAction

from workbench.ui.preferences import recall, remember
from workbench.ui.sitting import Sitting
from workbench.ui.workspace import Workspace

_KEYS = {"Chapters": "F10", "Tools": "F11", "Gauges": "F12", "Diversity curve": "Shift+F12"}
_EVERY = 1000  # milliseconds; a crash gives no chance to write at the end


def _encoded(state: QByteArray) -> str:
    return bytes(state.data()).hex()


def recalled_state(key: str) -> bytes:
    return bytes(QByteArray.fromHex(recall(key, "").encode()).data())


def _place_key(sitting: Sitting) -> str:
    return f"place/{sitting.desk.identity}"


def return_to_place(sitting: Sitting) -> None:
    if (segment := recall(_place_key(sitting), 0)) in sitting.desk.places:
        sitting.go_to(segment)


class Arrangement(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, sitting = workspace, workspace.sitting
        self._toggles = {title: self._toggle(title) for title in workspace.panels}
        for name, splitter in workspace.splitters.items():
            splitter.restoreState(recalled_state(f"splitter/{name}"))
        self._written: dict[str, Any] = {}
        self._lane, self._timer = sitting.lane(), QTimer(self, interval=_EVERY)
        self._timer.timeout.connect(self._note)
        self._timer.start()
        sitting.closing.connect(self._close)

    def _toggle(self, title: str) -> QAction:
        panel = self._workspace.panels[title]

        def flip() -> None:
            panel.setVisible(panel.isHidden())
            self._workspace.setFocus()

        if not recall(f"panel/{title}", True):
            panel.hide()
        action = self._workspace.commands.add("panels", title, flip, _KEYS.get(title))
        action.setCheckable(True)
        action.setChecked(not panel.isHidden())
        return action

    def _state(self) -> dict[str, Any]:
        workspace = self._workspace
        return {
            _place_key(workspace.sitting): workspace.sitting.current,
            "geometry": _encoded(workspace.window().saveGeometry()),
            **{f"splitter/{name}": _encoded(each.saveState()) for name, each in workspace.splitters.items()},
            **{f"panel/{title}": not panel.isHidden() for title, panel in workspace.panels.items()},
        }

    def _note(self) -> None:
        state = self._state()
        for title, action in self._toggles.items():  # a tool's own shortcut shows the tools too
            action.setChecked(state[f"panel/{title}"])
        if changed := {key: value for key, value in state.items() if self._written.get(key) != value}:
            self._written = state
            self._lane.submit(lambda: _write(changed))

    def _close(self) -> None:
        self._timer.stop()
        self._lane.close()
        _write(self._state())


def _write(state: dict[str, Any]) -> None:
    for key, value in state.items():
        remember(key, value)
