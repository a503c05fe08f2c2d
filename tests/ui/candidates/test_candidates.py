import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.book.structure import DRAFT, PLAIN, TAILORED
from workbench.book.text import Text
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.edits import SetCandidates, SetTailored
from workbench.jobs.desk.journal import Change
from workbench.jobs.new import submit
from workbench.progress import finish
from workbench.ui.candidates.asking import Asker
from workbench.ui.candidates.completing import Completer
from workbench.ui.candidates.foreseeing import Foreseer
from workbench.ui.candidates.panel import CandidatesPanel

Key, Ctrl = Qt.Key, Qt.KeyboardModifier.ControlModifier
PATIENCE = 60_000


class Bench:
    """The window, on a sentence with five candidates, one of which is the tailored text."""

    def __init__(self, workspace, qtbot):
        self.workspace, self.sitting, self.qtbot = workspace, workspace.sitting, qtbot
        self.panel, self.asker = workspace.findChild(CandidatesPanel), workspace.findChild(Asker)
        self.completer, self.editor = workspace.findChild(Completer), workspace.reader.editor
        workspace.findChild(Foreseer).enable(False)
        self.desk, self.listing = self.sitting.desk, self.panel.listing
        offers = self.desk.candidates
        self.segment = next(
            each
            for each in self.desk.order
            if len(offers[each]) == 5 and 40 < len(offers[each][0].text.plain) < 120
            if self.desk.shown_candidate(each)
            # One word for another may move no gauge; another length does.
            if len({len(offer.text.plain.split()) for offer in offers[each]}) > 1
        )
        self.original = offers[self.segment]
        self.sitting.go_to(self.segment)
        workspace.reader.write()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(QApplication.focusWidget(), key, modifier)

    def click(self, point):
        self.qtbot.mouseClick(self.listing.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def answered(self):
        self.qtbot.waitUntil(lambda: not self.asker.doing, timeout=PATIENCE)

    def text(self, rendering):
        return self.desk.renderings[rendering].get(self.segment)

    def shown(self):
        return [row.candidate for row in self.listing.rows]

    def saved(self):
        assert not self.sitting.save()
        return finish(open_desk(self.desk.path))


@pytest.fixture
def bench(workspace, qtbot):
    return Bench(workspace, qtbot)


def test_each_candidate_shows_its_differences_its_effect_and_a_reason(bench, qtbot):
    assert bench.shown() == list(bench.original)
    assert [row.candidate.text for row in bench.listing.rows if row.chosen] == [bench.text(TAILORED)]
    assert sum(bool(row.differences) for row in bench.listing.rows) >= 3
    qtbot.waitUntil(lambda: all(row.reason and row.effects for row in bench.listing.rows), timeout=PATIENCE)
    assert [any(row.effects) for row in bench.listing.rows if row.chosen] == [False]
    assert any(any(row.effects) for row in bench.listing.rows)
    assert not bench.asker.model.awake


def test_keys_and_clicks_pick_pin_and_unpin(bench):
    before = bench.text(TAILORED)
    bench.press(Key.Key_3, Ctrl)
    assert [row.pinned for row in bench.listing.rows] == [False, False, True, False, False]
    assert bench.text(DRAFT) is None
    bench.click(QPoint(18, bench.listing.point_of(1, 0).y()))
    assert bench.text(TAILORED) == bench.original[1].text
    assert bench.segment in bench.saved().pinned
    bench.press(Key.Key_9, Ctrl)
    bench.press(Key.Key_0, Ctrl)
    assert bench.text(TAILORED) == bench.original[1].text
    assert bench.segment not in bench.saved().pinned
    for _ in range(3):
        bench.sitting.undo()
    assert bench.text(TAILORED) == before and bench.segment not in bench.desk.pinned


def test_a_combined_sentence_is_the_chosen_row_and_shifts_no_number(bench, qtbot):
    text = Text(bench.original[0].text.plain + " Ja.")
    bench.sitting.do(Change("tailoring", [SetTailored({bench.segment: text})]))
    first = bench.listing.rows[0]
    assert (first.candidate.text, first.chosen, first.figures[1]) == (text, True, "")
    assert [row.number for row in bench.listing.rows] == [None, 1, 2, 3, 4, 5]
    qtbot.waitUntil(lambda: all(row.reason for row in bench.listing.rows), timeout=PATIENCE)
    bench.press(Key.Key_P, Ctrl | Qt.KeyboardModifier.ShiftModifier)
    assert bench.listing.rows[0].pinned
    bench.press(Key.Key_2, Ctrl)
    assert bench.text(TAILORED) == bench.original[1].text
    bench.click(QPoint(18, bench.listing.point_of(0, 0).y()))
    saved = bench.saved()
    assert saved.renderings[TAILORED][bench.segment] == text and bench.segment in saved.pinned
    assert saved.candidates[bench.segment] == bench.original


def test_a_combined_sentence_gives_alternatives_from_its_own_words(bench):
    text = Text("Gestern " + bench.original[0].text.plain)
    bench.sitting.do(Change("tailoring", [SetTailored({bench.segment: text})]))
    bench.click(bench.listing.point_of(0, len("Gestern ") + 1))
    bench.answered()
    assert bench.shown() and text not in [each.text for each in bench.shown()]
    assert all(each.text.plain.startswith("Gestern ") for each in bench.shown())


def test_more_candidates_are_appended_and_a_killed_model_starts_again(bench, qtbot):
    bench.press(Key.Key_R, Ctrl)
    qtbot.waitUntil(lambda: bench.asker.model.awake, timeout=PATIENCE)
    with qtbot.waitSignal(bench.sitting.failed, timeout=PATIENCE) as failure:
        bench.asker.model._process._child.kill()
    assert "stopped unexpectedly" in failure.args[0]
    assert bench.shown() == list(bench.original)
    for dialog in QApplication.topLevelWidgets():
        if dialog.isModal():
            dialog.close()

    bench.panel.ask_for_more()
    bench.answered()
    now = bench.saved().candidates[bench.segment]
    assert now[:5] == bench.original and len({each.text.plain for each in now}) == 9
    assert bench.shown() == list(now) and bench.text(PLAIN) == bench.original[0].text
    assert not bench.sitting.journal.undoable

    bench.asker.idle.start(1)
    qtbot.waitUntil(lambda: not bench.asker.model.awake)


def test_a_word_gives_alternatives_by_click_and_by_keyboard(bench):
    plain = bench.original[0].text.plain
    first, second = plain.split()[:2]
    bench.click(bench.listing.point_of(0, len(first) + 2))
    bench.answered()
    assert second in bench.panel.heading() and bench.segment not in bench.desk.pinned
    assert all(each.text.plain.split()[0] == first for each in bench.shown())
    assert second not in [each.text.plain.split()[1] for each in bench.shown()]
    bench.press(Key.Key_Escape)
    assert bench.shown() == list(bench.original)

    bench.workspace.reader.write()
    bench.press(Key.Key_R, Ctrl | Qt.KeyboardModifier.ShiftModifier)
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Space):
        bench.press(key)
    bench.answered()
    wanted = bench.shown()[-1]
    assert wanted not in bench.original
    bench.press(Key.Key_End)
    bench.press(Key.Key_Return)
    assert bench.text(TAILORED) == wanted.text and bench.editor.hasFocus()
    assert bench.saved().candidates[bench.segment] == (*bench.original, wanted)


