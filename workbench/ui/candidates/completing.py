"""Ways to finish the draft's sentence, offered at the cursor."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout

from workbench.book.text import join
from workbench.engines.search import Beginning
from workbench.jobs.desk.edits import SetDraft
from workbench.jobs.desk.journal import Change
from workbench.jobs.desk.live import Found
from workbench.jobs.desk.picking import COMPLETED, completed
from workbench.ui.candidates.asking import Asker
from workbench.ui.candidates.listing import CandidateList
from workbench.ui.candidates.rows import Row
from workbench.ui.labels import plain_label
from workbench.ui.workspace import Workspace

Key = Qt.Key

_FINISHING = "Finishing the sentence…"
_ACCEPTING = (Key.Key_Tab, Key.Key_Return, Key.Key_Enter)
_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1}
_WIDTH, _HEIGHT, _MARGIN = 560, 260, 6


class Completer(QFrame):
    """It never takes the keyboard, so whoever types on loses no key, and the offer goes."""

    def __init__(self, workspace: Workspace, asker: Asker) -> None:
        super().__init__(workspace)
        self._workspace, self._sitting, self._asker = workspace, workspace.sitting, asker
        self._editor = workspace.reader.editor
        self._found: Found = ()
        self.listing = CandidateList(self, brief=True)
        self.listing.setAccessibleName("Ways to finish the sentence")
        self.listing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.listing.picked.connect(self._accept)
        self._keys = plain_label(
            "Tab or Enter accepts  ·  ↑ ↓ chooses  ·  Esc dismisses", quiet=True, wrap=False
        )
        self._keys.setFont(self.listing.small_font())
        self._keys.setContentsMargins(10, 3, 10, 3)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        # A click on the list must not look for a parent that takes the focus.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self._editor)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.listing)
        layout.addWidget(self._keys)
        self.hide()
        for signal in (self._editor.textChanged, self._editor.cursorPositionChanged, self._sitting.moved):
            signal.connect(self._dismiss)

    def ask(self) -> None:
        self._dismiss()
        self._workspace.reader.write()
        if not self._editor.isVisible():
            self._sitting.said.emit("Show the draft column to have the model finish a sentence in it.")
            return
        beginning = Beginning(self._editor.text.plain[: self._editor.offset()])
        self._editor.installEventFilter(self)
        self._asker.ask(_FINISHING, lambda model, sentence: model.carry_on(sentence, beginning), self._offer)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide) or (
            event.type() == QEvent.Type.Move and self._found
        ):
            self._dismiss()
        if not isinstance(event, QKeyEvent) or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        key = event.key()
        if not (key == Key.Key_Escape or (self._found and (key in _ACCEPTING or key in _STEPS))):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            if key in _STEPS:
                self.listing.setCurrentRow((self.listing.currentRow() + _STEPS[key]) % len(self._found))
            elif key in _ACCEPTING:
                self._accept(self.listing.currentRow())
            else:
                self._dismiss()
        return True

    def _offer(self, found: Found) -> None:
        if not found:
            self._dismiss()
            self._sitting.said.emit("The model would add nothing here.")
            return
        self._found, offset = found, self._editor.offset()
        typed = self._editor.text.plain[:offset]
        # The word that is being typed is shown whole.
        start = max(typed.rfind(" ") + 1, offset - 24)
        texts = (join(["… " if start else "", each.text.cut([start])[1]]) for each in found)
        self.resize(min(_WIDTH, self._workspace.width() - 2 * _MARGIN), _HEIGHT)
        self.show()
        self.listing.show_rows(
            [Row(replace(each, text=text)) for each, text in zip(found, texts, strict=True)]
        )
        self.listing.setCurrentRow(0)
        self._place()
        self.raise_()

    def _place(self) -> None:
        """Under the cursor's line, or over it where there is more room."""
        cursor, room = self._editor.cursorRect(), self._workspace.size()
        corner = self._editor.viewport().mapTo(self._workspace, cursor.topLeft())
        rows = sum(map(self.listing.row_height, range(len(self._found))))
        height = min(_HEIGHT, rows + self._keys.sizeHint().height() + 2 * self.frameWidth())
        below = corner.y() + cursor.height() + _MARGIN
        y = below if below + height <= room.height() else max(0, corner.y() - height - _MARGIN)
        self.resize(self.width(), height)
        reader = self._workspace.reader
        right = reader.mapTo(self._workspace, QPoint(reader.viewport().width(), 0)).x()
        self.move(max(_MARGIN, min(corner.x() - 3 * _MARGIN, right - self.width() - _MARGIN)), y)

    def _accept(self, index: int) -> None:
        text, end = completed(self._editor.text, self._editor.offset(), self._found[index].text)
        self._dismiss()
        self._sitting.do(Change("completion", [SetDraft({self._sitting.current: text}, COMPLETED)]))
        self._editor.select(end, end)

    def _dismiss(self) -> None:
        self._found = ()
        self._asker.withdraw(_FINISHING)
        self._editor.removeEventFilter(self)
        self.hide()
