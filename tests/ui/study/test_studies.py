import json

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPlainTextEdit, QPushButton

from workbench.book.study import Plan, Role
from workbench.book.text import Text
from workbench.jobs.desk.edits import SetDraft
from workbench.jobs.desk.journal import Change
from workbench.jobs.study import study_results
from workbench.jobs.study.answering import begin
from workbench.jobs.study.sampling import draw
from workbench.progress import finish
from workbench.ui.study.booth import Booth
from workbench.ui.study.planning import PlanDialog
from workbench.ui.study.results import ResultsDialog, SaveDialog


@pytest.fixture
def keys(qtbot):
    def keys(dialog, *pressed):
        dialog.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is dialog)
        for each in pressed:
            if each in ("Return", "Esc", "Alt+Left", "Alt+C"):
                qtbot.keySequence(QApplication.focusWidget(), QKeySequence(each))
            else:
                qtbot.keyClicks(QApplication.focusWidget(), each)

    return keys


@pytest.fixture
def booth(workspace, item, shown, keys):
    """A study of two sentences, machine against draft, with Rater A at its first question."""
    sitting = workspace.sitting
    sitting.do(Change("writing", [SetDraft({s: Text(f"<b>Satz {s}.") for s in sitting.desk.order}, "typed")]))
    sitting.do(begin(finish(draw(sitting.desk, Plan(("plain", "draft"), "tailored", size=2)))))
    item("Take part").trigger()
    keys(booth := shown(Booth), "Rater A", "Return")
    return booth


def stored(workspace, name="Rater A"):
    assert not workspace.sitting.save()
    return study_results(workspace.sitting.desk.path)[0].study.raters[name].answers


def on_show(booth):
    widgets = (w for kind in (QLabel, QPushButton, QPlainTextEdit) for w in booth.findChildren(kind))
    return " ".join(
        w.toPlainText() if isinstance(w, QPlainTextEdit) else w.text() for w in widgets if w.isVisible()
    )


def test_a_study_is_made_from_the_menu(workspace, item, shown):
    assert not item("Study results").isEnabled()
    item("New study").trigger()
    dialog = shown(PlanDialog)
    dialog.count.setValue(3)
    dialog.start.click()
    shown(Booth)
    (study,) = workspace.sitting.desk.studies.values()
    assert (study.plan.systems, len(study.items)) == (("plain", "tailored"), 3)
    assert item("Study results").isEnabled()


def test_a_reader_sees_nothing_but_the_sentence(window, workspace, booth, keys):
    (study,) = workspace.sitting.desk.studies.values()
    for pressed in (("Return", "4"), ("Return", "4"), ("4",), ("4",)):
        text = booth.questions.text.toPlainText()
        rest = on_show(booth).replace(text, "", 1).lower()
        secrets = [t for each in study.items for t in (each.source, each.reference, *each.versions.values())]
        assert text in secrets
        assert [s for s in (*secrets, "plain", "machine", "draft", "tailored") if s.lower() in rest] == []
        assert not workspace.isVisible()
        keys(booth, *pressed)
    keys(booth, "Esc", "Esc", "Esc")
    assert (workspace.isVisible(), window.windowTitle()) == (False, "Copia")
    keys(booth, "Return")
    assert workspace.isVisible()
    assert "sample.copia" in window.windowTitle()


def test_other_windows_go_until_the_booth_is_closed(workspace, booth, item, shown):
    booth.accept()
    (other := QDialog(workspace)).show()
    item("Take part").trigger()
    booth = shown(Booth)
    assert not other.isVisible()
    booth.close()
    assert other.isVisible()


def test_a_rater_stops_in_mid_word_and_carries_on(workspace, booth, keys, item, shown, qtbot):
    keys(booth, "3 Boote", "Return", "6", "Halb fer")
    waiting = booth.questions.text.toPlainText()
    assert {(a.rating, a.paraphrase) for a in stored(workspace).values()} == {
        (6, "3 Boote"),
        (None, "Halb fer"),
    }
    booth.accept()
    item("Take part").trigger()
    keys(booth := shown(Booth), "Alt+C")
    qtbot.waitUntil(booth.questions.isVisible)
    assert (booth.questions.text.toPlainText(), booth.questions.paraphrase.text()) == (waiting, "Halb fer")


def test_only_the_last_answer_can_be_changed_and_a_held_key_answers_once(workspace, booth, keys):
    keys(booth, "Return", "1", "Return", "2", "Alt+Left", "Alt+Left", "7", "8")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_7, Qt.KeyboardModifier.NoModifier, "7", True)
    QApplication.sendEvent(QApplication.focusWidget(), held)
    assert sorted(answer.rating for answer in stored(workspace).values()) == [1, 7]


def test_a_rater_is_told_when_answers_are_not_being_saved(workspace, booth, keys, qtbot):
    path = workspace.sitting.desk.path
    stored(workspace)
    away = path.rename(path.with_suffix(".away"))
    keys(booth, "Return", "5")
    qtbot.waitUntil(booth.trouble.isVisible)
    away.rename(path)
    assert [answer.rating for answer in stored(workspace).values()] == [5]
    qtbot.waitUntil(booth.trouble.isHidden)


def test_from_answers_to_numbers_and_back_to_the_book(workspace, booth, keys, item, shown, qtbot, tmp_path):
    keys(booth, "<i>eins", "Return", "7", "zwei", "Return", "7", "1", "1", "Return")
    booth.lobby.role.setCurrentIndex(booth.lobby.role.findData(Role.JUDGE.value))
    keys(booth, "Rater B", "Return")
    (study,) = workspace.sitting.desk.studies.values()
    assert booth.questions.reference.toPlainText() in [each.reference for each in study.items]
    keys(booth, *"222222", "Return")
    assert len(stored(workspace, "Rater B")) == 6
    booth.lobby.leave.click()

    item("Study results").trigger()
    dialog = shown(ResultsDialog)
    qtbot.waitUntil(dialog.export.isEnabled, timeout=20_000)
    assert [dialog.numbers.item(1, column).text() for column in (0, 1, 2, 4)] == [
        "My draft",
        "2",
        "4.00",
        "7.00",
    ]
    dialog.numbers.setCurrentCell(1, 4)
    assert dialog.sentences.topLevelItemCount() == 1
    assert "<b>Satz" in dialog.answers.toPlainText()
    assert "Rater A: 7, read as" in dialog.answers.toPlainText()
    for index in range(dialog.tabs.count()):
        dialog.tabs.setCurrentIndex(index)
    assert (dialog.numbers.item(1, 0).text(), dialog.sentences.topLevelItemCount()) == ("Rater B", 0)

    dialog.export.click()
    (saving := shown(SaveDialog)).what.setCurrentIndex(1)
    saving.file.fill(file := tmp_path / "answers.json")
    with qtbot.waitSignal(saving.accepted):
        saving.start.click()
    assert len(json.loads(file.read_text())[0]["rows"]) == 10

    dialog.tabs.setCurrentIndex(0)
    dialog.jump.click()
    assert (workspace.sitting.current,) in [each.segments for each in study.items]
