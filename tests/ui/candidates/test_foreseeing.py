import os
import signal
from dataclasses import replace
from itertools import pairwise
from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from workbench.book.structure import TAILORED
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.edits import SetCandidates
from workbench.jobs.desk.journal import Change
from workbench.progress import Progress, finish
from workbench.ui.candidates.asking import Asker
from workbench.ui.candidates.foreseeing import Foreseer
from workbench.ui.candidates.panel import CandidatesPanel

PATIENCE = 120_000


class Reading:
    """The window, on the first of two sentences of middling length that have two candidates each."""

    def __init__(self, workspace, qtbot):
        self.workspace, self.sitting, self.qtbot = workspace, workspace.sitting, qtbot
        self.panel, self.foreseer = workspace.findChild(CandidatesPanel), workspace.findChild(Foreseer)
        self.asker, self.desk, self.listing = (
            workspace.findChild(Asker),
            self.sitting.desk,
            self.panel.listing,
        )
        order, source = self.desk.order, self.desk.renderings["source"]
        pairs = pairwise(order)
        self.first, self.second = next(p for p in pairs if all(50 < len(source[s].plain) < 200 for s in p))
        fewer = {segment: self.desk.candidates[segment][:2] for segment in (self.first, self.second)}
        self.sitting.do(Change("", [SetCandidates(fewer)]))
        self.complaints = []
        self.sitting.failed.connect(self.complaints.append)
        self.sitting.go_to(self.first)
        workspace.reader.write()

    def pause_ends(self):
        with self.qtbot.waitSignal(self.foreseer.pause.timeout):
            self.foreseer.pause.start(0)

    def stays_asleep(self):
        self.pause_ends()
        self.qtbot.wait(500)
        return not self.asker.model.awake

    def until_foreseen(self, segment):
        self.qtbot.waitUntil(lambda: bool(self.foreseer.of(segment)), timeout=PATIENCE)

    def foreseen(self):
        return [row.candidate for row in self.listing.rows if row.foreseen]

    def numbered(self):
        return [(row.number, row.candidate) for row in self.listing.rows if row.number]

    def saved(self):
        assert not self.sitting.save()
        return finish(open_desk(self.desk.path))


@pytest.fixture
def reading(workspace, qtbot):
    return Reading(workspace, qtbot)


def test_alternatives_await_the_reader_and_change_nothing_until_picked_or_kept(reading, qtbot):
    before, numbered = reading.saved(), reading.numbered()
    reading.listing.setCurrentRow(1)
    reading.until_foreseen(reading.second)
    assert reading.foreseen() and reading.numbered() == numbered and reading.listing.currentRow() == 1
    after = reading.saved()
    assert (dict(after.candidates), after.renderings) == (dict(before.candidates), before.renderings)
    assert dict(reading.desk.candidates) == dict(before.candidates) and not reading.sitting.journal.undoable

    waiting = reading.foreseen()
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert reading.saved().candidates[reading.first] == (*before.candidates[reading.first], *waiting)

    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    last, index = reading.foreseen()[-1], len(reading.listing.rows) - 1
    reading.listing.setCurrentRow(index)
    point = QPoint(18, reading.listing.point_of(index, 0).y())
    qtbot.mouseClick(reading.listing.viewport(), Qt.MouseButton.LeftButton, pos=point)
    after = reading.saved()
    assert after.candidates[reading.second] == (*before.candidates[reading.second], last)
    assert after.renderings[TAILORED][reading.second] == last.text and reading.second in after.pinned
    assert not reading.complaints


def test_no_model_starts_while_a_job_runs_the_panel_is_hidden_or_the_user_has_said_no(reading, qtbot, item):
    released = Event()

    def job():
        yield Progress("Translating")
        released.wait(60)

    reading.sitting.run(job())
    asleep = reading.stays_asleep()
    released.set()
    assert asleep
    reading.workspace.tools.hide()
    qtbot.waitUntil(lambda: not reading.sitting.runner.busy)
    assert reading.stays_asleep()
    item("Look Ahead").trigger()
    reading.workspace.tools.show()
    assert reading.stays_asleep()
    item("Look Ahead").trigger()
    reading.pause_ends()
    qtbot.waitUntil(lambda: reading.asker.model.awake, timeout=PATIENCE)


def test_every_key_puts_off_the_fetching(reading, qtbot):
    reading.foreseer.pause.stop()
    qtbot.keyClick(QApplication.focusWidget(), "a")
    assert reading.foreseer.pause.isActive() and reading.foreseer.pause.interval() >= 1000


def test_a_model_that_is_not_on_this_computer_is_neither_fetched_nor_complained_of(reading):
    run = reading.desk.run
    reading.desk.run = replace(run, recipe=replace(run.recipe, model="nobody/absent"))
    assert reading.stays_asleep() and not reading.complaints and not reading.foreseen()


def test_a_model_that_crashes_unasked_is_left_asleep_in_silence(reading, qtbot):
    reading.pause_ends()
    qtbot.waitUntil(lambda: reading.asker.model.awake, timeout=PATIENCE)
    os.kill(reading.asker.model._process._child.pid, signal.SIGKILL)
    qtbot.waitUntil(reading.asker.idle.isActive, timeout=PATIENCE)
    assert reading.stays_asleep() and not reading.complaints
