"""What is under way, and what went wrong."""

from functools import partial

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from workbench.progress import Pace, Progress
from workbench.ui.background import Runner
from workbench.ui.labels import plain_label


class StatusStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.message, self.pace = plain_label(), plain_label(quiet=True, wrap=False)
        self._bar, self.stop = QProgressBar(), QPushButton("Stop")
        self._bar.setAccessibleName("Progress")
        self._bar.setTextVisible(False)
        self._bar.setFixedSize(160, 8)
        self._pace = Pace()
        self._working: set[Runner] = set()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 4, 12, 4)
        layout.addWidget(self.message, 1)
        for widget in (self.pace, self._bar, self.stop):
            layout.addWidget(widget)
        self.setMinimumHeight(self.sizeHint().height())
        self._reveal()

    def watch(self, runner: Runner) -> None:
        runner.progressed.connect(self._progressed)
        runner.busy_changed.connect(partial(self._busy, runner))
        runner.stopped.connect(self._stopped)
        self.stop.clicked.connect(runner.cancel)

    def say(self, text: str) -> None:
        self.message.setForegroundRole(QPalette.ColorRole.WindowText)
        self.message.setText(text)

    def warn(self, text: str) -> None:
        self.message.setForegroundRole(QPalette.ColorRole.BrightText)
        self.message.setText(text)

    def _stopped(self) -> None:
        self.say("Stopped. What was finished is saved.")

    def _busy(self, runner: Runner, busy: bool) -> None:
        self._working = self._working | {runner} if busy else self._working - {runner}
        self._reveal()

    def _reveal(self) -> None:
        self._pace = Pace()
        for widget in (self.pace, self._bar, self.stop):
            widget.setVisible(bool(self._working))

    def _progressed(self, progress: Progress) -> None:
        if progress.notice:
            self.say(progress.notice)
        self.pace.setText(f"{progress.stage}  {self._pace.describe(progress)}")
        self._bar.setMaximum(1000 if progress.total else 0)
        self._bar.setValue(1000 * progress.done // (progress.total or 1))
