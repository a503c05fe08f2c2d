import threading

import pytest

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
