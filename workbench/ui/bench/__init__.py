"""The researcher's bench. It is imported when first opened, so that it costs the window's start nothing."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.ui.background import Lane
from workbench.ui.sitting import Sitting

if TYPE_CHECKING:
    from workbench.ui.bench.window import Bench


class BenchDoor(QObject):
    """Opens the one bench, and keeps it in step with the main window."""

    def __init__(self, window: QWidget, show_models: Callable[[], Any]) -> None:
        super().__init__(window)
        self._window, self._show_models = window, show_models
        self.bench: Bench | None = None
        self.lane = Lane(self)
        self._sitting: Sitting | None = None

    def open(self) -> None:
        self.lane.submit(lambda: import_module("workbench.jobs.bench.pages"), lambda _: self._bring_up())

    def follow(self, sitting: Sitting | None) -> None:
        self._sitting = sitting
        if self.bench:
            self.bench.follow(sitting)

    def restyle(self) -> None:
        if self.bench:
            self.bench.restyle()

    def close(self) -> None:
        self.lane.close()
        if self.bench:
            self.bench.close()

    def _bring_up(self) -> None:
        from workbench.ui.bench.window import Bench

        if not self.bench:
            self.bench = Bench()
            self.bench.models_wanted.connect(self._show_models)
            self.bench.jumped.connect(self._show_book)
            self.bench.closed.connect(self._forget)
            self.bench.follow(self._sitting)
        self.bench.bring_up()

    def _show_book(self) -> None:
        self._window.raise_()
        self._window.activateWindow()

    def _forget(self) -> None:
        self.bench = None
