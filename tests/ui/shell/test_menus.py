import itertools
import shutil
import time
from collections import Counter

from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from workbench.engines.cache import place
from workbench.jobs.models import list_models
from workbench.paths import cache_folder
from workbench.progress import Progress
from workbench.ui.shell.exporting import ExportDialog
from workbench.ui.shell.help import ShortcutsDialog
from workbench.ui.shell.importing import ImportDialog
from workbench.ui.shell.models import ModelsDialog
from workbench.ui.theme import book_font


def test_an_export_waits_for_no_job_and_replaces_only_when_told(
    window, workspace, project, press, shown, qtbot
):
    workspace.sitting.run(time.sleep(0.02) or Progress("Translating") for _ in itertools.count())
    qtbot.keyClicks(workspace.reader.editor, "Mein Titel")
    output = project.with_name("sample-de.xlf")
    output.write_text("precious")
    press("Ctrl+S")
    dialog = shown(ExportDialog)
    dialog.format.setCurrentText("XLIFF 2 (.xlf)")
    dialog.start.click()
    assert "exists already" in dialog.problem.text()
    assert output.read_text() == "precious"
    dialog.replace.click()
    dialog.start.click()
    qtbot.waitUntil(lambda: "unreviewed" in window.status.message.text())
    assert workspace.sitting.runner.busy
    assert "Mein Titel" in output.read_text()
    assert "xliff:document:2" in output.read_text()


def test_another_systems_text_is_imported_after_a_failure(window, workspace, tmp_path, press, shown, qtbot):
    sitting, file = workspace.sitting, tmp_path / "rival.lines"
    file.write_text("Eins\n")
    press("Ctrl+Shift+I")
    dialog = shown(ImportDialog)
    qtbot.keyClicks(dialog.file.line, file.name)
    dialog.kind.setCurrentIndex(1)
    dialog.start.click()
    qtbot.waitUntil(lambda: "not in step" in window.status.message.text())
    file.write_text("".join(f"Satz {number}\n" for number in sitting.desk.order))
    press("Ctrl+Shift+I")
    shown(ImportDialog).start.click()
    qtbot.waitUntil(lambda: "rival" in sitting.desk.renderings)
    assert sitting.desk.renderings["rival"][7].plain == "Satz 7"


def test_a_model_is_removed(window, project, tmp_path, monkeypatch, item, shown, qtbot):
    name, real = "google-t5/t5-small", cache_folder()
    cached = place(name)
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "cache"))
    shutil.copytree(cached, cache_folder() / cached.relative_to(real))
    item("Models").trigger()
    dialog = shown(ModelsDialog)
    dialog.start.click()
    qtbot.waitUntil(lambda: f"{name} is ready" in window.status.message.text() and dialog.remove.isEnabled())
    dialog.remove.click()
    qtbot.waitUntil(lambda: f"Removed {name}" in window.status.message.text())
    assert not any(listing.cached for listing in list_models())


def test_undo_and_redo_name_their_step(workspace, item, press, qtbot):
    assert not item("Undo").isEnabled()
    qtbot.keyClicks(workspace.reader.editor, "Wort")
    label = workspace.sitting.journal.undoable[-1].label
    assert item("Undo").iconText() == f"Undo {label}"
    press("Ctrl+Z")
    assert item("Redo").iconText() == f"Redo {label}"
    press("Ctrl+Y")
    assert workspace.sitting.desk.renderings["draft"][1].plain == "Wort"


def test_type_and_theme_restyle_the_book(window, workspace, item, press, qtbot):
    with qtbot.waitSignal(workspace.sitting.restyled):
        press("Ctrl+=")
    assert (QFontInfo(book_font()).family(), book_font().pointSize()) == ("Vollkorn", 13)
    with qtbot.waitSignal(workspace.sitting.restyled):
        item("Dark").trigger()
    qtbot.waitUntil(lambda: workspace.reader.palette().base().color().lightness() < 60)
    assert window.minimumSizeHint().width() <= 1366
    assert window.minimumSizeHint().height() <= 700


def test_every_shortcut_is_listed_and_means_one_thing(window, workspace, press, shown):
    actions = {
        action for menu in window.findChildren(QMenu) for action in menu.actions() if action.shortcuts()
    }
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []
    press("F1")
    table = shown(ShortcutsDialog).table
    assert sum(table.topLevelItem(row).childCount() for row in range(table.topLevelItemCount())) == len(
        actions
    )


def test_a_warning_that_another_message_replaces_is_not_lost(window):
    window.status.warn("<b>The model failed.")
    window.status.say("Undid typing.")
    assert window.status.earlier.text() == "1 earlier notice"
    window.status.earlier.click()
    assert "<b>The model failed." in window.status.findChild(QPlainTextEdit).toPlainText()
    assert window.status.earlier.isHidden()
