"""Which keys a workspace's text fields leave to the menus."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

Standard = QKeySequence.StandardKey

_CHORDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_UNDOING = (Standard.Undo, Standard.Redo)
# These reach a field when their menu items are disabled. On Linux the last two are Ctrl+K and Ctrl+U.
_UNWANTED = (*_UNDOING, Standard.DeleteEndOfLine, Standard.DeleteCompleteLine)


class MenusFirst(QObject):
    """Each field is taken on as it gains the focus, so no panel has to ask. Dialogs keep their own keys."""

    def __init__(self, workspace: QWidget) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._focused)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or (_in_cell(watched) and any(map(event.matches, _UNDOING))):
            return False
        if event.type() == QEvent.Type.ShortcutOverride and event.modifiers() & _CHORDS:
            event.ignore()
            return True
        return event.type() == QEvent.Type.KeyPress and any(map(event.matches, _UNWANTED))

    def _focused(self, _old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QPlainTextEdit | QTextEdit) and self._workspace.isAncestorOf(new):
            new.installEventFilter(self)


def _in_cell(field: QObject) -> bool:
    """What is typed in a table's open cell is not yet a change, so only the cell can undo it."""
    viewport = field.parent()
    return viewport is not None and isinstance(viewport.parent(), QAbstractItemView)
