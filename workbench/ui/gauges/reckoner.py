"""Does the gauges' and the dial's sums on other threads, for any panel that asks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from workbench.book.structure import PLAIN, Rendering
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.desk.dial import Dial, Plan, Reach
from workbench.jobs.desk.dial_process import DialProcess
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.meter import Curve, Meter, Reading, Scope
from workbench.metrics.lexical import Diversity
from workbench.progress import Result
from workbench.ui.background import Lane
from workbench.ui.sitting import Sitting


class Reckoner(QObject):
    """Of each kind of question only the latest is answered, and none from before a split or merge."""

    def __init__(self, sitting: Sitting, parent: QObject) -> None:
        super().__init__(parent)
        self._sitting, self._meter, self._dial = sitting, Meter(), DialProcess()
        # The dial can take seconds, which the gauges must not wait for.
        self._quick, self._slow = sitting.lane(), sitting.lane()
        self._latest: dict[str, object] = {}
        sitting.changed.connect(self._follow)
        sitting.closing.connect(lambda: self._dial.close())
        self._follow(Touched(structure=True))

    def preview(
        self, segment: int, texts: Sequence[Text], then: Callable[[Diversity, list[Diversity]], Any]
    ) -> None:
        """The tailored book now, and with each text in a segment's place."""
        work = partial(self._meter.preview, segment, tuple(texts))
        self._ask(self._quick, "preview", work, lambda found: then(*found))

    def reasons(self, segment: int, then: Callable[[list[str]], Any]) -> None:
        """A phrase for each of a segment's candidates on why tailoring chose it or did not."""
        self._ask(
            self._slow,
            "reasons",
            partial(self._dial.ask, Dial.reasons, self._sitting.desk.snapshot(), segment),
            then,
        )

    def read(self, scope: Scope, then: Callable[[Reading], Any], *, thorough: bool = False) -> None:
        self._ask(self._quick, "read", partial(self._meter.read, scope, thorough=thorough), then)

    def foresee(self, scope: Scope, tailored: Rendering, then: Callable[[Diversity], Any]) -> None:
        self._ask(self._quick, "foresee", partial(self._meter.foresee, scope, tailored), then)

    def curve(self, then: Callable[[Curve], Any]) -> None:
        self._ask(self._quick, "curve", self._meter.curve, then)

    def reach(self, then: Callable[[Reach | None], Any], *, rough: bool = False) -> None:
        work = partial(self._dial.ask, Dial.reach, self._sitting.desk.snapshot(), rough)
        self._ask(self._slow, "reach", work, then)

    def plan(self, asked: str, then: Callable[[Plan | CopiaError], Any]) -> None:
        desk = self._sitting.desk.snapshot()

        def work() -> Plan | CopiaError:
            try:
                plan: Plan = self._dial.ask(Dial.plan, desk, asked)
                return plan
            except CopiaError as error:
                return error

        self._ask(self._slow, "plan", work, then)

    def _ask(self, lane: Lane, kind: str, work: Callable[[], Result], then: Callable[[Result], Any]) -> None:
        self._latest[kind] = ticket = object()

        def wanted() -> bool:
            return self._latest.get(kind) is ticket

        lane.submit(lambda: [work()] if wanted() else [], lambda found: then(*found) if wanted() else None)

    def _follow(self, touched: Touched) -> None:
        desk = self._sitting.desk
        if touched.structure:
            self._latest.clear()
            self._quick.submit(partial(self._meter.reset, desk.snapshot()))
            return
        if PLAIN in touched.texts:
            self._quick.submit(partial(self._meter.follow, desk.run))
        for name, segments in touched.texts.items():
            texts = {segment: desk.renderings[name].get(segment) for segment in segments}
            self._quick.submit(partial(self._meter.update, name, texts))
