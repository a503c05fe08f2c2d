"""The dial for a whole novel, in a process of its own: preparing it would slow every key for seconds."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from workbench.apart import Apart
from workbench.book.address import Addresses
from workbench.book.candidate import Candidate
from workbench.book.glossary import Term
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.aim import Aim
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.dial import Dial
from workbench.project.runs import Run

_SHORT = 500  # segments; up to here, the work takes less than starting a process does
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # a desk arrives as millions, and none of them is garbage
_FAILED = "Tailoring failed ({}); try again."


@dataclass(frozen=True, slots=True)
class _News:
    """How a desk differs from an earlier snapshot with the same segments."""

    candidates: Mapping[int, Sequence[Candidate]]
    texts: Mapping[str, Mapping[int, Text | None]]
    pinned: set[int]
    terms: tuple[Term, ...]
    aim: Aim
    confirmed: set[int]
    run: Run | None
    addresses: Addresses

    @classmethod
    def between(cls, old: Desk, new: Desk) -> "_News":
        texts = {}
        for name, after in new.renderings.items():
            before = old.renderings[name]
            changed = {segment: text for segment, text in after.items() if text is not before.get(segment)}
            texts[name] = dict.fromkeys(before.keys() - after.keys()) | changed
        candidates = new.candidates.unlike(old.candidates)
        return cls(candidates, texts, new.pinned, new.terms, new.aim, new.confirmed, new.run, new.addresses)

    def tell(self, desk: Desk) -> None:
        for segment, candidates in self.candidates.items():
            desk.offer(segment, candidates)
        for name, texts in self.texts.items():
            for segment, text in texts.items():
                if text is None:
                    desk.renderings[name].pop(segment, None)
                else:
                    desk.renderings[name][segment] = text
        desk.pinned, desk.terms, desk.aim = self.pinned, self.terms, self.aim
        desk.confirmed, desk.run, desk.addresses = self.confirmed, self.run, self.addresses


class _Twin:
    """The child's dial, and its copy of the desk."""

    def __init__(self) -> None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        if sys.platform != "win32":
            os.nice(5)  # where cores are few, the window's keys come first
        self.dial = Dial()
        self.desk: Desk


def _answer(news: Desk | _News, question: Callable[..., Any], arguments: Sequence[Any], twin: _Twin) -> Any:
    if isinstance(news, Desk):
        twin.desk = news
    else:
        news.tell(twin.desk)
    return question(twin.dial, twin.desk, *arguments)


class DialProcess:
    """One thread asks, with snapshots, and any may close it."""

    def __init__(self) -> None:
        self._own = Dial()
        self._process: Apart | None = None
        self._told: Desk | None = None
        self._starting, self._closed = threading.Lock(), False

    def ask(self, question: Callable[..., Any], desk: Desk, *arguments: Any) -> Any:
        """`question` is a method of `Dial`."""
        if len(desk.order) <= _SHORT and not desk.aim.classifier:  # the user's own may be an encoder
            return question(self._own, desk, *arguments)
        with self._starting:
            if self._closed:
                raise CopiaError("The project has been closed.")
            if not (self._process and self._process.alive):
                self._stop()
                self._process, self._told = Apart(_Twin, _FAILED), None
        told, self._told = self._told, desk
        news = _News.between(told, desk) if told and told.book is desk.book else replace(desk, alignments={})
        return self._process.ask(partial(_answer, news, question, arguments)).result()

    def close(self) -> None:
        with self._starting:
            self._closed = True
            self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.close()
