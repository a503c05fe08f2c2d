import json

from PySide6.QtWidgets import QLabel

from workbench.book.structure import TAILORED
from workbench.jobs.tailor import tailor
from workbench.progress import finish
from workbench.ui.shell.exporting import ExportDialog
from workbench.ui.shell.forms import book_filter
from workbench.ui.shell.tailoring import TailorDialog

PATIENCE = 60_000


def test_a_plugins_method_and_format_are_in_the_dialogs(guide, install, workspace, item, shown, qtbot):
    install("example", guide.plugin)
    install("broken", "def")
    desk = workspace.sitting.desk
    before = dict(desk.renderings[TAILORED])
    item("Tailor with").trigger()
    dialog = shown(TailorDialog)
    assert any("The plugin broken is left out" in label.text() for label in dialog.findChildren(QLabel))
    dialog.fields.choice.setCurrentText("Longest: the wordiest sound candidate")
    dialog.start.click()
    qtbot.waitUntil(lambda: desk.aim.method == "longest", timeout=PATIENCE)
    assert desk.renderings[TAILORED] != before

    item("Export").trigger()
    dialog = shown(ExportDialog)
    dialog.format.setCurrentText("Paragraph list (.paras)")
    file = dialog.file.path
    dialog.start.click()
    qtbot.waitUntil(file.exists, timeout=PATIENCE)
    assert desk.renderings[TAILORED][1].plain in json.loads(file.read_bytes())[0]
    assert "*.paras" in book_filter()


def test_a_project_whose_method_has_gone_opens_and_says_so(
    guide, install, window, project, item, shown, qtbot
):
    remove = install("example", guide.plugin)
    finish(tailor(project, method="longest"))
    remove()
    window.open(project)
    qtbot.waitUntil(lambda: "no plugin now provides" in window.status.message.text(), timeout=PATIENCE)
    item("Tailor with").trigger()
    dialog = shown(TailorDialog)
    assert dialog.fields.method == "steered"
    dialog.reject()
