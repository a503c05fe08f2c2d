import pytest
from PySide6.QtCore import Qt

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, TAILORED
from workbench.book.text import Text
from workbench.jobs.desk.edits import SetDraft, SetTailored
from workbench.jobs.desk.journal import Change
from workbench.ui.gauges.dial import DialPanel


@pytest.fixture
def dial(workspace):
    return workspace.findChild(DialPanel)


def planned(dial, qtbot):
    qtbot.waitUntil(lambda: dial.plan is not None, timeout=20_000)
    return dial.plan


def test_the_dial_previews_then_applies_one_change_that_can_be_undone(window, workspace, gauges, dial, qtbot):
    sitting, desk = workspace.sitting, workspace.sitting.desk
    sitting.do(Change("typing", [SetDraft({desk.order[4]: Text("Meine Worte.")}, "typed")]))
    before = desk.snapshot()
    for _ in range(12):
        qtbot.keyClick(window, Qt.Key.Key_F8)
    plan = planned(dial, qtbot)
    assert dial.verdict.text().startswith(f"{len(plan.texts)} sentences would change. This is as plain")
    marks = gauges.views["mtld"].scale
    qtbot.waitUntil(lambda: "after" in marks.marks)
    foreseen = marks.marks["after"]
    assert foreseen < marks.marks["now"]
    assert desk.renderings == before.renderings

    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: marks.marks["now"] == foreseen and "after" not in marks.marks)
    assert desk.aim == plan.aim
    assert desk.renderings[DRAFT] == before.renderings[DRAFT]
    sitting.undo()
    assert (desk.renderings, desk.aim) == (before.renderings, before.aim)


def test_escape_drops_the_preview(window, workspace, gauges, dial, qtbot):
    dial.targets[PLAIN].trigger()
    planned(dial, qtbot)
    qtbot.waitUntil(lambda: "→" in gauges.views["mtld"].figure.text())
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: "→" not in gauges.views["mtld"].figure.text())
    assert not workspace.sitting.journal.undoable
    assert not dial.slider.hasFocus()


def test_a_pick_made_during_the_preview_survives_it(workspace, dial, qtbot):
    sitting, desk = workspace.sitting, workspace.sitting.desk
    dial.targets[PLAIN].trigger()
    segment = next(iter(planned(dial, qtbot).texts))
    picked = desk.renderings[TAILORED][segment]
    sitting.do(Change("pick", [SetTailored({segment: picked}, {segment})]))
    qtbot.keyClick(dial.slider, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: desk.aim.method == PLAIN, timeout=20_000)
    assert desk.renderings[TAILORED] == desk.renderings[PLAIN] | {segment: picked}
    assert desk.pinned == {segment}


def test_a_target_that_cannot_be_met_or_measured_says_so(dial, qtbot):
    dial.aim("900")
    planned(dial, qtbot)
    assert "900 is out of reach" in dial.verdict.text()
    dial.targets[DRAFT].trigger()
    qtbot.waitUntil(lambda: "no draft to measure" in dial.verdict.text())
    assert not dial.apply_button.isEnabled()
    dial.targets[REFERENCE].trigger()
    assert planned(dial, qtbot).aim.asked == REFERENCE


def test_confirming_pages_refines_the_target_in_view(workspace, dial, qtbot):
    sitting, desk = workspace.sitting, workspace.sitting.desk
    pages = {segment: desk.renderings[PLAIN][segment] for segment in desk.order[:40]}
    sitting.do(Change("typing", [SetDraft(pages, "typed")]))
    dial.targets[DRAFT].trigger()
    estimated = planned(dial, qtbot).aim.target
    assert "Confirm 200 words" in dial.verdict.text()
    sitting.do(Change("confirming", [SetDraft(pages, "typed", set(pages))]))
    assert planned(dial, qtbot).aim.target.mtld.value < estimated.mtld.value
    assert "confirmed words put the MTLD at" in dial.verdict.text()
