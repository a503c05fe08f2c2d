"""What is under way, and what went wrong."""

import time
from collections import deque
from functools import partial

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from workbench.devices import Placed
from workbench.progress import Pace, Progress
from workbench.ui.background import Runner
from workbench.ui.device import DeviceButton
from workbench.ui.labels import plain_label

_LONGEST = 400  # characters of a message on show; the list has it whole


class StatusStrip(QWidget):
    """Shows the latest message. Warnings and notices that another has replaced are counted until read."""

    def __init__(self) -> None:
        super().__init__()
        self.message, self.pace = plain_label(), plain_label(quiet=True, wrap=False)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar, self.stop, self.earlier = QProgressBar(), QPushButton("Stop"), QPushButton()
        self._bar.setAccessibleName("Progress")
        self._bar.setTextVisible(False)
        self._bar.setFixedSize(140, 6)
        self.device = DeviceButton()
        self.device.refused.connect(self.warn)
        self._pace = Pace()
        self._working: list[Runner] = []  # the last is the one on show
        self._log: deque[str] = deque(maxlen=1000)
        self._unread, self._weighty = 0, False
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 2, 12, 2)
        layout.setSpacing(10)
        layout.addWidget(self.message, 1)
        for widget in (self.earlier, self.pace, self._bar, self.stop, self.device):
            layout.addWidget(widget)
        for button in (self.stop, self.earlier):
            button.setAutoDefault(False)
        self.setMinimumHeight(self.stop.sizeHint().height() + 4)
        self.stop.clicked.connect(self._stop)
        self.earlier.clicked.connect(self.list_messages)
        self.earlier.hide()
        self._reveal()

    def watch(self, runner: Runner) -> None:
        runner.progressed.connect(partial(self._progressed, runner))
        runner.busy_changed.connect(partial(self._busy, runner))
        runner.stopped.connect(self._stopped)

    def say(self, text: str) -> None:
        self._show(text, QPalette.ColorRole.WindowText, weighty=False)

    def notify(self, text: str) -> None:
        self._show(text, QPalette.ColorRole.WindowText, weighty=True)

    def warn(self, text: str) -> None:
        self._show(text, QPalette.ColorRole.BrightText, weighty=True)

    def list_messages(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle("Messages")
        dialog.resize(680, 360)
        messages = QPlainTextEdit(readOnly=True, placeholderText="There has been nothing to report.")
        messages.setPlainText("\n".join(reversed(self._log)))
        messages.setAccessibleName("Messages, latest first")
        QVBoxLayout(dialog).addWidget(messages)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
        self._unread, self._weighty = 0, False
        self.earlier.hide()

    def _show(self, text: str, role: QPalette.ColorRole, *, weighty: bool) -> None:
        if text[:_LONGEST] != self.message.text():
            self._unread += self._weighty
            if text:
                self._log.append(f"{time.strftime('%H:%M')}  {text}")
        self._weighty = weighty and bool(text)
        self.message.setForegroundRole(role)
        self.message.setText(text[:_LONGEST])
        self.earlier.setText(f"{self._unread} earlier {'notice' if self._unread == 1 else 'notices'}")
        self.earlier.setVisible(bool(self._unread))

    def _stop(self) -> None:
        if self._working:
            self._working[-1].cancel()

    def _stopped(self) -> None:
        self.say("Stopped. What was finished is saved.")

    def _busy(self, runner: Runner, busy: bool) -> None:
        self._working = [other for other in self._working if other is not runner] + [runner] * busy
        self._reveal()

    def _reveal(self) -> None:
        self._pace = Pace()
        self.pace.clear()
        self._bar.reset()
        for widget in (self.pace, self._bar, self.stop):
            widget.setVisible(bool(self._working))

    def _progressed(self, runner: Runner, progress: Progress) -> None:
        if isinstance(progress, Placed):
            self.device.show_device(progress.device)
        if progress.notice:
            self.notify(progress.notice)
        if self._working[-1:] == [runner]:
            self.pace.setText(f"{progress.stage}  {self._pace.describe(progress)}")
            self._bar.setMaximum(1000 if progress.total else 0)
            self._bar.setValue(1000 * progress.done // (progress.total or 1))
