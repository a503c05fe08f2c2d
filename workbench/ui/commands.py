"""Menu items. Each panel adds its own, and they go when their owner does."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

# Each menu's sections, in order. A section with nothing in it does not show.
_MENUS = {
    "&File": ("open", "exchange", "keep", "quit"),
    "&Edit": ("undo", "text", "find", "segments", "links"),
    "&Draft": ("confirm", "take", "annotate"),
    "&Machine": ("translate", "pick", "ask", "models"),
    "&Go": ("sentence", "place", "filter"),
    "&View": ("columns", "reading", "panels", "looks"),
    "&Research": ("research", "study"),
    "&Help": ("help",),
}

Shortcut = str | QKeySequence.StandardKey | None


class Menus:
    def __init__(self, bar: QMenuBar) -> None:
        self._ends: dict[str, tuple[QMenu, QAction]] = {}
        for title, sections in _MENUS.items():
            menu = bar.addMenu(title)
            self._ends.update({section: (menu, menu.addSeparator()) for section in sections})

    def insert(self, section: str, action: QAction) -> None:
        menu, end = self._ends[section]
        menu.insertAction(end, action)


class Commands:
    def __init__(self, menus: Menus, owner: QWidget) -> None:
        self._menus, self._owner = menus, owner

    def add(
        self, section: str | QMenu, text: str, call: Callable[[], Any], shortcut: Shortcut = None
    ) -> QAction:
        action = QAction(text, self._owner)
        if shortcut is not None:
            action.setShortcut(QKeySequence(shortcut))
        action.triggered.connect(lambda: call())
        if isinstance(section, QMenu):
            section.addAction(action)
        else:
            self._menus.insert(section, action)
        return action

    def toggle(
        self,
        section: str | QMenu,
        text: str,
        call: Callable[[bool], Any],
        on: bool,
        shortcut: Shortcut = None,
    ) -> QAction:
        action = self.add(section, text, lambda: call(action.isChecked()), shortcut)
        action.setCheckable(True)
        action.setChecked(on)
        return action

    def submenu(self, section: str, title: str) -> QMenu:
        menu = QMenu(title, self._owner)
        self._menus.insert(section, menu.menuAction())
        return menu
