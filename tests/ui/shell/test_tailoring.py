import shutil

import pytest

from workbench.jobs.desk.desk import open_desk
from workbench.jobs.tailor import tailor
from workbench.progress import finish
from workbench.tailoring.classifier import SHIPPED, classifier_for
from workbench.ui.candidates.panel import CandidatesPanel
from workbench.ui.new_project import NewProjectDialog
from workbench.ui.shell.tailoring import TailorDialog
from workbench.ui.shell.translating import TranslateDialog

PATIENCE = 60_000


def select(box, value):
    box.setCurrentIndex(box.findData(value))


def test_the_book_is_ranked_by_the_users_classifier_in_one_step_of_undo(
    workspace, item, shown, qtbot, tmp_path
):
    sitting, own = workspace.sitting, shutil.copy(SHIPPED / "de.npz", tmp_path / "own.npz")
    desk, before = sitting.desk, sitting.desk.snapshot()
    item("Tailor with").trigger()
    dialog = shown(TailorDialog)
    select(dialog.fields.choice, "ranked")
    dialog.fields.rank.setValue(1)
    qtbot.keyClicks(dialog.fields.classifier.line, "own")
    dialog.start.click()
    qtbot.waitUntil(lambda: "no classifier" in dialog.problem.text() and dialog.start.isEnabled())
    qtbot.keyClicks(dialog.fields.classifier.line, ".npz")
    dialog.start.click()
    qtbot.waitUntil(lambda: desk.aim.method == "ranked", timeout=PATIENCE)
    assert not sitting.save()
    assert finish(open_desk(desk.path)).aim.classifier == str(own)

    sitting.go_to(next(s for s in desk.order if sum(each.sound for each in desk.candidates[s]) > 1))
    listing = workspace.findChild(CandidatesPanel).listing
    qtbot.waitUntil(
        lambda: any(row.reason.startswith("Chosen: rank 1") and row.original for row in listing.rows),
        timeout=PATIENCE,
    )
    texts = [row.candidate.text.plain for row in listing.rows]
    assert [row.original for row in listing.rows] == pytest.approx(classifier_for("de").probabilities(texts))
    assert max((row for row in listing.rows if row.candidate.sound), key=lambda row: row.original).chosen
    sitting.undo()
    assert (desk.aim, desk.renderings) == (before.aim, before.renderings)


def test_keeping_the_tenses_is_remembered_until_it_is_asked_otherwise(workspace, item, shown, qtbot):
    desk = workspace.sitting.desk
    item("Tailor with").trigger()
    dialog = shown(TailorDialog)
    assert dialog.fields.simple_past.isChecked()
    dialog.fields.simple_past.setChecked(False)
    dialog.start.click()
    qtbot.waitUntil(lambda: bool(desk.aim.keep_tenses), timeout=PATIENCE)
    assert not workspace.sitting.save()
    copy = shutil.copy(desk.path, desk.path.with_name("copy.copia"))
    for asked, kept in [(None, True), (False, None), (None, None), (True, True)]:
        finish(tailor(copy, keep_tenses=asked))
        assert finish(open_desk(copy)).aim.keep_tenses is kept


def test_a_project_whose_classifier_has_gone_opens_and_says_so(window, project, tmp_path, qtbot):
    own = shutil.copy(SHIPPED / "de.npz", tmp_path / "own.npz")
    finish(tailor(project, classifier=own))
    own.unlink()
    window.open(project)
    qtbot.waitUntil(lambda: "no classifier at" in window.status.message.text(), timeout=PATIENCE)
    rows = window.workspace.findChild(CandidatesPanel).listing.rows
    assert {row.original for row in rows} == {None}


def test_a_book_begun_with_the_papers_method_gets_the_papers_search(window, story, item, shown, qtbot):
    window.open(story)
    dialog = shown(NewProjectDialog)
    dialog.model.setCurrentText("google-t5/t5-small")
    select(dialog.method, "ranked")
    dialog.start.click()
    qtbot.waitUntil(lambda: "rank 10 of 20" in window.status.message.text(), timeout=PATIENCE)
    item("Translate again").trigger()
    dialog = shown(TranslateDialog)
    assert (dialog.fields.method, dialog.search.currentData()) == ("ranked", "wide")
    select(dialog.search, "diverse")
    assert dialog.candidates.value() == 21
    dialog.reject()
