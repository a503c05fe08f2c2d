"""Long work is a generator: each yield is progress and a chance to cancel, and it returns its result."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Progress:
    stage: str
    done: int = 0
    total: int = 0  # 0 where it is not known
    unit: str = ""  # "words" or "bytes"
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
