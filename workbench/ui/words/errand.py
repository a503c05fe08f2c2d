"""Background work that is asked for often, of which only the latest matters."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer

from workbench.ui.background import Lane

Work = Callable[[], Any]


class Errand(QObject):
    """`prepare` takes what the work needs on the window's thread and returns that work, or None for none."""

    def __init__(
        self, owner: QObject, lane: Lane, prepare: Callable[[], Work | None], then: Callable[[Any], Any]
    ) -> None:
        super().__init__(owner)
        self._lane, self._prepare, self._then = lane, prepare, then
        self._asked = 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._start)

    def ask(self, delay: int = 0) -> None:
        """After some milliseconds, unless it is asked for again by then."""
        self._asked += 1
        self._timer.start(delay)

    def _start(self) -> None:
        asked, work = self._asked, self._prepare()
        if work:
            self._lane.submit(
                lambda: work() if asked == self._asked else None,
                lambda answer: self._then(answer) if asked == self._asked else None,
            )
