import threading

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from workbench.ui.theme import apply_theme
from workbench.ui.window import MainWindow


@pytest.fixture
def window(qtbot):
    threads = set(threading.enumerate())
    apply_theme()
    window = MainWindow()
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    yield window
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def workspace(window, project, qtbot):
    window.open(project)
    qtbot.waitUntil(lambda: bool(window.workspace), timeout=20_000)
    return window.workspace


@pytest.fixture
def press(window, qtbot):
    """Keys, as they reach the window once a dialog has gone."""

    def press(keys):
        window.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
        qtbot.keySequence(QApplication.focusWidget() or window, QKeySequence(keys))

    return press


@pytest.fixture
def item(window):
    def item(start):
        actions = (action for menu in window.findChildren(QMenu) for action in menu.actions())
        return next(action for action in actions if action.iconText().startswith(start))

    return item


@pytest.fixture
def shown(window, qtbot):
    """The dialog of a kind, once it shows."""

    def shown(kind):
        qtbot.waitUntil(lambda: any(each.isVisible() for each in window.findChildren(kind)))
        return next(each for each in window.findChildren(kind) if each.isVisible())

    return shown
