"""Long work is a generator: each yield is progress and a chance to cancel, and it returns its result."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Progress:
    stage: str
    done: int = 0
    total: int = 0  # 0 where it is not known
    unit: str = ""  # such as "words", "bytes" or "updates"
    notice: str = ""  # a sentence for the user, to be shown once and kept


Job = Generator[Progress, None, Result]


def finish(job: Job[Result]) -> Result:
    """Run a job to its end without watching it."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: Result = end.value
            return result


def relayed(job: Job[Result], through: Callable[[Progress], Progress]) -> Job[Result]:
    """The same job, with each of its steps passed through a function."""
    with closing(job):
        while True:
            try:
                progress = next(job)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield through(progress)


class Pace:
    """Puts a stream of progress into words: how far, how fast and how long to go."""

    def __init__(self) -> None:
        self._start = Progress("")
        self._started = 0.0
        self._done = 0
        self._rate = 0.0

    def describe(self, progress: Progress) -> str:
        now = time.monotonic()
        if (progress.stage, progress.total) != (self._start.stage, self._start.total):
            self._start, self._started, self._done, self._rate = progress, now, progress.done, 0.0
        elif progress.done > self._done and now > self._started:
            # Work that an earlier run did counts toward the total, but not toward the speed.
            self._done, self._rate = progress.done, (progress.done - self._start.done) / (now - self._started)
        if not progress.total:
            return f"{progress.done:,} updates" if progress.unit == "updates" else ""
        scale, unit = (1e6, "MB") if progress.unit == "bytes" else (1, progress.unit)
        parts = [f"{progress.done / scale:,.0f} of {progress.total / scale:,.0f} {unit}".strip()]
        if self._rate:
            minutes, seconds = divmod(round((progress.total - progress.done) / self._rate), 60)
            speed = self._rate / scale
            parts += f"{speed:,.{2 * (speed < 1)}f} {unit}/s", f"{minutes}:{seconds:02} left"
        return ", ".join(parts)
