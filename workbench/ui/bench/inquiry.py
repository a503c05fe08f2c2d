"""The comparison on show, and the way to ask it things without waiting."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from workbench.errors import CopiaError
from workbench.jobs.bench.pages import Keyness, Outline, Request, Spread
from workbench.jobs.bench.process import AnalystProcess
from workbench.progress import Job
from workbench.ui.background import Lane, Runner

Wanted = Callable[[], bool]


class Inquiry(QObject):
    """The last comparison stays on show until the next is whole.

    What is no longer `wanted`, or was asked of an earlier comparison, is not delivered.
    """

    compared = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.outline: Outline | None = None
        self.runner, self.preparer = Runner(self), Runner(self)
        self._reading, self._drawing = Lane(self), Lane(self)
        self._lanes = (self.runner, self.preparer, self._reading, self._drawing)
        self._analyst = self._coming = AnalystProcess()
        self._preparing: object = None
        for lane in self._lanes:
            lane.failed.connect(self.failed)

    def compare(self, request: Request) -> None:
        self._coming = analyst = AnalystProcess()
        self.runner.run(_comparing(analyst, request), partial(self._adopt, analyst))

    def save(self, then: Callable[[Any], Any], method: str, *arguments: Any) -> None:
        self.runner.run(self._analyst.run("Saving", method, *arguments), then)

    def prepare(
        self,
        wanted: Wanted,
        then: Callable[[], Any],
        otherwise: Callable[[str], Any],
        what: Keyness | Spread | str,
    ) -> None:
        """Work out a list or a figure, in place of whatever was being prepared."""
        self._preparing = turn = object()
        analyst, ended = self._analyst, ["Stopped. Choose it again to go on."]

        def current() -> bool:
            return analyst is self._analyst and turn is self._preparing

        def deliver() -> None:
            if current() and wanted():
                otherwise(ended[0]) if ended else then()

        def job() -> Job[None]:
            try:
                for progress in analyst.run("Working", "prepare", what) if current() else ():
                    if not current():
                        return
                    yield progress
                ended.clear()
            except CopiaError as error:
                ended[0] = str(error)
            finally:
                self.preparer.post(deliver)

        self.preparer.run(job())

    def ask(self, wanted: Wanted, then: Callable[[Any], Any], method: str, *arguments: Any) -> None:
        """`wanted` is called on any thread."""
        analyst = self._analyst

        def current() -> bool:
            return analyst is self._analyst and wanted()

        def put() -> Any:
            try:
                return analyst.ask(method, *arguments) if current() else None
            except CopiaError:
                if current():
                    raise
                return None

        lane = self._drawing if method == "draw" else self._reading
        lane.submit(put, lambda answer: then(answer) if answer is not None and current() else None)

    def close(self) -> None:
        # The children go first, so that no thread is left waiting for an answer.
        for each in (self._analyst, self._coming, *self._lanes):
            each.close()

    def _adopt(self, analyst: AnalystProcess, outline: Outline) -> None:
        self.outline, self._analyst, old = outline, analyst, self._analyst
        old.close()
        self.compared.emit()


def _comparing(analyst: AnalystProcess, request: Request) -> Job[Outline]:
    try:
        outline: Outline = yield from analyst.run("Comparing", "compare", request)
    except BaseException:  # stopping the job raises GeneratorExit here
        analyst.close()
        raise
    return outline
