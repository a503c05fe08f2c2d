"""An object in a process of its own, which can hog the interpreter, crash or be killed without harm.

It is a plain child with two pipes. multiprocessing's spawn would run the caller's script a second time,
which breaks any use of the Python API that lacks a `__main__` guard.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import IO, Any, Self

from workbench.errors import CopiaError


class Apart:
    """`make` builds the object in the child. `failed` tells of a fault there, with {} for its cause."""

    def __init__(self, make: Callable[[], Any], failed: str, threads: int = 1) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # glibc keeps freed memory for each thread, where a library's own threads could not reuse it.
            env=({"MALLOC_ARENA_MAX": "1"} if threads == 1 else {}) | dict(os.environ),
            start_new_session=True,  # Ctrl+C is for the caller, which then kills the child
        )
        assert self._child.stdin and self._child.stdout
        self._requests: IO[bytes] = self._child.stdin
        self._crashed = failed.format("it stopped unexpectedly, perhaps for lack of memory")
        self._numbers = count()
        self._waiting: dict[int, Future[Any]] = {}
        self._ended = False
        self._lock = threading.Lock()
        # Writing to a full pipe blocks until the child has started; the caller must not.
        self._sender = ThreadPoolExecutor(1, "requests")
        self._sender.submit(_send, self._requests, (make, failed, threads))
        self._listener = threading.Thread(target=self._listen, args=(self._child.stdout,), daemon=True)
        self._listener.start()

    @property
    def alive(self) -> bool:
        return not self._ended

    def ask(self, call: Callable[[Any], Any]) -> Future[Any]:
        """Have `call`, which must pickle, applied to the object."""
        answer: Future[Any] = Future()
        with self._lock:
            if self._ended:
                answer.set_exception(CopiaError(self._crashed))
                return answer
            number = next(self._numbers)
            self._waiting[number] = answer
            self._sender.submit(_send, self._requests, (number, call))
        return answer

    def close(self) -> None:
        self._child.kill()
        self._listener.join()
        self._sender.shutdown(cancel_futures=True)
        with suppress(OSError):
            self._requests.close()
        self._child.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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
            answer.set_exception(CopiaError(self._crashed))


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)  # it writes as it goes, which gives other threads their turn
    pipe.flush()


def _serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not reach the pipe
    writing = threading.Lock()

    def answer(number: int, call: Callable[[Any], Any]) -> None:
        result, complaint = None, ""
        try:
            result = call(made.result())
        except CopiaError as error:
            complaint = str(error)
        except Exception as error:
            complaint = failed.format(repr(error))
        with writing:
            _send(answers, (number, result, complaint))

    try:
        make, failed, threads = pickle.load(sys.stdin.buffer)
        workers = ThreadPoolExecutor(threads)
        made = workers.submit(make)
        while True:
            workers.submit(answer, *pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # the caller has gone, so nobody wants the work under way


if __name__ == "__main__":
    _serve()
