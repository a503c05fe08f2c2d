import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from workbench.jobs.desk.spelling import own_folder
from workbench.jobs.new import new_project
from workbench.progress import finish

SOURCE = """\
The ferryman waited by the lantern. At dusk the Old Heron came down to the river.

Nobody greeted the Old Heron. The ferryman waited by the gate. Then Quillon paid the Old Heron.

It rained on <b>everything</b> that night.
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("DICPATH", "")
    (book := tmp_path / "ferry.txt").write_text(SOURCE, encoding="utf-8")
    finish(new_project(book, tmp_path / "ferry.copia", source="en", target="de"))
    return tmp_path / "ferry.copia"


@pytest.fixture
def dictionary():
    own_folder().mkdir()
    (own_folder() / "de_DE.aff").write_text("SET UTF-8\nTRY aeinrt\n", encoding="utf-8")
    (own_folder() / "de_DE.dic").write_text("4\nder\nMann\nwartete\nlange\n", encoding="utf-8")


@pytest.fixture
def keys(qtbot, workspace):
    """Types each string, or presses it where it names a key in angle brackets."""
    workspace.setFocus()

    def press(*strokes):
        for stroke in strokes:
            widget = QApplication.activePopupWidget() or QApplication.focusWidget()
            if stroke.startswith("<"):
                combination = QKeySequence(stroke[1:-1])[0]
                qtbot.keyClick(widget, combination.key(), combination.keyboardModifiers())
                qtbot.wait(1)
            else:
                for character in stroke:
                    qtbot.keyClicks(QApplication.focusWidget(), character)

    return press
