import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from workbench.jobs.comparing import Inputs


@pytest.fixture
def wait(qtbot):
    return lambda done: qtbot.waitUntil(lambda: bool(done()), timeout=90_000)


@pytest.fixture
def opened(window, wait):
    """The bench, once it has come up and listed its measures."""

    def opened():
        wait(lambda: window.bench_door.bench and window.bench_door.bench.measures.items)
        return window.bench_door.bench

    return opened


@pytest.fixture
def compared(wait):
    def compared(bench):
        wait(lambda: not bench.inquiry.runner.busy)
        assert bench.status.message.text() == ""
        wait(bench.tables.rows.sheet.rowCount)

    return compared


@pytest.fixture
def click(qtbot):
    def click(view, row, column):
        index = view.model().index(row, column)
        view.scrollTo(index)
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())

    return click


@pytest.fixture
def save_as(qtbot, wait):
    def save_as(bench, path):
        dialog = next(each for each in bench.findChildren(QFileDialog) if each.isVisible())
        dialog.findChild(QLineEdit).setText(str(path))
        dialog.accept()
        wait(lambda: not bench.inquiry.runner.busy)

    return save_as


@pytest.fixture
def files(tmp_path):
    """A human who varies a verb, and a system that does not, over as many lines as asked for."""

    def files(lines, system="flat"):
        verbs = ("sagte", "rief", "flüsterte")
        texts = {
            "en": [f"The ferryman said word {n}." for n in range(lines)],
            "human": [f"😀 Der Fährmann {verbs[n % 3]} Wort {n}." for n in range(lines)],
            system: [f"<b>Der</b> Fährmann sagte Wort {n}." for n in range(lines)],
        }
        for name, text in texts.items():
            (tmp_path / f"{name}.txt").write_text("\n".join(text), encoding="utf-8")
        source, human, flat = (tmp_path / f"{name}.txt" for name in texts)
        return Inputs((flat,), source, (human,), "en", "de")

    return files
