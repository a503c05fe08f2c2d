"""A project while it is open in the window: what the panels watch, and the only thing that they change."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal

from workbench.book.structure import DRAFT, TAILORED
from workbench.errors import CopiaError
from workbench.jobs.batches import Translated
from workbench.jobs.desk.desk import Desk, open_desk
from workbench.jobs.desk.edits import SetAim, SetCandidates, SetTailored, Touched
from workbench.jobs.desk.journal import Change, Journal
from workbench.jobs.desk.scribe import Scribe
from workbench.jobs.tailor import Outcome
from workbench.jobs.translate import Options, translate
from workbench.progress import Job, Progress, Result
from workbench.ui.background import Lane, Runner


@dataclass(frozen=True, slots=True)
class Spot:
    """Some characters of a segment's text, to be pointed out."""

    rendering: str
    segment: int
    start: int
    end: int


class Sitting(QObject):
    """`desk` is for reading on the window's thread; other threads get `desk.snapshot()`.

    After a change with `structure` set, `desk` may be another object, so no panel keeps it.
    """

    moved = Signal(int)  # the current segment's id; also when only the selection or the column has changed
    changed = Signal(Touched)
    filtered = Signal()
    spotted = Signal()
    restyled = Signal()  # the theme or the type has changed
    said = Signal(str)
    failed = Signal(str)
    saving_changed = Signal(str)  # why changes are not being saved, or "" once they are again
    closing = Signal()

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.current = self._anchor = desk.order[0]
        self.column = DRAFT  # the rendering that was last clicked
        self.only: frozenset[int] | None = None  # the segments that a filter lets through
        self.spots: Sequence[Spot] = ()
        self.runner = Runner(self)
        self.runner.progressed.connect(self._progressed)
        self.runner.failed.connect(self.failed)
        self._lanes: list[Lane] = [self.runner]
        self._scribe = Scribe(desk.path, desk.identity, self.saving_changed.emit)
        self._changes = 0
        self._take(desk)

    def go_to(self, segment: int, column: str | None = None, *, extend: bool = False) -> None:
        self.current, self.column = segment, column or self.column
        if not extend:
            self._anchor = segment
        self.moved.emit(segment)

    def step(self, direction: int, *, extend: bool = False) -> None:
        """Go to the next segment that the filter shows, or with -1 to the one before."""
        order = self.desk.order
        index = self.desk.places[self.current].index + direction
        while 0 <= index < len(order):
            if self.only is None or order[index] in self.only:
                self.go_to(order[index], extend=extend)
                return
            index += direction

    def selection(self) -> Sequence[int]:
        """The selected segments in order: at least the current one."""
        first, last = sorted(self.desk.places[segment].index for segment in (self._anchor, self.current))
        return self.desk.order[first : last + 1]

    def show_only(self, segments: frozenset[int] | None) -> None:
        self.only = segments
        self.filtered.emit()

    def point_out(self, spots: Sequence[Spot]) -> None:
        self.spots = spots
        self.spotted.emit()

    def do(self, change: Change) -> None:
        index = self.desk.places[self.current].index
        self._announce(self.journal.do(change, self.current), change.segment, index)

    def attempt(self, prepare: Callable[[], Change]) -> None:
        """Make a change that may turn out to be impossible, and if it is, say why."""
        try:
            self.do(prepare())
        except CopiaError as error:
            self.failed.emit(str(error))

    def undo(self) -> None:
        if self.journal.undoable:
            self._retrace(self.journal.undo, "Undid")

    def redo(self) -> None:
        if self.journal.redoable:
            self._retrace(self.journal.redo, "Redid")

    def lane(self) -> Lane:
        """A thread for one panel's own work, which ends with the sitting."""
        self._lanes.append(lane := Lane(self))
        lane.failed.connect(self.failed)
        return lane

    def run(self, job: Job[Result], then: Callable[[Result], Any] | None = None) -> None:
        """Run a job on the project's file, once every change so far is in that file."""
        self.runner.run(self._once_saved(job), then)

    def translate(self, options: Options = Options()) -> None:
        if not self.runner.busy:
            self.run(translate(self.desk.path, options=options), self._tailored)

    def reload(self) -> None:
        """Read the file again, after a job or another program has changed it. Undo starts afresh."""
        changes = self._changes

        def swap(desk: Desk) -> None:
            if changes != self._changes:  # what was read is already out of date
                self.reload()
                return
            index = self.desk.places[self.current].index
            self._take(desk)
            self._announce(Touched(terms=True, aim=True, structure=True), None, index)

        self.run(open_desk(self.desk.path), swap)

    def save(self) -> str:
        """Wait a moment for the last changes to be saved. Returns why they were not."""
        return (
            "" if self._scribe.flush(3) else self._scribe.trouble or "Another program has locked the project."
        )

    @property
    def trouble(self) -> str:
        """What `saving_changed` last said."""
        return self._scribe.trouble

    def disturbed(self) -> bool:
        """Whether a job or another program may have written to the file since the last call."""
        return self._scribe.disturbed()

    def close(self) -> None:
        self.closing.emit()
        for lane in self._lanes:
            lane.close()
        self._scribe.close()
        gc.unfreeze()

    def _take(self, desk: Desk) -> None:
        self.desk, self.journal = desk, Journal(desk, self._scribe.save)
        # A full collection over a long book's objects would stall the window for a tenth of a second.
        gc.freeze()

    def _once_saved(self, job: Job[Result]) -> Job[Result]:
        if trouble := self.save():
            raise CopiaError(trouble)
        return (yield from job)

    def _retrace(self, cross: Callable[[int], tuple[Change, Touched]], verb: str) -> None:
        index = self.desk.places[self.current].index
        change, touched = cross(self.current)
        self._announce(touched, change.segment, index)
        self.said.emit(f"{verb} {change.label}.")

    def _announce(self, touched: Touched, segment: int | None, index: int) -> None:
        self._changes += 1
        places, order = self.desk.places, self.desk.order
        if touched.structure:
            kept = self.current if self.current in places else order[min(index, len(order) - 1)]
            self.current = self._anchor = segment if segment is not None and segment in places else kept
            self.spots = ()
            if self.only is not None:
                self.only = frozenset(self.only & places.keys() | {self.current})
        self.changed.emit(touched)
        if touched.structure:
            self.moved.emit(self.current)
        elif segment is not None and segment != self.current and segment in places:
            self.go_to(segment)

    def _mirror(self, *edits: SetCandidates | SetTailored | SetAim) -> None:
        """Show what a job has saved already."""
        touched = Touched()
        for edit in edits:
            edit.apply(self.desk, touched)
        self.changed.emit(touched)

    def _progressed(self, progress: Progress) -> None:
        if not isinstance(progress, Translated):
            return
        desk = self.desk
        if progress.run != desk.run:  # other candidates are now the ones in use
            if desk.run:  # its steps would bring back the old run's texts
                self.journal = Journal(desk, self._scribe.save)
            desk.run = progress.run
            self._mirror(
                SetCandidates(dict.fromkeys(desk.candidates, ())),
                SetTailored(dict.fromkeys(desk.renderings[TAILORED].keys() - desk.pinned)),
            )
        new = (s for s in progress.candidates if s in desk.places and s not in desk.candidates)
        if fresh := {segment: progress.candidates[segment] for segment in new}:
            self._mirror(SetCandidates(fresh))

    def _tailored(self, outcome: Outcome) -> None:
        desk, tailored = self.desk, self.desk.renderings[TAILORED]
        free = desk.places.keys() - desk.pinned
        texts = {s: text for s, text in outcome.tailored.items() if s in free and tailored.get(s) != text}
        self._mirror(SetAim(outcome.aim), SetTailored(texts))
        if outcome.untranslated:
            self.failed.emit(outcome.incomplete)
        else:
            self.said.emit(" ".join((outcome.summary, *outcome.remarks)))
