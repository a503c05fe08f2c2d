"""The ground that the writing panels are built on."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from workbench.ui.workspace import Workspace


class Panel(QWidget):
    """Escape leads from anywhere in it back to the book."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._sitting = workspace, workspace.sitting

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._workspace.setFocus()
        else:
            super().keyPressEvent(event)


def pause(owner: QObject, milliseconds: int, then: Callable[[], None]) -> QTimer:
    """A timer that calls once, when it has not been started again for a while."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(then)
    return timer


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
