"""Whole other translations of the current sentence and the next few, fetched before the user gets there."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.book.candidate import Candidate
from workbench.devices import preference
from workbench.engines.search import FORKS
from workbench.errors import CopiaError
from workbench.jobs.desk.live import Found, Sentence
from workbench.jobs.desk.picking import unseen
from workbench.ui.candidates.asking import Asker
from workbench.ui.preferences import recall, remember
from workbench.ui.sitting import Sitting

AHEAD = 3  # sentences after the current one
_SHOWN = 4
_KEPT = 500  # sentences
_LONGEST = 600  # characters; a longer sentence would hold a core for seconds
_PAUSE, _PAUSE_TO_WAKE = 400, 2000  # milliseconds with no key, before a model is asked or is started
_PREFERENCE = "candidates/ahead"


class Foreseer(QObject):
    """Nothing is stored, so reading a book changes nothing in it. Nobody asked, so no failure is told.

    It has a thread of its own and the model answers two questions at once, so none of the user's waits.
    """

    arrived = Signal(int)  # the segment

    def __init__(self, sitting: Sitting, asker: Asker, parent: QObject) -> None:
        super().__init__(parent)
        self._sitting, self._asker, self._lane = sitting, asker, sitting.lane()
        self.enabled: bool = recall(_PREFERENCE, True)
        self._found: dict[Sentence, Found] = {}
        self._watched = self._begun = self._under_way = False
        self._woken = 0, ""  # the run and the device that the model was last started for
        self._failed = 0  # the run whose model has stopped while nobody was asking
        self.pause = QTimer(self, singleShot=True)
        self.pause.timeout.connect(self._fetch)
        sitting.moved.connect(self._moved)
        for signal in (sitting.changed, sitting.runner.busy_changed, asker.busy_changed):
            signal.connect(self._wait)
        sitting.closing.connect(self.pause.stop)

    def of(self, segment: int) -> list[Candidate]:
        """The sound ones that the segment does not have."""
        desk = self._sitting.desk
        if not (self.enabled and self._found and desk.run and segment in desk.candidates):
            return []
        found = self._found.get(Sentence.of(desk, segment), ())
        return unseen(desk, segment, (each for each in found if each.sound))[:_SHOWN]

    def enable(self, on: bool) -> None:
        self.enabled = on
        remember(_PREFERENCE, on)
        self.arrived.emit(self._sitting.current)
        self._moved()

    def watch(self, on: bool) -> None:
        """Nothing is fetched unless it would be seen."""
        self._watched = on
        self._wait()

    def _moved(self) -> None:
        self._begun = True  # a book that has only been opened starts no model
        self._wait()

    def _wait(self) -> None:
        self.pause.start(_PAUSE if self._asker.model.awake else _PAUSE_TO_WAKE)

    def _wanted(self) -> Iterator[Sentence]:
        sitting, desk = self._sitting, self._sitting.desk
        later = islice(desk.order, desk.places[sitting.current].index + 1, None)
        shown = (segment for segment in later if sitting.only is None or segment in sitting.only)
        for segment in (sitting.current, *islice(shown, AHEAD)):
            sentence = Sentence.of(desk, segment)
            short = len(sentence.passage[sentence.index].plain) <= _LONGEST
            if segment in desk.candidates and short and not sentence.verbatim and sentence not in self._found:
                yield sentence

    def _fetch(self) -> None:
        asker, run = self._asker, self._sitting.desk.run
        # Any other search has stored its whole alternatives already.
        if not (self.enabled and self._watched and self._begun and run and run.recipe.search == FORKS):
            return
        if self._under_way or asker.doing or self._sitting.runner.busy:
            return
        awake = asker.model.awake
        if (self._failed == run.id and not awake) or not (sentence := next(self._wanted(), None)):
            return
        self._under_way = True
        if awake and self._woken == (run.id, preference()):
            asker.idle.stop()
            self._lane.submit(lambda: self._translate(sentence), lambda found: self._keep(sentence, found))
        else:
            self._woken = run.id, preference()
            asker.wake(sentence, lambda: self._go_on(sentence))

    def _translate(self, sentence: Sentence) -> Found:
        try:
            return self._asker.model.translate(sentence) if self._asker.model.awake else ()
        except (CopiaError, OSError):
            return ()

    def _keep(self, sentence: Sentence, found: Found) -> None:
        self._found[sentence] = found
        if len(self._found) > _KEPT:
            del self._found[next(iter(self._found))]
        self.arrived.emit(sentence.segment)
        self._go_on(sentence)

    def _go_on(self, sentence: Sentence) -> None:
        self._under_way = False
        self._failed = 0 if self._asker.model.awake else sentence.run
        if not self._asker.doing:
            self._asker.idle.start()
        if not self.pause.isActive():
            self.pause.start(0)
