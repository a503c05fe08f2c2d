"""Keys and stops that cross from one panel to another."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.book.text import Text
from workbench.jobs.desk.edits import SetDraft
from workbench.jobs.desk.journal import Change
from workbench.progress import Progress
from workbench.ui.gauges.dial import DialPanel
from workbench.ui.writing.find import FindPanel
from workbench.ui.writing.notes import NoteField
from workbench.ui.writing.splitting import SplitDialog

HERE = 5


@pytest.fixture
def write(workspace, qtbot):
    def write(letters):
        for letter in letters:
            qtbot.keyClicks(QApplication.focusWidget(), letter)

    workspace.sitting.go_to(HERE)
    workspace.sitting.do(Change("take", [SetDraft({HERE: Text("Katze Katze")}, "taken")]))
    workspace.reader.write()
    return write


def draft(workspace):
    return workspace.sitting.desk.renderings[DRAFT].get(HERE, Text()).plain


def test_undo_and_redo_in_a_tools_field_are_the_windows(workspace, write, press):
    panel = workspace.findChild(FindPanel)
    press("Ctrl+H")
    write("Katze")
    panel.new.setFocus()
    write("Hund")
    for keys, expected in (
        ("Return", "Katze Katze"),
        ("Return", "Hund Katze"),
        ("Ctrl+Z", "Katze Katze"),
        ("Ctrl+Shift+Z", "Hund Katze"),
        ("Ctrl+Z", "Katze Katze"),
        ("Ctrl+Z", ""),
        ("Ctrl+Z", ""),
    ):
        press(keys)
        assert (draft(workspace), panel.new.text()) == (expected, "Hund")


@pytest.mark.parametrize("tool", ["Ctrl+F", "Ctrl+K"])
def test_a_tools_field_keeps_its_editing_keys_and_passes_on_the_menus(write, press, tool):
    press(tool)
    field = QApplication.focusWidget()
    write("alt")
    press("Ctrl+A")
    write("neu")
    press("Ctrl+U")
    assert field.text() == "neu"
    press(tool)
    press("Ctrl+E")
    assert isinstance(QApplication.focusWidget(), NoteField)


def test_a_selection_left_for_another_column_is_not_typed_over(workspace, write, press, qtbot):
    reader = workspace.reader
    press("Ctrl+Shift+Left")
    assert reader.editor.selected_text() == "Katze"
    point = reader.place_of(HERE, SOURCE).toPoint()
    qtbot.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=point)
    write("Z")
    assert draft(workspace) == "Katze ZKatze"


@pytest.mark.parametrize("keys", ["Ctrl+I", "Ctrl+B"])
def test_emphasis_keys_in_a_note_leave_the_typing_in_the_note(workspace, write, press, keys):
    press("Ctrl+E")
    press(keys)
    write("wer")
    assert (workspace.sitting.desk.notes[HERE], draft(workspace)) == ("wer", "Katze Katze")


def test_stop_ends_the_running_job_and_not_the_one_behind_it(window, workspace, qtbot):
    def endless():
        while not threading.Event().wait(0.01):
            yield Progress("Working")

    def short():
        yield Progress("Importing")
        return "imported"

    results = []
    workspace.sitting.run(endless())
    workspace.sitting.run(short(), results.append)
    qtbot.keyClick(window.status.stop, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: not workspace.sitting.runner.busy)
    assert results == ["imported"]


def test_typing_at_the_dial_drops_the_preview_and_goes_to_the_draft(workspace, write, press, qtbot):
    dial, desk = workspace.findChild(DialPanel), workspace.sitting.desk
    before = dict(desk.renderings[TAILORED])
    for _ in range(12):
        press("F8")
    qtbot.waitUntil(lambda: bool(dial.plan and dial.plan.texts), timeout=20_000)
    write("n da")
    press("Return")
    assert (draft(workspace), dial.plan) == ("Katze Katzen da", None)
    assert desk.renderings[TAILORED] == before


def test_both_halves_of_a_split_are_translated_even_if_the_user_moves_on(workspace, press, shown, qtbot):
    sitting, desk = workspace.sitting, workspace.sitting.desk
    known = set(desk.order)
    sitting.go_to(next(s for s in desk.order if 40 < len(desk.places[s].segment.text.plain) < 90))
    press("Ctrl+Shift+J")
    qtbot.keyClick(shown(SplitDialog), Qt.Key.Key_Return)
    halves = set(desk.order) - known
    assert len(halves) == 2
    sitting.go_to(desk.order[-1])
    qtbot.waitUntil(lambda: halves <= desk.renderings[TAILORED].keys(), timeout=60_000)
    assert halves <= desk.candidates.keys()


def test_words_selected_in_the_draft_and_then_the_source_still_make_a_term(workspace, write, press, qtbot):
    reader = workspace.reader
    press("Ctrl+Shift+Left")
    point = reader.place_of(HERE, SOURCE).toPoint()
    qtbot.mouseDClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=point)
    press("Ctrl+Shift+G")
    press("Return")
    qtbot.waitUntil(lambda: bool(workspace.sitting.desk.terms))
    assert [term.target for term in workspace.sitting.desk.terms] == ["Katze"]
