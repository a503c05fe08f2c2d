"""Work on other threads, with its answers delivered on the window's."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from workbench.errors import CopiaError
from workbench.progress import Job, Progress, Result

_log = logging.getLogger(__name__)


class Lane(QObject):
    """One thread that takes its work in order. Nothing is delivered once it is closed."""

    failed = Signal(str)
    _answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "lane")
        self._open = True
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def submit(self, work: Callable[[], Result], then: Callable[[Result], Any] | None = None) -> None:
        if self._open:
            self._thread.submit(self._attempt, work, then)

    def post(self, call: Callable[[], Any]) -> None:
        """From any thread, have something called on the window's."""
        self._answered.emit(call)

    def close(self) -> None:
        self._open = False
        self._thread.shutdown(cancel_futures=True)

    def _attempt(self, work: Callable[[], Result], then: Callable[[Result], Any] | None) -> None:
        try:
            result = work()
        except Exception as error:
            known = isinstance(error, CopiaError | OSError)
            if not known:
                _log.exception("Background work failed")
            message = str(error) if known else f"Copia met a fault of its own ({error!r}); your work is kept."
            self.post(lambda: self.failed.emit(message))
        else:
            if then:
                self.post(lambda: then(result))

    def _deliver(self, call: Callable[[], Any]) -> None:
        if self._open:
            call()


class Runner(Lane):
    """Runs the jobs that the user waits for, one at a time, with progress and a way to stop."""

    progressed = Signal(Progress)
    busy_changed = Signal(bool)
    stopped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pending: list[threading.Event] = []

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def run(self, job: Job[Result], then: Callable[[Result], Any] | None = None) -> None:
        cancelled = threading.Event()
        self._pending.append(cancelled)
        self.busy_changed.emit(True)
        self.submit(lambda: self._follow(job, then, cancelled))

    def cancel(self) -> None:
        """Stop the running job. Those that wait behind it still run."""
        if self._pending:
            self._pending[0].set()

    def close(self) -> None:
        for cancelled in self._pending:
            cancelled.set()
        super().close()
        self.busy_changed.emit(False)

    def _follow(
        self, job: Job[Result], then: Callable[[Result], Any] | None, cancelled: threading.Event
    ) -> None:
        try:
            with closing(job):
                while not cancelled.is_set():
                    self._tell(next(job))
            self.post(self.stopped.emit)
        except StopIteration as end:
            result = end.value
            if then:
                self.post(lambda: then(result))
        finally:
            self.post(lambda: self._retire(cancelled))

    def _tell(self, progress: Progress) -> None:
        self.post(lambda: self.progressed.emit(progress))

    def _retire(self, cancelled: threading.Event) -> None:
        self._pending.remove(cancelled)
        self.busy_changed.emit(self.busy)
