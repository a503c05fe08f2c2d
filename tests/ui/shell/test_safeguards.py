import os
import sys
import time

import pytest

from workbench.jobs.importing import import_file
from workbench.jobs.keeping import backups_of
from workbench.jobs.tailor import tailor
from workbench.progress import finish
from workbench.project.store import open_project
from workbench.ui.application import report_faults
from workbench.ui.shell.copies import CopyDialog, RestoreDialog, UnsavedQuestion
from workbench.ui.shell.keeper import Keeper


def draft(path):
    with open_project(path) as project:
        return "".join(text.plain for text in project.renderings.get("draft").values())


def test_a_kill_costs_at_most_a_second_and_frees_the_project(typist, window, project, qtbot):
    child, typed = typist("for_ever", project), []
    for line in child.stdout:
        typed.append(line.split())
        if len(typed) == 20:
            window.open(project)
        if len(typed) == 70:
            break
    qtbot.waitUntil(lambda: "is open in another window" in window.status.message.text())
    assert window.workspace is None
    child.kill()
    killed = time.time()
    typed += map(str.split, child.stdout)
    child.wait()
    due = "".join(letter for when, letter in typed if float(when) < killed - 1)
    assert len(due) > 20
    assert draft(project).startswith(due)

    window.open(project)
    qtbot.waitUntil(lambda: bool(window.workspace))
    assert window.workspace.sitting.current == 20
    assert list(project.parent.iterdir()) == [project]


@pytest.mark.parametrize(
    ("trouble", "under", "cause"),
    [
        ("on_a_full_disk", ("unshare", "-rm"), "the disk is full"),
        (
            "read_only",
            ("unshare", "-U") if os.name == "posix" and not os.getuid() else (),
            "cannot be written",
        ),
    ],
)
def test_what_cannot_be_saved_goes_into_a_copy(typist, project, tmp_path, trouble, under, cause):
    child = typist(trouble, project, tmp_path / "copy.copia", under=under)
    assert cause in child.stdout.read()
    assert child.wait() == 0
    assert draft(tmp_path / "copy.copia") == "Gerettet"


def test_the_banner_goes_when_saving_works_again(window, workspace, project, qtbot):
    away = project.rename(project.with_name("away"))
    qtbot.keyClicks(workspace.reader.editor, "Fort")
    qtbot.waitUntil(window.banner.isVisible)
    away.rename(project)
    qtbot.waitUntil(window.banner.isHidden)
    assert draft(project) == "Fort"


def test_closing_with_the_file_gone_offers_a_copy(window, workspace, project, shown, qtbot):
    project.unlink()
    qtbot.keyClicks(workspace.reader.editor, "Fort")
    window.close()
    assert window.isVisible()
    shown(UnsavedQuestion).copy.click()
    shown(CopyDialog).start.click()
    qtbot.waitUntil(window.isHidden)
    assert draft(project.with_name("sample copy.copia")) == "Fort"


def test_a_commands_change_is_noticed(workspace, project, tmp_path, qtbot):
    (tmp_path / "terms.csv").write_text("en,de\nferry,Kahn\n")
    finish(import_file(project, tmp_path / "terms.csv"))
    qtbot.keyClicks(workspace.reader.editor, "Mein")
    qtbot.waitUntil(lambda: bool(workspace.sitting.desk.terms), timeout=15_000)
    assert workspace.sitting.desk.renderings["draft"][1].plain == "Mein"


def test_a_write_that_changes_no_work_costs_no_undo(workspace, project, qtbot):
    qtbot.keyClicks(workspace.reader.editor, "Mein")
    finish(tailor(project))
    qtbot.wait(4000)
    assert workspace.sitting.journal.undoable


def test_a_backup_is_restored_beside_the_present_state(window, workspace, project, item, shown, qtbot):
    qtbot.waitUntil(lambda: len(backups_of(project)) == 1)
    qtbot.keyClicks(workspace.reader.editor, "Neu")
    workspace.sitting.save()
    window.findChild(Keeper).backups.timeout.emit()
    qtbot.waitUntil(lambda: len(backups_of(project)) == 2)
    item("Restore a backup").trigger()
    dialog = shown(RestoreDialog)
    dialog.states.setCurrentRow(1)
    dialog.start.click()
    qtbot.waitUntil(lambda: window.workspace is not workspace)
    assert window.workspace.sitting.desk.renderings["draft"] == {}
    assert draft(project) == "Neu"


def test_a_project_that_will_not_open_is_restored(window, workspace, project, press, shown, qtbot):
    qtbot.waitUntil(lambda: bool(backups_of(project)))
    press("Ctrl+W")
    project.write_bytes(project.read_bytes()[:5000])
    window.open(project)
    qtbot.waitUntil(window.banner.isVisible)
    window.banner.remedy.click()
    shown(RestoreDialog).start.click()
    qtbot.waitUntil(lambda: bool(window.workspace))
    assert window.workspace.sitting.desk.candidates
    assert project.stat().st_size == 5000


def test_a_fault_in_a_command_becomes_a_sentence(window, workspace, press, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_faults(window)
    workspace.commands.add("help", "Fail", lambda: 1 / 0, "Ctrl+Alt+F2")
    press("Ctrl+Alt+F2")
    assert "a fault of its own (ZeroDivisionError" in window.status.message.text()
