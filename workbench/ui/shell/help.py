"""The list of shortcuts, and what Copia is."""

from collections.abc import Iterator

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTreeWidgetItem, QWidget

from workbench import __version__
from workbench.paths import data_folder
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import Form, table
from workbench.ui.theme import BOOK_FACE


def _shortcuts(menu: QMenu, submenus: list[QMenu], prefix: str = "") -> Iterator[list[str]]:
    for action in menu.actions():
        title = prefix + action.iconText().rstrip("…")  # which is its text without the mnemonic
        for submenu in submenus:
            if submenu.menuAction() is action:
                yield from _shortcuts(submenu, submenus, f"{title}: ")
        if keys := [key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()]:
            yield [title, "  or  ".join(keys)]


class _Page(Form):
    def __init__(self, parent: QWidget, title: str, width: int) -> None:
        super().__init__(parent, title, "Close", width)
        self.cancel.hide()

    def act(self) -> None:
        self.accept()


class ShortcutsDialog(_Page):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, "Keyboard shortcuts", 600)
        self.table = table("Shortcuts by menu", ["Command", "Keys"], 460)
        menus = window.findChildren(QMenu)
        for menu in window.menuBar().findChildren(QMenu):
            if menu.menuAction() in window.menuBar().actions() and (rows := list(_shortcuts(menu, menus))):
                group = QTreeWidgetItem(self.table, [menu.menuAction().iconText()])
                font = group.font(0)
                font.setBold(True)
                group.setFont(0, font)
                group.addChildren([QTreeWidgetItem(row) for row in rows])
        self.table.expandAll()
        self.form.addRow(self.table)


class AboutDialog(_Page):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Copia", 480)
        purpose = (
            "A workbench for literary translation that keeps a book's vocabulary as varied as a translator "
            "would. Models run on this computer, and no text leaves it unless you name another."
        )
        credits = (
            f"Version {__version__}, under the MIT licence. It uses Qt through PySide6 (LGPL 3), and "
            f"{BOOK_FACE} by Friedrich Althausen (SIL Open Font License)."
        )
        self.form.addRow(plain_label(purpose))
        self.form.addRow(plain_label(credits, quiet=True))
        self.form.addRow(plain_label(f"Settings and backups are in {data_folder()}", quiet=True))
