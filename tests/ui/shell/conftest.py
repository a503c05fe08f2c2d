import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu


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


@pytest.fixture
def typist():
    """Starts typist.py, which is a window in a process of its own."""
    children = []

    def start(*arguments, under=()):
        if under and subprocess.run(["sh", "-c", f"{' '.join(under)} true"], capture_output=True).returncode:
            pytest.skip("needs Linux's user namespaces")
        command = [*under, sys.executable, Path(__file__).with_name("typist.py"), *arguments]
        children.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.communicate()
