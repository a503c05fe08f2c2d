"""The places that an open project's panels go in."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QVBoxLayout, QWidget

from workbench.ui.commands import Commands, Menus, Shortcut
from workbench.ui.fields import MenusFirst
from workbench.ui.reader.view import Reader
from workbench.ui.sitting import Sitting


def _stack(*widgets: QWidget, holder: QWidget | None = None) -> tuple[QWidget, QVBoxLayout]:
    holder = holder or QWidget()
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget, 1)
    return holder, layout


class Workspace(QWidget):
    """`left` and `right` flank the book, `above` is a strip over it, and `below` one under everything."""

    def __init__(self, sitting: Sitting, menus: Menus) -> None:
        super().__init__()
        self.sitting = sitting
        self.commands = Commands(menus, self)
        self.reader, self.tools = Reader(sitting), QTabWidget()
        self.tools.setDocumentMode(True)
        self.tools.setAccessibleName("Tools")
        (left, self.left), (right, self.right) = _stack(), _stack()
        (above, self.above), (below, self.below) = _stack(), _stack()
        page, layout = _stack(self.reader)
        layout.insertWidget(0, above)
        centre, across = QSplitter(Qt.Orientation.Vertical), QSplitter()
        for splitter, panels, sizes in (
            (centre, (page, self.tools), (450, 200)),
            (across, (left, centre, right), (170, 960, 230)),
        ):
            for panel in panels:
                splitter.addWidget(panel)
            splitter.setSizes(list(sizes))
            splitter.setChildrenCollapsible(False)
        centre.setStretchFactor(0, 1)
        across.setStretchFactor(1, 1)
        _, layout = _stack(across, holder=self)
        layout.addWidget(below)
        self.splitters = {"centre": centre, "across": across}
        self.panels = {"Chapters": left, "Tools": self.tools, "Gauges": right, "Diversity curve": below}
        self.setFocusProxy(self.reader)
        MenusFirst(self)

    def add_tool(self, title: str, panel: QWidget, section: str = "", shortcut: Shortcut = None) -> None:
        """A tab under the book, and with a section a menu item that brings it forward."""
        self.tools.addTab(panel, title)
        if section:
            self.commands.add(section, title, lambda: self.show_tool(panel), shortcut)

    def show_tool(self, panel: QWidget) -> None:
        self.tools.show()
        self.tools.setCurrentWidget(panel)
        panel.setFocus()
