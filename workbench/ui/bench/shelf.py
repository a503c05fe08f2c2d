"""The books to compare: the open project, other projects, and loose files."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.jobs.bench.pages import OpenBook
from workbench.jobs.comparing import Inputs
from workbench.jobs.comparing.projects import systems_on
from workbench.jobs.desk.desk import Desk
from workbench.ui.bench.loose import FilesDialog, browse_many
from workbench.ui.labels import rendering_title
from workbench.ui.shell.forms import file_filter
from workbench.ui.shell.welcome import recent_projects
from workbench.ui.sitting import Sitting

_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_HELD = Qt.ItemDataRole.UserRole


def checklist(name: str) -> QTreeWidget:
    tree = QTreeWidget()
    tree.setHeaderHidden(True)
    tree.setIndentation(14)
    tree.setAccessibleName(name)
    tree.setFrameShape(QFrame.Shape.NoFrame)
    tree.setStyleSheet(
        "QTreeView::item { padding: 2px 0; }"
        "QTreeView::indicator:unchecked { border: 1px solid palette(placeholder-text); }"
    )
    return tree


class Shelf(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.books = checklist("Books to compare")
        self._sitting: Sitting | None = None
        self._open = QTreeWidgetItem(self.books)
        self._open.setHidden(True)
        self._added: list[Inputs] = []  # one for each row after the open project's
        self._renderings: dict[str, QTreeWidgetItem] = {}  # the open project's
        self._chosen: dict[str, bool] = {}  # the renderings that the user has ticked or unticked
        self.add_projects, self.add_files = QPushButton("&Projects…"), QPushButton("Fi&les…")
        self.remove = QPushButton("Remove")
        self.remove.setEnabled(False)
        self.add_projects.setAccessibleName("Add projects")
        self.add_files.setAccessibleName("Add loose files")
        buttons, layout = QHBoxLayout(), QVBoxLayout(self)
        for button in (self.add_projects, self.add_files, self.remove):
            buttons.addWidget(button)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.books, 1)
        layout.addLayout(buttons)
        self.setFocusProxy(self.books)
        self.add_projects.clicked.connect(self._browse)
        self.add_files.clicked.connect(lambda: FilesDialog(self, usual_folder(), self.add).open())
        self.remove.clicked.connect(self._remove)
        delete = QShortcut(QKeySequence("Del"), self.books, self._remove)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.books.currentItemChanged.connect(lambda: self.remove.setEnabled(self._row() >= 0))
        self.books.itemChanged.connect(self._ticked)

    def follow(self, sitting: Sitting | None) -> None:
        self._sitting, self._chosen = sitting, {}
        self._open.setHidden(sitting is None)
        self._open.setCheckState(0, _ON)
        self.list_renderings()

    def list_renderings(self) -> None:
        """One with only part of the book would shrink all the others to that part, so it begins unticked."""
        if not self._sitting:
            return
        desk = self._sitting.desk
        systems = systems_on(desk)
        self.books.blockSignals(True)
        self._open.setText(0, f"{desk.book.title} (open)")
        if list(systems) != list(self._renderings):
            self._open.takeChildren()
            self._renderings = {name: QTreeWidgetItem(self._open) for name in systems}
        for name, item in self._renderings.items():
            whole, count = systems[name], len(desk.renderings[name])
            title = rendering_title(name, desk)
            title += "" if name in title.lower() or name == title else f" ({name})"
            item.setText(0, title if whole else f"{title}, {count:,} of {len(desk.order):,}")
            item.setData(0, _HELD, name)
            item.setCheckState(0, _ON if self._chosen.get(name, whole) else _OFF)
        self._open.setExpanded(True)
        self.books.blockSignals(False)

    def add(self, inputs: Inputs) -> None:
        if inputs not in self._added:
            self._added.append(inputs)
            named = (inputs.source, *inputs.references, *inputs.paths)
            item = QTreeWidgetItem([", ".join(path.name for path in named if path)])
            item.setCheckState(0, _ON)
            self.books.addTopLevelItem(item)
            self.changed.emit()

    def chosen(self) -> tuple[OpenBook | Inputs, ...]:
        """The open project is taken as it stands, in place of its file."""
        items = map(self.books.topLevelItem, range(1, len(self._added) + 1))
        added = [each for each, item in zip(self._added, items, strict=True) if item and _is_ticked(item)]
        if not (self._sitting and _is_ticked(self._open)):
            return tuple(added)
        self.list_renderings()
        desk = self._sitting.desk
        systems = tuple(name for name, item in self._renderings.items() if _is_ticked(item))
        return OpenBook.of(desk, systems), *(each for each in added if not _names(each, desk))

    def _ticked(self, item: QTreeWidgetItem) -> None:
        if name := item.data(0, _HELD):
            self._chosen[name] = _is_ticked(item)
        self.changed.emit()

    def _browse(self) -> None:
        def add(paths: list[Path]) -> None:
            for path in paths:
                self.add(Inputs((path.resolve(),)))

        browse_many(self, "Add projects", usual_folder(), file_filter("Projects", [".copia"]), add)

    def _row(self) -> int:
        item = self.books.currentItem()
        return self.books.indexOfTopLevelItem(item) - 1 if item else -1

    def _remove(self) -> None:
        if (row := self._row()) >= 0:
            del self._added[row]
            self.books.takeTopLevelItem(row + 1)
            self.remove.setEnabled(self._row() >= 0)
            self.changed.emit()


def _is_ticked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) == _ON


def _names(inputs: Inputs, desk: Desk) -> bool:
    return inputs.paths == (desk.path.resolve(),)


def usual_folder() -> Path:
    return next((path.parent for path in recent_projects()), Path.home())
