"""A project while it is open in the window: what the panels watch, and the only thing that they change."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal

from workbench.book.structure import PLAIN, TAILORED, Rendering
from workbench.jobs.batches import Translated
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.meter import Meter
from workbench.jobs.desk.scribe import Scribe
from workbench.jobs.tailor import Outcome
from workbench.jobs.translate import Options, translate
from workbench.metrics.lexical import Diversity
from workbench.progress import Progress
from workbench.ui.background import Lane, Runner


class Sitting(QObject):
    moved = Signal(int)  # the current segment's id
    changed = Signal(object)  # the ids of segments whose text or candidates changed
    measured = Signal()
    said = Signal(str)
    failed = Signal(str)

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = desk
        self.order = [segment.id for segment in desk.book.segments()]
        self.current = self.order[0]
        self.readings: Mapping[str, Diversity] = {}
        self.runner = Runner(self)
        self.runner.progressed.connect(self._progressed)
        self.runner.failed.connect(self.failed)
        self._counting = Lane(self)
        self._counting.failed.connect(self.failed)
        self._meter = Meter(self.order)
        self._scribe = Scribe(desk.path, desk.identity, self.failed.emit)
        self._count({name: dict(desk.renderings[name]) for name in (PLAIN, TAILORED)})

    def go_to(self, segment: int) -> None:
        if segment != self.current:
            self.current = segment
            self.moved.emit(segment)

    def step(self, segments: int) -> None:
        index = self.order.index(self.current) + segments
        self.go_to(self.order[max(0, min(index, len(self.order) - 1))])

    def pick(self, index: int) -> None:
        candidates = self.desk.candidates.get(self.current, ())
        if index < len(candidates):
            self._scribe.save(self.desk.pick(self.current, candidates[index].text))
            self._show({TAILORED: {self.current: candidates[index].text}})

    def translate(self, options: Options = Options()) -> None:
        if not self.runner.busy:
            self.runner.run(translate(self.desk.path, options=options), self._tailored)

    def save(self) -> str:
        """Wait a moment for the last changes to be saved. Returns why they were not."""
        return (
            "" if self._scribe.flush(3) else self._scribe.trouble or "Another program has locked the project."
        )

    def close(self) -> None:
        self.runner.close()
        self._counting.close()
        self._scribe.close()

    def _progressed(self, progress: Progress) -> None:
        if isinstance(progress, Translated) and progress.candidates:
            self._show(self.desk.receive(progress.candidates))

    def _tailored(self, outcome: Outcome) -> None:
        self.desk.target = outcome.target
        self._show({TAILORED: self.desk.retailor(outcome.tailored)})
        if outcome.untranslated:
            self.failed.emit(outcome.incomplete)
        else:
            self.said.emit(outcome.summary)

    def _show(self, changes: Mapping[str, Rendering]) -> None:
        self.changed.emit({segment for texts in changes.values() for segment in texts})
        self._count(changes)

    def _count(self, changes: Mapping[str, Rendering]) -> None:
        for rendering, texts in changes.items():
            self._counting.submit(partial(self._meter.update, rendering, texts))
        self._counting.submit(self._meter.read, self._read)

    def _read(self, readings: Mapping[str, Diversity]) -> None:
        self.readings = readings
        self.measured.emit()
