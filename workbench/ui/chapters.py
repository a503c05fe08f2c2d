"""The table of contents, with each chapter's progress and flags."""

from dataclasses import dataclass
from html import escape

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
)
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QKeyEvent, QPainter, QPalette, QPen
from PySide6.QtWidgets import QFrame, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from workbench.book.structure import DRAFT
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.survey import State, chapter_name
from workbench.ui.theme import book_font, ink
from workbench.ui.workspace import Workspace
from workbench.ui.writing.going import first_shown
from workbench.ui.writing.surveyor import Surveyor

_SIDE, _ABOVE, _METER, _FLAGS = 12, 6, 17, 42  # pixels
_LINES = 2

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True, slots=True)
class Headway:
    """Numbers of sentences."""

    size: int
    translated: int
    drafted: int
    confirmed: int
    flagged: int

    def __str__(self) -> str:
        done = f"{self.translated:,} translated, {self.drafted:,} drafted, {self.confirmed:,} confirmed"
        return f"Of {self.size:,} sentences: {done}, {self.flagged:,} flagged"


def _lines(title: str, metrics: QFontMetrics, width: int) -> list[str]:
    """A title broken between words, with its last line cut short if need be."""
    lines = [""]
    for word in title.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(lines) < _LINES and metrics.horizontalAdvance(longer) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines]


class _Entry(QStyledItemDelegate):
    def __init__(self, panel: "ChaptersPanel") -> None:
        super().__init__(panel)
        self._panel = panel

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, _ABOVE + len(self._title(index)) * self._panel.fontMetrics().height() + _METER)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, palette, height = QRectF(option.rect), option.palette, self._panel.fontMetrics().height()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(row, palette.base())
            bar = QRectF(row.left(), row.top(), 5 if self._panel.hasFocus() else 3, row.height())
            painter.fillRect(bar, palette.accent())
        painter.setFont(self._panel.font())
        painter.setPen(palette.text().color())
        inner = row.adjusted(_SIDE, _ABOVE, -_SIDE + 4, 0)
        for number, line in enumerate(self._title(index)):
            painter.drawText(inner.translated(0, number * height), line)
        if headway := self._panel.headway.get(index.row()):
            inner.setTop(row.bottom() - _METER)
            self._meter(painter, inner.adjusted(0, 0, 0, -3), headway, palette)
        painter.restore()

    def _title(self, index: Index) -> list[str]:
        return _lines(index.data(), self._panel.fontMetrics(), self._panel.viewport().width() - 2 * _SIDE + 4)

    def _meter(self, painter: QPainter, box: QRectF, headway: Headway, palette: QPalette) -> None:
        middle, machine = box.center().y(), ink("plain")
        machine.setAlpha(90)
        painter.setPen(Qt.PenStyle.NoPen)
        for count, colour in (
            (headway.size, palette.mid().color()),
            (headway.translated, machine),
            (headway.drafted, ink(DRAFT)),
            (headway.confirmed, ink("confirmed")),
        ):
            if count:
                painter.setBrush(colour)
                width = max(3, (box.width() - _FLAGS) * count / headway.size)
                painter.drawRoundedRect(QRectF(box.left(), middle - 1.5, width, 3), 1.5, 1.5)
        left = box.right() - _FLAGS + 9
        if headway.confirmed == headway.size:
            painter.setPen(QPen(ink("confirmed"), 1.6))
            painter.drawPolyline([QPointF(left + x, middle + y) for x, y in ((0, 0), (3, 3), (9, -4))])
        elif headway.flagged:
            painter.setPen(palette.brightText().color())
            painter.setBrush(palette.brightText())
            painter.drawPolygon(
                [QPointF(left + x, middle + y) for x, y in ((0, 4), (0, -4), (5, -2), (0, 0))]
            )
            small = QFont(self._panel.window().font())
            small.setFamilies(small.families())  # or the painter keeps the book's face
            small.setPointSizeF(small.pointSizeF() * 0.85)
            painter.setFont(small)
            painter.setPen(palette.placeholderText().color())
            count_box = QRectF(left + 9, box.top(), _FLAGS, box.height())
            painter.drawText(count_box, Qt.AlignmentFlag.AlignVCenter, str(headway.flagged))


class ChaptersPanel(QListWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._sitting = workspace, workspace.sitting
        self._surveyor = Surveyor.of(self._sitting)
        self._rows: dict[int, int] = {}  # by chapter id
        self.headway: dict[int, Headway] = {}  # by row
        self.setAccessibleName("Chapters")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setWordWrap(True)  # so that rows are measured again when the width changes
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.setItemDelegate(_Entry(self))
        self._restyle()
        self._list()
        self.currentRowChanged.connect(self._open)
        self.itemClicked.connect(lambda: workspace.setFocus())
        self._surveyor.surveyed.connect(self._measure)
        self._sitting.moved.connect(self._follow)
        self._sitting.changed.connect(self._changed)
        self._sitting.restyled.connect(self._restyle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._workspace.setFocus()
        else:
            super().keyPressEvent(event)

    def _restyle(self) -> None:
        font = book_font()
        font.setPointSizeF(font.pointSizeF() * 0.87)
        self.setFont(font)

    def _changed(self, touched: Touched) -> None:
        if touched.structure:
            self._list()

    def _list(self) -> None:
        chapters = self._sitting.desk.book.chapters
        self._rows = {chapter.id: row for row, chapter in enumerate(chapters)}
        names = [chapter_name(chapter) for chapter in chapters]
        if names != [self.item(row).text() for row in range(self.count())]:
            with QSignalBlocker(self):
                self.headway.clear()
                self.clear()
                self.addItems(names)
        self._follow()

    def _measure(self, chapters: set[int]) -> None:
        if not (survey := self._surveyor.survey):
            return
        for chapter in chapters & self._rows.keys():
            size, row = survey.sizes[chapter], self._rows[chapter]
            states = (State.TRANSLATED, State.DRAFTED, State.UNREVIEWED, State.FLAGGED)
            translated, drafted, unreviewed, flagged = (survey.counts[state][chapter] for state in states)
            self.headway[row] = Headway(size, translated, drafted, size - unreviewed, flagged)
        self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            if item := self.itemAt(event.pos()):
                tip = f"<p>{escape(item.text())}</p><p>{self.headway.get(self.row(item), '')}</p>"
                QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().viewportEvent(event)

    def _here(self) -> int:
        return self._rows[self._sitting.desk.places[self._sitting.current].chapter.id]

    def _open(self, row: int) -> None:
        if row not in (-1, self._here()):
            chapter = self._sitting.desk.book.chapters[row]
            self._sitting.go_to(first_shown(self._sitting, chapter) or next(chapter.segments()).id)

    def _follow(self) -> None:
        self.setCurrentRow(self._here())


def install(workspace: Workspace) -> None:
    panel = ChaptersPanel(workspace)
    workspace.left.addWidget(panel)

    def choose() -> None:
        workspace.panels["Chapters"].show()
        panel.setFocus()

    workspace.commands.add("place", "C&hoose a chapter", choose)
