"""Questions for the live model, put on another thread, and the sentences that it translates unasked."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.live import Found, LiveModel, ModelMissing, Sentence
from workbench.jobs.desk.picking import append
from workbench.jobs.engines import leaving_notice
from workbench.ui.sitting import Sitting

_IDLE = 5 * 60_000  # milliseconds after which the model gives its memory back
_SETTLED = 300  # and for which a sentence must stay current before it is translated unasked
_FILLING = "Translating…"

Question = Callable[[LiveModel, Sentence], Found]


class Asker(QObject):
    """Of each kind of question only the latest is answered, and none about a segment that has gone."""

    busy_changed = Signal()

    def __init__(self, sitting: Sitting, parent: QObject) -> None:
        super().__init__(parent)
        self._sitting, self._lane = sitting, sitting.lane()
        self.model = LiveModel()
        self._latest: dict[str, Sentence] = {}
        self._told = 0  # the run for which the user knows where the text goes
        self._tried: set[Sentence] = set()
        self._owed: list[int] = []  # left without candidates by a split or merge, wherever the user goes next
        self.idle = QTimer(self, singleShot=True, interval=_IDLE)
        self.idle.timeout.connect(lambda: self._lane.submit(self.model.rest))
        self._settled = QTimer(self, singleShot=True, interval=_SETTLED)
        self._settled.timeout.connect(self._fill_gap)
        for signal in (sitting.moved, sitting.runner.busy_changed, self.busy_changed):
            signal.connect(self._watch)
        sitting.changed.connect(self._changed)
        sitting.closing.connect(self._close)
        self._watch()

    @property
    def doing(self) -> str:
        """What is being waited for, in words; or nothing."""
        return next(reversed(self._latest), "")

    def ask(self, doing: str, question: Question, then: Callable[[Found], Any]) -> None:
        """Put a question about the current sentence. `doing` names its kind, in words for the user."""
        try:
            sentence = Sentence.of(self._sitting.desk, self._sitting.current)
        except CopiaError as error:
            self._sitting.said.emit(str(error))
        else:
            if sentence.ask and self._told != sentence.run and (notice := leaving_notice(sentence.model)):
                self._told = sentence.run
                self._sitting.said.emit(notice)
            self._put(doing, sentence, question, then)

    def wake(self, sentence: Sentence, then: Callable[[], Any]) -> None:
        """Start the model on the thread that any question would start it on. It may fail to."""
        nothing = replace(sentence, passage=(Text(),), index=0)

        def work() -> None:
            with suppress(CopiaError, OSError):
                self.model.translate(nothing)

        self._lane.submit(work, lambda _: then())

    def withdraw(self, doing: str) -> None:
        if self._latest.pop(doing, None):
            self.busy_changed.emit()

    def _put(self, doing: str, sentence: Sentence, question: Question, then: Callable[[Found], Any]) -> None:
        def work() -> Found | Exception:
            try:
                return question(self.model, sentence) if self._latest.get(doing) is sentence else ()
            except (CopiaError, OSError) as error:
                return error

        def answer(found: Found | Exception) -> None:
            self.idle.start()
            if self._latest.get(doing) is not sentence:
                return
            self.withdraw(doing)
            if isinstance(found, Exception):
                if not (doing == _FILLING and (sentence.ask or isinstance(found, ModelMissing))):
                    self._sitting.failed.emit(str(found))
            elif sentence.stands_in(self._sitting.desk):
                then(found)

        self._latest[doing] = sentence
        self.idle.stop()
        self.busy_changed.emit()
        self._lane.submit(work, answer)

    def _watch(self) -> None:
        self._settled.start()

    def _changed(self, touched: Touched) -> None:
        if touched.structure:
            self._owed = self._gaps()

    def _gaps(self) -> list[int]:
        """The segments to translate unasked, the current one first."""
        desk, current = self._sitting.desk, self._sitting.current
        near = (each.id for each in desk.places[current].paragraph.segments)
        wanted = dict.fromkeys((current, *self._owed, *near))
        return [segment for segment in wanted if segment in desk.places and segment not in desk.candidates]

    def _fill_gap(self) -> None:
        """One at a time: each answer starts the wait for the next."""
        sitting = self._sitting
        if not sitting.desk.run or sitting.runner.busy or _FILLING in self._latest:
            return
        gaps = (Sentence.of(sitting.desk, segment) for segment in self._gaps())
        if not (sentence := next((each for each in gaps if each not in self._tried), None)):
            return
        segment = sentence.segment
        untold = self._told != sentence.run and sentence.ask and leaving_notice(sentence.model)
        if untold or (sentence.ask and segment not in self._owed):
            return  # reading a book starts no other program, and no text leaves this machine unasked

        def translate(model: LiveModel, asked: Sentence) -> Found:
            self._tried.add(sentence)  # so that one which crashes the model does not do so at every visit
            return model.translate(asked)

        def store(found: Found) -> None:
            if found:
                self._tried.discard(sentence)
                if segment not in sitting.desk.candidates and not sitting.runner.busy:
                    sitting.do(append(sitting.desk, segment, found))

        self._put(_FILLING, sentence, translate, store)

    def _close(self) -> None:
        self._settled.stop()
        self._latest.clear()
        self.model.close()
