"""Which device models run on, and why not the GPU; and the menu that chooses another."""

import html
import sys
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup, QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QToolButton

from workbench.devices import AUTO, CPU, CUDA, DEVICES, MPS, Device, choose_device, prefer, preference
from workbench.errors import CopiaError
from workbench.ui.background import Runner
from workbench.ui.preferences import recall, remember

_GPU = {MPS: "Apple &GPU"} if sys.platform == "darwin" else {CUDA: "NVIDIA &GPU"}
_CHOICES = {AUTO: "&Automatic", CPU: "&CPU", **_GPU}
_WIDEST = 360  # pixels of text; the tooltip has it whole


class DeviceButton(QToolButton):
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setAccessibleName("Device")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet("QToolButton { padding-right: 10px; }")
        self._runner: Runner | None = None
        menu, group = QMenu(self), QActionGroup(self)
        self.choices = {kind: group.addAction(menu.addAction(title)) for kind, title in _CHOICES.items()}
        for kind, action in self.choices.items():
            action.setCheckable(True)
            action.triggered.connect(partial(self._choose, kind))
        self.setMenu(menu)
        if (remembered := recall("device", "")) in DEVICES:
            prefer(remembered)

    def show_device(self, device: Device) -> None:
        remedy = device.obstacle and device.obstacle.remedy
        self._say(
            device.label, f"Models run on the {device.label}." + (f" For a GPU, {remedy}." if remedy else "")
        )

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._check()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._stop()

    def _choose(self, kind: str, _checked: bool = True) -> None:
        remember("device", kind)
        prefer(kind)
        self._check()

    def _check(self) -> None:
        self._stop()
        try:
            asked = preference()
        except CopiaError as error:
            self._refuse(str(error))
            return
        for kind, action in self.choices.items():
            action.setChecked(kind == asked)
        self._runner = runner = Runner(self)
        runner.progressed.connect(lambda progress: self._say(f"{progress.stage}…", ""))
        runner.failed.connect(self._refuse)
        runner.run(choose_device(), self.show_device)

    def _stop(self) -> None:
        if runner := self._runner:
            self._runner = None
            runner.close()
            runner.deleteLater()

    def _refuse(self, reason: str) -> None:
        self._say("The GPU cannot be used", reason)
        self.refused.emit(reason)

    def _say(self, text: str, detail: str) -> None:
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, _WIDEST)
        self.setText(shown.replace("&", "&&"))
        self.setToolTip(detail and f"<p>{html.escape(detail)}</p>")
        self.setAccessibleDescription(detail)