def test_a_completion_is_offered_accepted_or_dropped_but_never_replaces_typing(bench, qtbot):
    qtbot.keyClicks(bench.editor, "Da")
    bench.press(Key.Key_Space, Ctrl)
    qtbot.keyClicks(bench.editor, "n")
    bench.panel.ask_for_more()  # answered after the completion would have been
    bench.answered()
    assert not bench.completer.isVisible() and bench.text(DRAFT).plain == "Dan"

    for dismissal in (Key.Key_Escape, Key.Key_N):
        bench.press(Key.Key_Space, Ctrl)
        qtbot.waitUntil(bench.completer.isVisible, timeout=PATIENCE)
        bench.press(dismissal)
        assert not bench.completer.isVisible()
    assert bench.text(DRAFT).plain == "Dann"

    bench.press(Key.Key_Space, Ctrl)
    qtbot.waitUntil(bench.completer.isVisible, timeout=PATIENCE)
    wanted = bench.completer.listing.rows[1].candidate.text.plain
    bench.press(Key.Key_Down)
    bench.press(Key.Key_Tab)
    assert bench.text(DRAFT).plain == wanted and wanted.startswith("Dann")
    assert (bench.sitting.current, bench.editor.offset()) == (bench.segment, len(wanted))
    bench.sitting.undo()
    assert bench.text(DRAFT).plain == "Dann"

    bench.press(Key.Key_Space, Ctrl)
    qtbot.waitUntil(bench.completer.isVisible, timeout=PATIENCE)
    window, listing = bench.workspace.window(), bench.completer.listing
    point = listing.viewport().mapTo(window, listing.point_of(1, 2))
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    assert bench.text(DRAFT).plain == wanted and bench.editor.hasFocus()


def test_a_sentence_without_candidates_is_translated_unasked_and_the_model_goes_with_the_window(bench, qtbot):
    bench.sitting.do(Change("", [SetCandidates({bench.segment: ()}), SetTailored({bench.segment: None})]))
    bench.sitting.step(1)
    bench.sitting.step(-1)
    assert bench.panel.notice.isVisible()
    qtbot.waitUntil(lambda: bool(bench.shown()), timeout=PATIENCE)
    assert bench.saved().renderings[TAILORED][bench.segment] == bench.shown()[0].text
    child = bench.asker.model._process._child
    bench.workspace.window().close()
    assert child.poll() is not None


def test_an_untranslated_book_says_how_to_translate_it(window, story, tmp_path, qtbot):
    finish(submit(story, "en", "de")).store(tmp_path / "story.copia")
    window.open(tmp_path / "story.copia")
    qtbot.waitUntil(lambda: bool(window.workspace), timeout=PATIENCE)
    notice = window.workspace.findChild(CandidatesPanel).notice
    qtbot.waitUntil(notice.isVisible)
    qtbot.waitUntil(lambda: "Ctrl+T" in notice.text())
    with qtbot.waitSignal(window.workspace.sitting.said) as said:
        qtbot.keyClick(window, Key.Key_R, Ctrl)
    assert "not been translated" in said.args[0]
