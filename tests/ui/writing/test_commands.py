import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QInputDialog

from workbench.jobs.demo import SAMPLE
from workbench.jobs.importing import import_file
from workbench.progress import finish
from workbench.ui.chapters import ChaptersPanel
from workbench.ui.writing.filters import FilterStrip
from workbench.ui.writing.find import FindPanel
from workbench.ui.writing.notes import NotesPanel
from workbench.ui.writing.splitting import SplitDialog


@pytest.fixture
def project(project, tmp_path):
    paragraphs = SAMPLE.with_name("de.txt").read_text(encoding="utf-8").strip().split("\n\n")
    (tmp_path / "de.txt").write_text("\n".join(paragraphs), encoding="utf-8")
    finish(import_file(project, tmp_path / "de.txt", "reference"))
    return project


@pytest.fixture
def sitting(workspace):
    workspace.sitting.go_to(4)
    return workspace.sitting


@pytest.fixture
def write(qtbot):
    def write(text):
        for letter in text:
            qtbot.keyClick(QApplication.focusWidget(), letter)

    return write


def texts(sitting, rendering="draft"):
    return {segment: text.plain for segment, text in sitting.desk.renderings[rendering].items()}


def test_a_paragraph_and_a_chapter_are_taken_round_the_users_words(sitting, press, write):
    place, tailored = sitting.desk.places[4], texts(sitting, "tailored")
    write("Meins.")
    press("Ctrl+Shift+M")
    assert texts(sitting) == {s.id: tailored[s.id] for s in place.paragraph.segments} | {4: "Meins."}
    press("Ctrl+Shift+A")
    assert texts(sitting) == {s.id: tailored[s.id] for s in place.chapter.segments()} | {4: "Meins."}
    press("Ctrl+Z")
    press("Ctrl+Z")
    assert texts(sitting) == {4: "Meins."}


def test_a_sentence_is_taken_from_the_translation_last_clicked_or_any_column(
    workspace, sitting, press, qtbot
):
    press("F6")
    for column in ("reference", "source"):
        point = workspace.reader.place_of(4, column).toPoint()
        qtbot.mouseClick(workspace.reader.viewport(), Qt.MouseButton.LeftButton, pos=point)
    press("Ctrl+M")
    assert texts(sitting) == {4: texts(sitting, "reference")[4]}
    press("Alt+1")
    assert texts(sitting) == {4: texts(sitting, "source")[4]}


def test_confirming_moves_on_and_the_next_unreviewed_skips_what_is_confirmed(sitting, press, write):
    write("Meins.")
    press("Ctrl+Return")
    press("Ctrl+Enter")
    assert (sitting.current, sitting.desk.confirmed) == (6, {4, 5})
    assert texts(sitting) == {4: "Meins.", 5: texts(sitting, "tailored")[5]}
    sitting.go_to(3)
    press("Ctrl+U")
    assert sitting.current == 6


def test_a_segment_is_reached_by_its_number_or_its_chapter(workspace, sitting, press, shown, qtbot):
    press("Ctrl+G")
    dialog = shown(QInputDialog)
    qtbot.keyClicks(dialog.focusWidget(), "100\r")
    assert sitting.current == 100
    assert workspace.reader.place_of(100, "source") is not None
    chapters = workspace.findChild(ChaptersPanel)
    point = chapters.visualRect(chapters.model().index(1, 0)).center()
    qtbot.mouseClick(chapters.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert sitting.current == next(sitting.desk.book.chapters[1].segments()).id


def test_a_sentence_is_split_merged_and_put_back(sitting, press, write, shown, qtbot):
    source = texts(sitting, "source")
    write("Meins.")
    press("Ctrl+Shift+J")
    qtbot.keyClick(shown(SplitDialog), Qt.Key.Key_Return)
    assert texts(sitting, "source")[sitting.current] == "The bridge was finished in October,"
    press("Ctrl+J")
    assert texts(sitting, "source")[sitting.current] == source[4]
    assert texts(sitting) == {sitting.current: "Meins."}
    press("Ctrl+Z")
    press("Ctrl+Z")
    assert (texts(sitting, "source"), texts(sitting), sitting.current) == (source, {4: "Meins."}, 4)


def test_an_alignment_is_corrected_in_place(sitting, press):
    before = texts(sitting, "reference")
    press("Ctrl+]")
    after = texts(sitting, "reference")
    assert (4 in after, after[5]) == (False, f"{before[4]} {before[5]}")
    press("Ctrl+}")
    press("Ctrl+L")
    assert texts(sitting, "reference") == before | {4: f"{before[4]} {before[5]}", 5: ""}
    press("Ctrl+Shift+L")
    assert texts(sitting, "reference") == before


def test_a_note_is_written_filtered_by_and_an_old_version_restored(workspace, sitting, press, write, qtbot):
    write("Meine eigenen Worte.")
    press("Ctrl+M")
    press("Ctrl+E")
    write("Ask the author")
    assert sitting.desk.notes == {4: "Ask the author"}
    notes = workspace.findChild(NotesPanel)
    qtbot.waitUntil(lambda: notes.history.topLevelItemCount() == 2)
    notes.history.setCurrentItem(notes.history.topLevelItem(1))
    qtbot.mouseClick(notes.restore, Qt.MouseButton.LeftButton)
    assert texts(sitting) == {4: "Meine eigenen Worte."}
    sitting.go_to(20)
    qtbot.keyClicks(workspace.findChild(FilterStrip).choice, "N")
    qtbot.waitUntil(lambda: sitting.only == {4})


def test_a_filter_steps_through_what_tailoring_changed(workspace, sitting, press, qtbot):
    plain, tailored = texts(sitting, "plain"), texts(sitting, "tailored")
    changed = [s for s in sitting.desk.order if s >= 4 and plain[s] != tailored[s]]
    qtbot.keyClicks(workspace.findChild(FilterStrip).choice, "C")
    qtbot.waitUntil(lambda: sitting.only is not None)
    assert sitting.current == changed[0]
    press("Alt+Down")
    assert sitting.current == changed[1]


def test_words_are_found_and_replaced_literally_in_one_step(workspace, sitting, press, write, qtbot):
    write("Der Kahn, ein Kahnbauer.")
    press("Ctrl+Return")
    write("Noch ein kahn.")
    before, panel = texts(sitting), workspace.findChild(FindPanel)
    press("Ctrl+H")
    write("Kahn")
    panel.whole.click()
    qtbot.waitUntil(lambda: panel.count.text() == "2 matches in 2 sentences")
    press("F3")
    assert [(spot.segment, spot.start) for spot in sitting.spots] == [(5, 9)]
    qtbot.keyClicks(panel.new, r"\1")
    qtbot.mouseClick(panel.all, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: texts(sitting) == {4: r"Der \1, ein Kahnbauer.", 5: r"Noch ein \1."})
    assert sitting.desk.confirmed == {4}
    press("Escape")
    press("Ctrl+Z")
    assert texts(sitting) == before
