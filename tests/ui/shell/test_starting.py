import shutil

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFormLayout, QWidget

from workbench.engines import cache
from workbench.engines.checkpoint import Direction
from workbench.jobs.demo import SAMPLE
from workbench.jobs.keeping import is_outdated
from workbench.ui.labels import rendering_title
from workbench.ui.new_project import NewProjectDialog
from workbench.ui.shell.models import NONE, OTHER, ModelChoice
from workbench.ui.shell.translating import TranslateDialog


def drop(window, path, at):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(at), Qt.DropAction.CopyAction, data, Qt.LeftButton, Qt.NoModifier)
        QApplication.sendEvent(window.windowHandle(), event)


def test_a_dropped_book_has_its_language_guessed_and_keeps_its_answers(window, tmp_path, shown, qtbot):
    drop(window, shutil.copy(SAMPLE.with_name("de.txt"), tmp_path), window.rect().center())
    dialog = shown(NewProjectDialog)
    qtbot.waitUntil(lambda: (dialog.source.currentData(), dialog.target.currentData()) == ("de", "en"))
    assert "Licence: Apache-2.0" in dialog.model.note.text()
    dialog.model.setCurrentText(NONE)
    qtbot.keyClicks(dialog.reference.line, "missing.txt")
    dialog.start.click()
    qtbot.waitUntil(
        lambda: "missing.txt cannot be read" in dialog.problem.text() and dialog.start.isEnabled()
    )
    assert dialog.model.currentText() == NONE
    dialog.reference.line.clear()
    qtbot.keyClick(dialog.reference.line, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: bool(window.workspace))
    assert window.workspace.sitting.desk.path == tmp_path / "de.copia"
    assert not window.workspace.sitting.runner.busy


def test_a_book_dropped_on_the_draft_is_opened_and_not_typed(window, workspace, story, shown):
    editor = workspace.reader.editor
    drop(window, story, editor.mapTo(window, editor.rect().center()))
    assert shown(NewProjectDialog).book == story
    assert not workspace.sitting.desk.renderings["draft"]


def test_a_model_that_cannot_be_had_leaves_the_project_open(window, project, story, press, shown, qtbot):
    window.open(story)
    dialog = shown(NewProjectDialog)
    dialog.model.setCurrentText(OTHER)
    dialog.model.other.fill(story.with_name("no model"))
    dialog.start.click()
    qtbot.waitUntil(lambda: "There is no folder" in window.status.message.text())
    sitting = window.workspace.sitting
    qtbot.waitUntil(lambda: not sitting.runner.busy)
    press("Ctrl+T")
    dialog = shown(TranslateDialog)
    dialog.model.setCurrentText("google-t5/t5-small")
    dialog.candidates.setValue(2)
    dialog.start.click()
    qtbot.waitUntil(lambda: "3 of 3 segments translated" in window.status.message.text(), timeout=60_000)
    assert sitting.desk.run.recipe.candidates == 2
    assert not sitting.save()
    assert not is_outdated(sitting.desk)


def test_the_sample_opens_before_it_is_translated_and_is_not_called_human(window, project, qtbot):
    window.welcome.sample.click()
    qtbot.waitUntil(lambda: bool(window.workspace))
    sitting = window.workspace.sitting
    assert sitting.runner.busy
    assert sitting.desk.renderings["reference"].keys() == sitting.desk.places.keys()
    assert rendering_title("reference", sitting.desk) == "Model-written"


def test_a_recent_project_reopens_as_it_was_left(window, workspace, press, qtbot):
    workspace.sitting.go_to(90)
    press("F10")
    workspace.splitters["centre"].setSizes([300, 300])
    sizes = workspace.splitters["centre"].sizes()
    press("Ctrl+W")
    menus = window.menuBar().actions()
    qtbot.waitUntil(
        lambda: (
            [m.iconText() for m in menus if m.isVisible()] == ["File", "Machine", "View", "Research", "Help"]
        )
    )
    press("Return")
    qtbot.waitUntil(lambda: bool(window.workspace))
    assert window.workspace.sitting.current == 90
    assert window.workspace.panels["Chapters"].isHidden()
    qtbot.waitUntil(lambda: window.workspace.splitters["centre"].sizes() == sizes)
    assert window.workspace.reader.place_of(90, "source") is not None


def test_a_missing_recent_project_is_marked_and_can_be_forgotten(window, workspace, project, press):
    press("Ctrl+W")
    project.unlink()
    window.welcome.hide()
    window.welcome.show()
    recent = window.welcome.recent
    assert recent.item(0).data(Qt.ItemDataRole.AccessibleDescriptionRole).startswith("No longer in")
    press("Del")
    assert recent.count() == 0


def test_a_model_of_your_own_is_listed_but_never_chosen_for_you(tmp_path, monkeypatch, qtbot):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path))
    own = str(tmp_path / "trial")
    cache.place(own).mkdir(parents=True)
    cache.seal(cache.Model(own, "1", "t5", cache.place(own), (Direction(("de",), ("en",)),), 512))
    qtbot.addWidget(page := QWidget())
    choice = ModelChoice(QFormLayout(page))
    choice.offer("de", "en")
    assert choice.findText(own) > 0
    assert choice.chosen() == "Helsinki-NLP/opus-mt-de-en"
