"""The list of sentences that a search has found."""

from typing import Any
from unicodedata import bidirectional

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workbench.book.structure import Rendering
from workbench.jobs.desk.finding import Query
from workbench.ui.theme import book_font, ink

Index = QModelIndex | QPersistentModelIndex

_CONTEXT = 120  # characters on either side of a hit; more than a row can show


class Hits(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.segments: list[int] = []
        self._texts: Rendering = {}
        self._query = Query("")

    def show(self, query: Query, texts: Rendering, segments: list[int]) -> None:
        self.beginResetModel()
        self._query, self._texts, self.segments = query, texts, segments
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.segments)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return "".join(self.excerpt(index.row())) if role == Qt.ItemDataRole.AccessibleTextRole else None

    def excerpt(self, row: int) -> tuple[str, str, str]:
        """A sentence's first hit, between the words before and after it."""
        plain = self._texts[self.segments[row]].plain
        start, end = self._query.spans(plain)[0]
        plain = plain.replace("\n", " ")
        return plain[max(0, start - _CONTEXT) : start], plain[start:end], plain[end : end + _CONTEXT]


class _HitPainter(QStyledItemDelegate):
    """The hits stand in one column, as in a printed concordance."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, palette, row = index.model(), option.palette, option.rect
        assert isinstance(model, Hits)
        before, hit, after = model.excerpt(index.row())
        metrics, middle = QFontMetrics(option.font), Qt.AlignmentFlag.AlignVCenter
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(row, palette.alternateBase())
        painter.setFont(option.font)
        painter.setPen(palette.placeholderText().color())
        number = QRect(row.left(), row.top(), metrics.horizontalAdvance("000000"), row.height())
        painter.drawText(number, middle | Qt.AlignmentFlag.AlignRight, str(model.segments[index.row()]))
        start = row.left() + row.width() * 2 // 5
        left = QRect(number.right() + 12, row.top(), start - number.right() - 12, row.height())
        centre = QRect(start, row.top() + 1, metrics.horizontalAdvance(hit), row.height() - 2)
        right = QRect(centre.right() + 1, row.top(), row.right() - centre.right() - 8, row.height())
        if _reads_leftward(before + hit + after):
            before, after = after, before
        painter.fillRect(centre, ink("spot"))
        painter.setPen(palette.text().color())
        painter.drawText(centre, middle, hit)
        for box, words, side, cut in (
            (left, before, Qt.AlignmentFlag.AlignRight, Qt.TextElideMode.ElideLeft),
            (right, after, Qt.AlignmentFlag.AlignLeft, Qt.TextElideMode.ElideRight),
        ):
            shown = metrics.elidedText(words, cut, box.width())
            painter.drawText(box, middle | side | Qt.TextFlag.TextIncludeTrailingSpaces, shown)
        painter.restore()


def _reads_leftward(text: str) -> bool:
    strong = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return next(strong, "L") != "L"


class HitList(QTableView):
    """A table, because a list would measure each of many thousand rows."""

    def __init__(self) -> None:
        super().__init__()
        self.hits = Hits()
        self.hint = ""  # shown while there are no rows
        self.setModel(self.hits)
        self.setItemDelegate(_HitPainter(self))
        self.setAccessibleName("Sentences found")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.restyle()

    def restyle(self) -> None:
        self.setFont(book_font())
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.hits.segments:
            with QPainter(self.viewport()) as painter:
                painter.setFont(self.window().font())
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, self.hint)
