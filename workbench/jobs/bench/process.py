"""A comparison in a process of its own: tagging, resampling and drawing would slow every key."""

import threading
from concurrent.futures import wait
from itertools import count
from operator import methodcaller
from typing import Any

from workbench.apart import Apart
from workbench.errors import CopiaError
from workbench.progress import Job, Progress

_FAILED = "The comparison failed ({}); compare again."
_GLANCE = 0.1  # seconds between chances to stop


def _analyst() -> object:
    from workbench.jobs.bench.analyst import Analyst

    return Analyst()


class AnalystProcess:
    """Any thread may ask or close. The child starts with the first question."""

    def __init__(self) -> None:
        self._process: Apart | None = None
        self._numbers = count()
        self._starting, self._closed = threading.Lock(), False

    def ask(self, method: str, *arguments: Any) -> Any:
        """Call a method of `Analyst`."""
        return self._child().ask(methodcaller(method, *arguments)).result()

    def run(self, stage: str, method: str, *arguments: Any) -> Job[Any]:
        """Follow a job of `Analyst`'s. It can be left at any moment, even in the middle of a long step."""
        progress, child, number = Progress(stage), self._child(), next(self._numbers)
        step = child.ask(methodcaller("begin", number, method, *arguments))
        while True:
            while not wait([step], _GLANCE).done:
                yield progress
            if not isinstance(news := step.result(), Progress):
                return news
            step = child.ask(methodcaller("proceed", number))
            yield news
            progress = Progress(news.stage, news.done, news.total, news.unit)  # a notice is shown once

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self._process:
                self._process.close()
                self._process = None

    def _child(self) -> Apart:
        with self._starting:
            if self._closed:
                raise CopiaError("That comparison has been closed.")
            self._process = self._process or Apart(_analyst, _FAILED, threads=2)
            return self._process
