"""The translator in a process of its own, which can crash or be killed without harm to its caller.

It is a plain child with two pipes. multiprocessing's spawn would run the caller's script a second time,
which breaks any use of the Python API that lacks a `__main__` guard.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from operator import methodcaller
from typing import IO, Any, Self

from workbench.book.candidate import Candidate
from workbench.book.text import Text
from workbench.engines.models import Model
from workbench.engines.search import Beginning, Search
from workbench.errors import CopiaError

IN_FLIGHT = 2  # with a second request under way, no core idles while the first is checked

_CRASHED = (
    "The translation model stopped unexpectedly, perhaps for lack of memory; translate again to carry on."
)


class ModelProcess:
    def __init__(self, model: Model, source: str, target: str) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is for the caller, which then kills the child
        )
        assert self._child.stdin and self._child.stdout
        self._requests: IO[bytes] = self._child.stdin
        self._numbers = count()
        self._waiting: dict[int, Future[Any]] = {}
        self._ended = False
        self._lock = threading.Lock()
        # Writing to a full pipe blocks until the child has loaded its model; the caller must not.
        self._sender = ThreadPoolExecutor(1, "model-requests")
        self._sender.submit(_send, self._requests, (model, source, target))
        self._listener = threading.Thread(target=self._listen, args=(self._child.stdout,), daemon=True)
        self._listener.start()

    def translate(
        self, paragraphs: Sequence[Sequence[Text]], search: Search
    ) -> Future[list[list[tuple[Candidate, ...]]]]:
        return self._ask(methodcaller("translate", paragraphs, search))

    def translate_one(
        self, passage: Sequence[Text], index: int, search: Search
    ) -> Future[tuple[Candidate, ...]]:
        return self._ask(methodcaller("translate_one", passage, index, search))

    def carry_on(
        self, passage: Sequence[Text], index: int, beginning: Beginning, search: Search
    ) -> Future[tuple[Candidate, ...]]:
        return self._ask(methodcaller("carry_on", passage, index, beginning, search))

    @property
    def alive(self) -> bool:
        return not self._ended

    def close(self) -> None:
        self._child.kill()
        self._sender.shutdown(cancel_futures=True)
        with suppress(OSError):
            self._requests.close()
        self._listener.join()
        self._child.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, call: Callable[[Any], Any]) -> Future[Any]:
        answer: Future[Any] = Future()
        with self._lock:
            if self._ended:
                answer.set_exception(CopiaError(_CRASHED))
                return answer
            number = next(self._numbers)
            self._waiting[number] = answer
        self._sender.submit(_send, self._requests, (number, call))
        return answer

    def _listen(self, answers: IO[bytes]) -> None:
        with answers, suppress(EOFError, pickle.UnpicklingError):
            while True:
                number, result, complaint = pickle.load(answers)
                answer = self._waiting.pop(number)
                if complaint:
                    answer.set_exception(CopiaError(complaint))
                else:
                    answer.set_result(result)
        with self._lock:
            self._ended = True
        for answer in self._waiting.values():
            answer.set_exception(CopiaError(_CRASHED))


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    from workbench.engines.translator import Translator

    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not reach the pipe
    writing = threading.Lock()
    workers = ThreadPoolExecutor(IN_FLIGHT)

    def answer(number: int, call: Callable[[Any], Any]) -> None:
        result, complaint = None, ""
        try:
            result = call(translator.result())
        except CopiaError as error:
            complaint = str(error)
        except Exception as error:
            complaint = f"The translation model failed ({error!r}); fetch it again or choose another model."
        with writing:
            _send(answers, (number, result, complaint))

    try:
        translator = workers.submit(Translator, *pickle.load(sys.stdin.buffer))
        while True:
            workers.submit(answer, *pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # the caller has gone, so nobody wants the work under way


if __name__ == "__main__":
    _serve()
