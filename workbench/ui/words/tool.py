"""What the Matches and Glossary tools have alike."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from workbench.ui.workspace import Workspace


class Tool(QWidget):
    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self._workspace, self._sitting = workspace, workspace.sitting
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._workspace.setFocus()
        else:
            super().keyPressEvent(event)

    def _picked(self) -> tuple[str, str]:
        """The rendering and the words that are selected in the current sentence, outside the editor."""
        spot = self._workspace.reader.clicked_at
        if spot is None or spot.segment != self._sitting.current:
            return "", ""
        text = self._sitting.desk.renderings.get(spot.rendering, {}).get(spot.segment)
        return spot.rendering, text.plain[spot.start : spot.end].strip() if text else ""


def button(text: str, call: Callable[[], Any]) -> QPushButton:
    made = QPushButton(text)
    made.setAccessibleName(text.rstrip("…"))
    made.clicked.connect(lambda: call())
    return made
