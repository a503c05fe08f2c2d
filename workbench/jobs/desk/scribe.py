"""Saving changes as they are made, without making their author wait."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from workbench.errors import CopiaError
from workbench.project.store import Write, open_project

_GATHER, _RETRY = 0.2, 2.0  # seconds; a burst of typing is one commit


class Scribe:
    """Commits writes in order on its own thread. Writes that fail are kept and tried again.

    `report` is called from that thread: with the cause when saving fails, and with "" when it works again.
    """

    def __init__(self, path: Path, identity: str, report: Callable[[str], None]) -> None:
        self.trouble = ""
        self._path, self._identity, self._report = path, identity, report
        self._queue: list[Write] = []
        self._attempts = 0
        self._closing = self._urgent = False
        self._turn = threading.Condition()
        self._seen, self._disturbed = self._stamp(), False
        self._thread = threading.Thread(target=self._work, name="scribe", daemon=True)
        self._thread.start()

    def save(self, write: Write) -> None:
        with self._turn:
            self._queue.append(write)
            self._turn.notify_all()

    def flush(self, patience: float | None = None) -> bool:
        """Wait for what has been asked for so far. False if it could not be saved, or not in time."""
        with self._turn:
            attempts, self._urgent = self._attempts, bool(self._queue)
            self._turn.notify_all()
            self._turn.wait_for(
                lambda: not self._queue or (self.trouble and self._attempts > attempts), patience
            )
            return not self._queue

    def disturbed(self) -> bool:
        """Whether anything but this scribe may have written to the file since the last call."""
        with self._turn:
            if not self._queue:
                self._look()
            disturbed, self._disturbed = self._disturbed, False
            return disturbed

    def close(self) -> None:
        """Give up whatever `flush` has not saved."""
        with self._turn:
            self._closing = True
            self._turn.notify_all()
        self._thread.join(_RETRY)

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self._path.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def _look(self) -> None:
        before, self._seen = self._seen, self._stamp()
        self._disturbed |= before != self._seen

    def _work(self) -> None:
        while True:
            with self._turn:
                self._turn.wait_for(lambda: self._queue or self._closing)
                self._turn.wait_for(
                    lambda: self._urgent or self._closing, _RETRY if self.trouble else _GATHER
                )
                self._urgent = False
                if self._closing:
                    return
                writes = list(self._queue)
            trouble = self._commit(writes)
            if trouble != self.trouble:
                self._report(trouble)
            with self._turn:
                if not trouble:
                    del self._queue[: len(writes)]
                self.trouble = trouble
                self._attempts += 1
                self._turn.notify_all()

    def _commit(self, writes: list[Write]) -> str:
        try:
            with open_project(self._path) as project, project.transaction():
                if project.identity != self._identity:
                    raise CopiaError(f"{self._path.name} has been replaced by another project; put it back.")
                self._look()
                for write in writes:
                    write(project)
            self._seen = self._stamp()
        except CopiaError as error:
            return str(error)
        except Exception as error:
            return f"{self._path.name} cannot be saved ({error!r}); save a copy to keep your work."
        return ""
