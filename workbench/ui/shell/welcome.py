"""What the window shows while no project is open."""

import os
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFont, QPainter, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from workbench.ui.labels import plain_label
from workbench.ui.preferences import recall, remember
from workbench.ui.shell.forms import heading
from workbench.ui.theme import BOOK_FACE

_MOST_RECENT = 12
_PATH, _DETAIL = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.AccessibleDescriptionRole
_STATE = QStyle.StateFlag


def recent_projects() -> list[Path]:
    return [Path(str(name)) for name in recall("recent", [])]


def note_recent(project: Path) -> None:
    _keep_recent([project.resolve(), *recent_projects()])


def _keep_recent(projects: list[Path]) -> None:
    remember("recent", list(dict.fromkeys(map(str, projects)))[:_MOST_RECENT])


class _RecentRow(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 26)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        palette, align = option.palette, Qt.AlignmentFlag
        painter.save()
        if option.state & _STATE.State_MouseOver or option.state & _STATE.State_HasFocus:
            painter.fillRect(option.rect, palette.alternateBase())
        for text, font, ink, edge in (
            (index.data(), QFont(BOOK_FACE, 13), palette.text(), align.AlignTop),
            (index.data(_DETAIL), option.font, palette.placeholderText(), align.AlignBottom),
        ):
            room = option.rect.adjusted(10, 5, -10, -8)
            painter.setFont(font)
            painter.setPen(ink.color())
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room.width())
            painter.drawText(room, edge | Qt.TextFlag.TextSingleLine, shown)
        painter.restore()


class Welcome(QWidget):
    chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.book, self.project = QPushButton("Begin a &book…"), QPushButton("&Open a project…")
        self.sample, self.bench = QPushButton("Try the &sample"), QPushButton("&Compare translations")
        self.recent = QListWidget()
        self.recent.setMouseTracking(True)
        self.recent.setFrameShape(QFrame.Shape.NoFrame)
        self.recent.setAccessibleName("Recent projects")
        self.recent.setItemDelegate(_RecentRow(self))
        self.recent.itemClicked.connect(self._choose)
        self.recent.itemActivated.connect(self._choose)
        forget = QAction("Remove from this list", self.recent)
        forget.setShortcut("Del")
        forget.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        forget.triggered.connect(self._forget)
        self.recent.addAction(forget)
        self.recent.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._none = plain_label("The projects that you open will be listed here.", quiet=True)
        self._none.setAlignment(Qt.AlignmentFlag.AlignTop)
        rule = QWidget(autoFillBackground=True)
        rule.setBackgroundRole(QPalette.ColorRole.Mid)
        rule.setFixedWidth(1)
        spread = QWidget(maximumWidth=900)
        pages = QHBoxLayout(spread)
        pages.setSpacing(44)
        pages.addLayout(self._title_page(), 1)
        pages.addWidget(rule)
        pages.addLayout(self._recent_page(), 1)
        across, down = QHBoxLayout(), QVBoxLayout(self)
        across.addStretch(1)
        across.addWidget(spread, 100)
        across.addStretch(1)
        down.addStretch(2)
        down.addLayout(across)
        down.addStretch(3)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _title_page(self) -> QVBoxLayout:
        icon = QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(QSize(72, 72), self.devicePixelRatio()))
        motto = heading("A translation as rich in words as its book.", 14)
        font = motto.font()
        font.setItalic(True)
        motto.setFont(font)
        title, page = QHBoxLayout(), QVBoxLayout()
        title.setSpacing(16)
        title.addWidget(icon)
        title.addWidget(heading("Copia", 44), 1)
        page.setSpacing(6)
        page.addLayout(title)
        page.addWidget(motto)
        for button, note in (
            (
                self.book,
                "Or drop one on this window: EPUB, Word, OpenDocument, HTML, Markdown, text or XLIFF.",
            ),
            (self.project, "Your text stays on this computer."),
            (self.sample, "A model-written story and its German. Translating it downloads a model, once."),
            (self.bench, "The researcher's bench: measures, tables and figures for any books and systems."),
        ):
            button.setAutoDefault(True)
            button.setMinimumSize(190, 34)
            page.addSpacing(16)
            page.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)
            page.addWidget(plain_label(note, quiet=True))
        self.book.setDefault(True)
        return page

    def _recent_page(self) -> QVBoxLayout:
        title, page = heading("Recent projects"), QVBoxLayout()
        for label in (title, self._none):
            label.setContentsMargins(10, 0, 0, 0)
        page.setSpacing(8)
        page.addSpacing(24)
        page.addWidget(title)
        page.addWidget(self._none, 1)
        page.addWidget(self.recent, 1)
        return page

    def _list(self) -> None:
        self.recent.clear()
        for path in recent_projects():
            item = QListWidgetItem(path.stem, self.recent)
            item.setData(_PATH, str(path))
            there = os.path.isfile(path)  # noqa: PTH113 (Path's own raises for a closed folder)
            item.setData(_DETAIL, str(path.parent) if there else f"No longer in {path.parent}")
        some = self.recent.count() > 0
        self.recent.setCurrentRow(0)
        self.recent.setVisible(some)
        self._none.setVisible(not some)
        (self.recent if some else self.book).setFocus()

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(Path(item.data(_PATH)))

    def _forget(self) -> None:
        gone = Path(self.recent.currentItem().data(_PATH))
        _keep_recent([path for path in recent_projects() if path != gone])
        self._list()
