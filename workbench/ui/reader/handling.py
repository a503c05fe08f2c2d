"""What the mouse and the keys do in the columns."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QHelpEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QScrollBar, QToolTip

from workbench.book.difference import word_at
from workbench.book.structure import DRAFT
from workbench.ui.editor.draft import DraftEditor
from workbench.ui.reader.painting import sign_places
from workbench.ui.reader.scroller import Scroller
from workbench.ui.reader.typeset import Cell
from workbench.ui.sitting import Sitting, Spot

Key, Modifier, Type = Qt.Key, Qt.KeyboardModifier, QEvent.Type

_SLIP = 5  # pixels that a hand moves while it clicks
_STEPS: dict[int, int] = {Key.Key_Down: 1, Key.Key_Tab: 1, Key.Key_Up: -1, Key.Key_Backtab: -1}
_SIDES: dict[int, int] = {Key.Key_Right: 1, Key.Key_Left: -1}
_PAGES: dict[int, QScrollBar.SliderAction] = {
    Key.Key_PageDown: QScrollBar.SliderAction.SliderPageStepAdd,
    Key.Key_PageUp: QScrollBar.SliderAction.SliderPageStepSub,
}


class Handling(QObject):
    draft_wanted = Signal()

    def __init__(self, scroller: Scroller, editor: DraftEditor, sitting: Sitting) -> None:
        super().__init__(scroller)
        self._scroller, self._editor, self._sitting = scroller, editor, sitting
        self.clicked_at: Spot | None = None
        self._pressed: Spot | None = None
        self._resting: QPointF | None = None  # where the button went down, until a drag has begun
        scroller.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        scroller.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        scroller.installEventFilter(self)
        scroller.viewport().installEventFilter(self)
        editor.passed_on.connect(self._key)
        editor.clicked.connect(self._editor_clicked)
        sitting.moved.connect(self._moved)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind == Type.KeyPress:
            return self.type_in(event) or self._key(event)
        if isinstance(event, QInputMethodEvent) and (event.preeditString() or event.commitString()):
            self.draft_wanted.emit()
            return QApplication.sendEvent(self._editor, event)
        if isinstance(event, QContextMenuEvent):
            self._offer_menu(event)
            return True
        if isinstance(watched, Scroller):
            return False
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton:
            if kind == Type.MouseMove:
                self._drag(event.position())
            else:
                self._press(event.position(), bool(event.modifiers() & Modifier.ShiftModifier), kind)
            return True
        if isinstance(event, QHelpEvent) and kind == Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.sign_at(QPointF(event.pos())))
            return True
        return False

    def step_column(self, direction: int) -> None:
        columns, sitting = self._scroller.galley.columns, self._sitting
        index = columns.index(sitting.column) + direction
        if 0 <= index < len(columns):
            sitting.go_to(sitting.current, columns[index])

    def copy(self) -> None:
        """The selected words, or else the selected sentences of the active column."""
        sitting, passages, spot = self._sitting, self._scroller.galley.passages, self.clicked_at
        if spot and spot.start < spot.end:
            copied = passages.text(spot.segment, spot.rendering).plain[spot.start : spot.end]
        else:
            pieces: list[str] = []
            for holder in dict.fromkeys(passages.linked(s, sitting.column)[0] for s in sitting.selection()):
                place, text = sitting.desk.places[holder], passages.text(holder, sitting.column)
                ends = place.segment is place.paragraph.segments[-1]
                pieces += text.plain, "\n\n" if ends else place.segment.gap_after(text)
            copied = "".join(pieces).strip()
        if copied:
            QGuiApplication.clipboard().setText(copied)

    def sign_at(self, point: QPointF) -> str:
        _, cell, inside = self._cell_at(point)
        near = (sign for sign, place in sign_places(cell) if place.adjusted(-4, -4, 4, 4).contains(inside))
        return ", ".join(dict.fromkeys(near)).capitalize()

    def type_in(self, event: QKeyEvent) -> bool:
        """Take a key to the draft, if it is one that writes."""
        chorded = event.modifiers() & (
            Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier
        )
        alt_gr = chorded == Modifier.ControlModifier | Modifier.AltModifier
        letter = event.text() and event.text().isprintable() and (alt_gr or not chorded)
        if not (letter or event.matches(QKeySequence.StandardKey.Paste)):
            return False
        self.draft_wanted.emit()
        self._editor.keyPressEvent(event)
        return True

    def _key(self, event: QKeyEvent) -> bool:
        key, sitting = event.key(), self._sitting
        shifted = bool(event.modifiers() & Modifier.ShiftModifier)
        if key in _STEPS:
            tabbed = key in (Key.Key_Tab, Key.Key_Backtab)
            sitting.step(-1 if tabbed and shifted else _STEPS[key], extend=shifted and not tabbed)
        elif key in _SIDES:
            self.step_column(_SIDES[key])
        elif key in _PAGES:
            self._scroller.verticalScrollBar().triggerAction(_PAGES[key])
        elif key in (Key.Key_Home, Key.Key_End):
            shown = [s for s in sitting.desk.order if sitting.only is None or s in sitting.only]
            if shown:
                sitting.go_to(shown[0 if key == Key.Key_Home else -1], extend=shifted)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.draft_wanted.emit()
        elif key == Key.Key_Escape:
            self.clicked_at = None
            sitting.go_to(sitting.current)
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            return False
        return True

    def _cell_at(self, point: QPointF) -> tuple[str, Cell, QPointF]:
        galley, rows = self._scroller.galley, list(self._scroller.in_sight())
        row, top = next(
            (each for each in reversed(rows) if each[1] - galley.inset(each[0]) <= point.y()), rows[0]
        )
        column = galley.column_at(point.x())
        return galley.columns[column], galley.cells(row)[column], point - QPointF(galley.left(column), top)

    def _spot_at(self, point: QPointF) -> Spot:
        rendering, cell, inside = self._cell_at(point)
        segment, offset = cell.hit(inside)
        if rendering == DRAFT and cell.run_of[segment].passage.remark:
            # Among sentences that are not yet written, the one meant is the one whose source is beside it.
            _, first, inside = self._cell_at(
                QPointF(self._scroller.galley.left(0) + cell.width / 2, point.y())
            )
            beside = first.hit(inside)[0]
            segment = beside if cell.run_of[beside] is cell.run_of[segment] else segment
        return Spot(rendering, segment, offset, offset)

    def _press(self, point: QPointF, extend: bool, kind: QEvent.Type) -> None:
        # The first click of two may have scrolled the page.
        spot = self._pressed if kind == Type.MouseButtonDblClick and self._pressed else self._spot_at(point)
        if spot.segment not in self._sitting.desk.places:
            return
        self._pressed, self._resting = spot, point
        if kind == Type.MouseButtonDblClick:
            text = self._scroller.galley.passages.text(spot.segment, spot.rendering).plain
            spot, self._pressed = Spot(spot.rendering, spot.segment, *word_at(text, spot.start)), None
        self.clicked_at = None if spot.rendering == DRAFT else spot
        self._sitting.go_to(spot.segment, spot.rendering, extend=extend)
        self._scroller.setFocus()
        if spot.rendering == DRAFT:
            self._editor.select(spot.start, spot.end)

    def _drag(self, point: QPointF) -> None:
        if self._resting is not None and (point - self._resting).manhattanLength() < _SLIP:
            return
        start, spot, self._resting = self._pressed, self._spot_at(point), None
        if not start or spot.rendering != start.rendering or spot.rendering == DRAFT:
            return
        within = spot.segment == start.segment
        self.clicked_at = (
            Spot(spot.rendering, spot.segment, *sorted((start.start, spot.start))) if within else None
        )
        if spot.segment != self._sitting.current:
            self._sitting.go_to(spot.segment, extend=True)
        self._scroller.viewport().update()

    def _offer_menu(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self._scroller)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Copy", self.copy)
        menu.popup(event.globalPos())

    def _editor_clicked(self) -> None:
        if self._sitting.column != DRAFT or len(self._sitting.selection()) > 1:
            self._sitting.go_to(self._sitting.current, DRAFT)

    def _moved(self, segment: int) -> None:
        if self.clicked_at and (self.clicked_at.segment, self.clicked_at.rendering) != (
            segment,
            self._sitting.column,
        ):
            self.clicked_at = None
