"""The field in which the current sentence of the draft is written."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from workbench.book.structure import DRAFT
from workbench.book.text import Text
from workbench.jobs.desk.edits import SetDraft, Touched
from workbench.jobs.desk.journal import Change
from workbench.metrics.precedence import precedence
from workbench.project.drafts import TYPED
from workbench.ui.editor.field import TextField
from workbench.ui.editor.marking import altered
from workbench.ui.sitting import Sitting

Key, Modifier, Move = Qt.Key, Qt.KeyboardModifier, QTextCursor.MoveOperation

_ARROWS: dict[int, QTextCursor.MoveOperation] = {
    Key.Key_Up: Move.Up,
    Key.Key_Down: Move.Down,
    Key.Key_Left: Move.Left,
    Key.Key_Right: Move.Right,
}
_READERS_KEYS = (Key.Key_Tab, Key.Key_Backtab, Key.Key_PageUp, Key.Key_PageDown, Key.Key_Escape)


class DraftEditor(TextField):
    """Shortcuts go to the menus, and undo is the sitting's."""

    menu_opening = Signal(QMenu, QTextCursor)
    passed_on = Signal(object)  # a key that is for the book round it
    clicked = Signal()

    def __init__(self, sitting: Sitting, parent: QWidget) -> None:
        super().__init__("Write this sentence…", parent)
        self.setAccessibleName("My draft of the current sentence")
        self._sitting, self.segment = sitting, sitting.current
        self.typing = False
        self.set_aside = ""  # the words that were selected when it was left for another column
        self.show_text(self._stored())
        self.edited.connect(self._send)
        sitting.moved.connect(self._open)
        sitting.moved.connect(self._drop_selection)
        sitting.changed.connect(self._follow)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            self.keyPressEvent(event)  # before Qt takes Tab for a change of focus
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        precedence.claim()
        key, modifiers = event.key(), event.modifiers() & ~Modifier.KeypadModifier
        selecting = self.textCursor().hasSelection()
        if key in _READERS_KEYS or (event.matches(QKeySequence.StandardKey.Copy) and not selecting):
            self.passed_on.emit(event)
        elif key in (Key.Key_Return, Key.Key_Enter) and modifiers != Modifier.ShiftModifier:
            if not modifiers:
                self._sitting.step(1)
        elif key in _ARROWS and not self.textCursor().movePosition(_ARROWS[key]):
            if modifiers == Modifier.ShiftModifier and key in (Key.Key_Up, Key.Key_Down):
                self._extend(event)
            elif modifiers or (selecting and key in (Key.Key_Left, Key.Key_Right)):
                super().keyPressEvent(event)
            else:
                self._cross(key)
        else:
            super().keyPressEvent(event)
        event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()
        super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action in menu.actions():
            if action.objectName() in ("edit-undo", "edit-redo"):
                menu.removeAction(action)
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        self.menu_opening.emit(menu, self.cursorForPosition(event.pos()) if by_mouse else self.textCursor())
        menu.popup(event.globalPos())

    def _extend(self, event: QKeyEvent) -> None:
        """Select to the sentence's edge, and from there whole sentences."""
        cursor, down = self.textCursor(), event.key() == Key.Key_Down
        if len(self._sitting.selection()) > 1 or (cursor.atEnd() if down else cursor.atStart()):
            self._sitting.step(1 if down else -1, extend=True)
        else:
            self.moveCursor(Move.End if down else Move.Start, QTextCursor.MoveMode.KeepAnchor)

    def _cross(self, key: int) -> None:
        backwards = self.textCursor().block().textDirection() == Qt.LayoutDirection.RightToLeft
        onwards = key in (Key.Key_Down, Key.Key_Left if backwards else Key.Key_Right)
        left = self.segment
        self._sitting.step(1 if onwards else -1)
        if onwards and self.segment != left:
            self.select(0, 0)

    def _stored(self) -> Text:
        return self._sitting.desk.renderings[DRAFT].get(self.segment, Text())

    def _send(self) -> None:
        # The book supplies the space between sentences, so one typed out of habit is not kept.
        plain = self.text.plain
        text = self.text.spliced(len(plain.rstrip()), len(plain), "") if plain.strip() else None
        if (text or Text()) != self._stored():
            self.typing = True
            try:
                self._sitting.do(Change("typing", [SetDraft({self.segment: text}, TYPED)], flowing=True))
            finally:
                self.typing = False

    def _open(self, segment: int) -> None:
        if segment != self.segment:
            if self.hasFocus() and self.segment in self._sitting.desk.places:
                QGuiApplication.inputMethod().commit()  # what is being composed belongs to the old sentence
            self.segment, self.set_aside = segment, ""
            self.show_text(self._stored())

    def _drop_selection(self) -> None:
        """Typing in another column comes here, and must not replace words that the eye has left."""
        if self._sitting.column == DRAFT:
            self.set_aside = ""
        elif words := self.selected_text():
            self.set_aside = words
            self.select(self.offset(), self.offset())

    def _follow(self, touched: Touched) -> None:
        if self.segment != self._sitting.current:
            self._open(self._sitting.current)
        elif not self.typing and (touched.structure or self.segment in touched.texts.get(DRAFT, ())):
            old, new, offset = self.text, self._stored(), self.offset()
            if new != old:
                self.show_text(new)
                if new.plain != old.plain:
                    cursor = max(0, offset + len(new.plain) - len(old.plain))
                    offset = altered(old.plain, new.plain, cursor)[2] if old.plain else len(new.plain)
                self.select(offset, offset)
