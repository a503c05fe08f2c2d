"""Whole tasks, from a book's file to the publisher's, by keys and clicks alone."""

import shutil

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from workbench.formats import read_book
from workbench.jobs.demo import SAMPLE
from workbench.project.store import open_project
from workbench.ui.new_project import NewProjectDialog
from workbench.ui.shell.exporting import ExportDialog

LEFT = Qt.MouseButton.LeftButton
MODEL_WAIT = 60_000


def test_a_book_is_translated_stopped_and_finished(window, project, tmp_path, press, shown, qtbot):
    window.open(shutil.copy(SAMPLE, tmp_path / "ferry.txt"))
    dialog = shown(NewProjectDialog)
    dialog.model.setCurrentText("google-t5/t5-small")
    qtbot.mouseClick(dialog.start, LEFT)
    qtbot.waitUntil(
        lambda: bool(window.workspace and window.workspace.sitting.desk.candidates), timeout=MODEL_WAIT
    )
    sitting = window.workspace.sitting
    assert window.status.stop.isVisible()
    assert "words/s" in window.status.pace.text()

    press("Alt+Down")
    assert (sitting.current, sitting.runner.busy) == (2, True)
    qtbot.mouseClick(window.status.stop, LEFT)
    qtbot.waitUntil(lambda: not sitting.runner.busy)
    assert len(sitting.desk.candidates) < len(sitting.desk.order)

    press("Ctrl+T")
    qtbot.waitUntil(lambda: "changed by tailoring" in window.status.message.text(), timeout=MODEL_WAIT)
    with open_project(tmp_path / "ferry.copia") as saved, open_project(project) as unbroken:
        assert sitting.desk.renderings["tailored"] == saved.renderings.get("tailored")
        assert saved.renderings.get("tailored") == unbroken.renderings.get("tailored")


def test_a_page_is_drafted_confirmed_reopened_and_sent_out(window, workspace, project, press, shown, qtbot):
    desk = workspace.sitting.desk
    qtbot.mouseClick(workspace.reader.viewport(), LEFT, pos=workspace.reader.place_of(4, "source").toPoint())
    for letter in "Im Oktober war sie ":
        qtbot.keyClick(QApplication.focusWidget(), letter)
    press("Ctrl+I")
    qtbot.keyClicks(QApplication.focusWidget(), "fertig")
    press("Ctrl+Return")
    for keys in ("Ctrl+2", "Ctrl+M", "Ctrl+Return", "Ctrl+M", "Ctrl+Z"):
        press(keys)
    picked = desk.candidates[5][1].text.plain
    press("Ctrl+W")

    window.open(project)
    qtbot.waitUntil(lambda: bool(window.workspace))
    sitting = window.workspace.sitting
    assert (sitting.current, sitting.desk.confirmed, sitting.desk.pinned) == (6, {4, 5}, {5})
    assert sitting.desk.renderings["draft"].keys() == {4, 5}
    press("Ctrl+S")
    dialog = shown(ExportDialog)
    dialog.format.setCurrentText("Word (.docx)")
    qtbot.mouseClick(dialog.start, LEFT)
    qtbot.waitUntil(lambda: f"{len(desk.order) - 2} unreviewed" in window.status.message.text())
    page = list(read_book(project.with_name("sample-de.docx"), "de").paragraphs())[2].text()
    assert page.plain.startswith(f"Im Oktober war sie fertig {picked}")
    assert [page.plain[mark.start : mark.end] for mark in page.marks] == ["fertig"]


def test_a_file_that_is_no_project_gets_a_sentence(window, tmp_path, qtbot):
    path = tmp_path / "<b>notes.copia"
    path.write_text("Dear diary")
    window.open(path)
    qtbot.waitUntil(lambda: "<b>notes.copia is not a Copia project" in window.status.message.text())
    assert window.status.message.textFormat() == Qt.TextFormat.PlainText
