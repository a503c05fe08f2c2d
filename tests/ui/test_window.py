import shutil

from PySide6.QtCore import Qt

from workbench.jobs.demo import SAMPLE
from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words
from workbench.project.store import open_project
from workbench.ui.candidates import CandidatesPanel
from workbench.ui.chapters import ChaptersPanel
from workbench.ui.gauges import GaugesPanel
from workbench.ui.new_project import NewProjectDialog

LEFT = Qt.MouseButton.LeftButton
MODEL_WAIT = 60_000


def shown_text(reader, segment, column):
    cell = reader.galley.cells(reader.galley.row_of[segment])[reader.galley.columns.index(column)]
    start, end = cell.extents[segment]
    return cell.layout.text()[start:end]


def test_a_book_is_translated_stopped_and_finished_in_the_window(window, project, tmp_path, qtbot):
    window.open(shutil.copy(SAMPLE, tmp_path / "ferry.txt"))
    dialog = window.findChild(NewProjectDialog)
    qtbot.keyClicks(dialog.target, "German")
    qtbot.mouseClick(dialog.start, LEFT)
    qtbot.waitUntil(
        lambda: bool(window.workspace and window.workspace.sitting.desk.candidates), timeout=MODEL_WAIT
    )
    sitting, reader = window.workspace.sitting, window.workspace.reader
    assert window.status.stop.isVisible()
    assert "words/s" in window.status.pace.text()
    assert "Brücke" in shown_text(reader, 4, "plain")

    qtbot.keyClick(reader, Qt.Key.Key_Down)
    assert sitting.runner.busy
    assert sitting.current == 2
    qtbot.mouseClick(window.status.stop, LEFT)
    qtbot.waitUntil(lambda: not sitting.runner.busy)
    assert len(sitting.desk.candidates) < len(sitting.desk.order)

    with qtbot.waitActive(window):
        window.activateWindow()
    qtbot.keyClick(reader, Qt.Key.Key_T, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: "changed by tailoring" in window.status.message.text(), timeout=MODEL_WAIT)
    with open_project(tmp_path / "ferry.copia") as saved:
        assert sitting.desk.renderings["tailored"] == saved.renderings.get("tailored")
    assert len(sitting.desk.candidates) == len(sitting.desk.order)


def test_clicking_a_sentence_in_any_column_lists_its_candidates(workspace, qtbot):
    for segment, column in ((5, "source"), (6, "plain"), (7, "tailored")):
        qtbot.mouseClick(
            workspace.reader.viewport(), LEFT, pos=workspace.reader.place_of(segment, column).toPoint()
        )
        assert workspace.sitting.current == segment
        assert workspace.findChild(CandidatesPanel).topLevelItem(0).text(1) == shown_text(
            workspace.reader, segment, "plain"
        )


def test_clicking_a_candidate_moves_the_gauges_and_is_saved(window, workspace, project, qtbot):
    desk, panel = workspace.sitting.desk, workspace.findChild(CandidatesPanel)
    tailored = desk.renderings["tailored"]

    def figures(changes):
        found = diversity(
            [word for s in workspace.sitting.desk.order for word in words((tailored | changes)[s].plain)]
        )
        return [gauge.shown(gauge.of(found)) for gauge in workspace.findChild(GaugesPanel).views]

    def on_show():
        return [view.figure.text() for view in workspace.findChild(GaugesPanel).views.values()]

    qtbot.waitUntil(lambda: on_show() == figures({}))
    segment, index, text = next(
        (segment, index, candidate.text)
        for segment, found in desk.candidates.items()
        for index, candidate in enumerate(found)
        if figures({segment: candidate.text}) != on_show()
    )
    expected = figures({segment: text})
    workspace.sitting.go_to(segment)
    qtbot.mouseClick(panel.viewport(), LEFT, pos=panel.visualItemRect(panel.topLevelItem(index)).center())
    qtbot.waitUntil(lambda: on_show() == expected)
    assert shown_text(workspace.reader, segment, "tailored") == text.plain
    window.close()
    with open_project(project) as saved:
        assert saved.renderings.pinned() == {segment: text}


def test_choosing_a_chapter_brings_it_into_sight(workspace):
    first = next(workspace.sitting.desk.book.chapters[-1].segments()).id
    assert workspace.reader.place_of(first, "source") is None
    workspace.findChild(ChaptersPanel).setCurrentRow(workspace.findChild(ChaptersPanel).count() - 1)
    assert workspace.reader.place_of(first, "source") is not None


def test_a_file_that_is_no_project_gets_a_sentence(window, tmp_path, qtbot):
    path = tmp_path / "<b>notes.copia"
    path.write_text("Dear diary")
    window.open(path)
    qtbot.waitUntil(lambda: "<b>notes.copia is not a Copia project" in window.status.message.text())
    assert window.status.message.textFormat() == Qt.TextFormat.PlainText
