"""A field that edits one `Text`. The text is the truth, and Qt's document only shows it."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QMimeData, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPaintEvent,
    QSyntaxHighlighter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from workbench.book.text import MarkKind, Text
from workbench.ui.editor.lettering import (
    LINE_BREAK,
    NOTE_SIGN,
    direction,
    flow,
    line_step,
    one_paragraph,
    plain_offset,
    qt_length,
    style_of,
)
from workbench.ui.editor.marking import altered, covered, marked

PADDING = 5
FIXED_BASELINE = 0.8  # how far down a line of fixed height Qt stands the type
_SHOWN = (MarkKind.EMPHASIS, MarkKind.STRONG)
_LINE_ENDS = re.compile(r"[ \t]*[\n\r\t\v\f\u2028\u2029]\s*")

Wash = tuple[int, int, QColor]  # a colour behind some characters


def _has(style: QTextCharFormat, kind: MarkKind) -> bool:
    return style.fontItalic() if kind is MarkKind.EMPHASIS else style.fontWeight() >= QFont.Weight.Bold.value


class _Washer(QSyntaxHighlighter):
    washes: Sequence[Wash] = ()

    def highlightBlock(self, text: str) -> None:
        for start, end, colour in self.washes:
            style = QTextCharFormat()
            style.setBackground(colour)
            self.setFormat(qt_length(text[:start]), qt_length(text[start:end]), style)


class TextField(QTextEdit):
    edited = Signal()  # by the user

    def __init__(self, hint: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUndoRedoEnabled(False)
        self.setAcceptRichText(False)
        self.setAcceptDrops(False)  # a move is two edits in one, and marks between them would be lost
        self.viewport().setAutoFillBackground(False)
        self.document().setDocumentMargin(PADDING)
        self.text, self.hint = Text(), hint
        self._type: QFont | None = None
        self._showing = False
        self._washer = _Washer(self.document())
        self.textChanged.connect(self._read)

    def offset(self) -> int:
        """The cursor, in characters of the text."""
        return plain_offset(self.text.plain, self.textCursor().position())

    def selected_text(self) -> str:
        start, end = self._selected()
        return self.text.plain[start:end]

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._cursor(start, end))

    def show_text(self, text: Text) -> None:
        """With the cursor at its end."""
        self.text = text
        with self._unheard():
            cursor, block = QTextCursor(self.document()), QTextBlockFormat()
            block.setLineHeight(line_step(self.font()), QTextBlockFormat.LineHeightTypes.FixedHeight.value)
            cursor.beginEditBlock()
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.insertText(one_paragraph(text.plain), QTextCharFormat())
            cursor.setBlockFormat(block)
            cursor.setBlockCharFormat(QTextCharFormat())
            for mark in text.marks:
                if mark.kind in _SHOWN and mark.start < mark.end:
                    self._cursor(mark.start, mark.end).mergeCharFormat(style_of([mark.kind]))
            cursor.endEditBlock()
            self.select(len(text.plain), len(text.plain))
            self._turn()

    def fit(self, font: QFont, width: int) -> None:
        """Take a type and a measure, and the height that the text then needs."""
        if font != self._type:
            selected, self._type = self._selected(), font
            self.setFont(font)
            self.show_text(self.text)
            self.select(*selected)
        self.resize(width + 2 * PADDING, self.height())
        self.resize(self.width(), self.wanted_height())

    def wanted_height(self) -> int:
        return math.ceil(self.document().size().height())

    def toggle(self, kind: MarkKind) -> None:
        """Put emphasis on the selection or take it off; with no selection, on what is typed next."""
        start, end = self._selected()
        if start < end:
            self.show_text(marked(self.text, kind, start, end, not covered(self.text, kind, start, end)))
            self.select(start, end)
            self.edited.emit()
        else:
            style = self.currentCharFormat()
            self.setCurrentCharFormat(
                style_of(each for each in _SHOWN if _has(style, each) != (each is kind))
            )

    def wash(self, washes: Sequence[Wash]) -> None:
        if washes != self._washer.washes:
            self._washer.washes = washes
            with self._unheard():
                self._washer.rehighlight()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """As plain text on one line: line ends come from the page that it was copied from."""
        if pasted := _LINE_ENDS.sub(" ", source.text().strip("\r\n")):
            self.insertPlainText(pasted)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """It grows with its text, so it never scrolls."""
        self.verticalScrollBar().setValue(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            if not (self.text.plain or self.document().firstBlock().layout().preeditAreaText()):
                font = self.font()
                font.setItalic(True)
                painter.setFont(font)
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(QPointF(PADDING + 2, PADDING + FIXED_BASELINE * line_step(font)), self.hint)
            painter.setPen(self.palette().link().color())
            for mark in self.text.marks:
                if mark.kind is MarkKind.NOTE:
                    place = self.cursorRect(self._cursor(mark.start, mark.start))
                    painter.drawText(QPointF(place.x() - 2, place.center().y() + 2), NOTE_SIGN)

    @contextmanager
    def _unheard(self) -> Iterator[None]:
        was, self._showing = self._showing, True
        yield
        self._showing = was

    def _selected(self) -> tuple[int, int]:
        cursor, plain = self.textCursor(), self.text.plain
        return plain_offset(plain, cursor.selectionStart()), plain_offset(plain, cursor.selectionEnd())

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(qt_length(self.text.plain[:start]))
        cursor.setPosition(qt_length(self.text.plain[:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _turn(self) -> None:
        heading = direction(self.text.plain)
        if heading != self.document().defaultTextOption().textDirection():
            self.document().setDefaultTextOption(flow(heading))

    def _read(self) -> None:
        # The raw text keeps no-break spaces, and has nothing that an input method is still composing.
        old, new = one_paragraph(self.text.plain), one_paragraph(self.document().toRawText())
        if self._showing or old == new:
            return
        start, end, stop = altered(old, new, plain_offset(new, self.textCursor().position()))
        self.text = self.text.spliced(start, end, new[start:stop].replace(LINE_BREAK, "\n"))
        for span in self.document().firstBlock().textFormats():
            low, high = (plain_offset(new, at) for at in (span.start, span.start + span.length))
            for kind in _SHOWN:
                self.text = marked(self.text, kind, low, high, _has(span.format, kind))
        self._turn()
        self.edited.emit()
