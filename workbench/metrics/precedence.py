"""Letting a keystroke go before the counting of a whole book.

Busy threads share the interpreter equally, so each one that counts makes a key take that much longer.
"""

import threading
import time

_MOMENT = 0.016  # seconds; a frame


class Precedence:
    def __init__(self) -> None:
        self._thread, self._until = 0, 0.0

    def claim(self) -> None:
        """For the calling thread, for a moment."""
        self._thread, self._until = threading.get_ident(), time.monotonic() + _MOMENT

    def give_way(self) -> None:
        """Wait out another thread's claim. Long work calls this every millisecond or so."""
        if (left := self._until - time.monotonic()) > 0 and threading.get_ident() != self._thread:
            time.sleep(left)


precedence = Precedence()
