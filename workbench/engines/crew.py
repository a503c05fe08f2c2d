"""A model process for each core, since Python's threads cannot share the model's many small steps."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Self

import psutil

from workbench.book.candidate import Candidate
from workbench.book.text import Text
from workbench.engines.ctranslate import cores
from workbench.engines.models import Model
from workbench.engines.process import IN_FLIGHT, ModelProcess
from workbench.engines.search import Search

Found = list[list[tuple[Candidate, ...]]]

_WORDS_EACH = 1000  # fewer are done by one process before another has started
_LIBRARIES, _PER_WEIGHT = 500_000_000, 8  # a process's bytes: so many, and so many for each of the model's
_SHARE = 0.6  # of the free memory


def crew_size(model: Model, device: str, words: int, batches: int) -> int:
    """As many as there are cores, work and memory for."""
    if device != "cpu":
        return 1
    each = _LIBRARIES + _PER_WEIGHT * (model.folder / "model.bin").stat().st_size
    room = int(_SHARE * psutil.virtual_memory().available / each)
    return max(min(cores(), room, words // _WORDS_EACH, batches), 1)


class Crew:
    """Requests are taken up in order, each by the first process that is free. Any gives the same answer."""

    def __init__(self, model: Model, source: str, target: str, device: str, size: int) -> None:
        self._processes = [
            ModelProcess(model, source, target, device=device, alone=size == 1) for _ in range(size)
        ]
        places = self._processes * (IN_FLIGHT if size == 1 else 1)
        self._free: SimpleQueue[ModelProcess] = SimpleQueue()
        for process in places:
            self._free.put(process)
        self._askers = ThreadPoolExecutor(len(places), "crew")

    def translate(self, paragraphs: Sequence[Sequence[Text]], search: Search) -> Future[Found]:
        return self._askers.submit(self._ask, paragraphs, search)

    def _ask(self, paragraphs: Sequence[Sequence[Text]], search: Search) -> Found:
        process = self._free.get()
        try:
            return process.translate(paragraphs, search).result()
        finally:
            self._free.put(process)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._askers.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.close()
        self._askers.shutdown()
