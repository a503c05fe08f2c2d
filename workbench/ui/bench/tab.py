"""What the bench's three views have in common: choices above, the view, and notes below."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QSizePolicy, QTextEdit, QVBoxLayout, QWidget

from workbench.ui.labels import plain_label


def chooser(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMinimumWidth(110)
    box.setMaximumWidth(420)
    return box


def refill(box: QComboBox, titles: Mapping[Any, str], usual: Any = None) -> None:
    """Silently, and keeping the choice if it is still there."""
    with QSignalBlocker(box):
        before = box.currentData()
        box.clear()
        for key, title in titles.items():
            box.addItem(title, key)
        box.setCurrentIndex(next((list(titles).index(key) for key in (before, usual) if key in titles), 0))


class Note(QTextEdit):
    """Small print that can be copied. It grows to so many lines, and then scrolls."""

    def __init__(self, lines: int) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._lines = lines
        self.setAccessibleName("Notes")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QTextEdit { color: palette(placeholder-text); }")
        self.setTextInteractionFlags(
            self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(0)

    def put(self, text: str) -> None:
        self.setPlainText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        most = self._lines * (self.fontMetrics().lineSpacing() + 1)
        self.setFixedHeight(min(round(self.document().size().height()), most) + 1)


class Tab(QWidget):
    def __init__(self, choices: Sequence[QWidget], view: QWidget) -> None:
        super().__init__()
        self.remark, self.note = plain_label(wrap=False), Note(4)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        head, layout = QHBoxLayout(), QVBoxLayout(self)
        head.setSpacing(10)
        for widget in choices:
            head.addWidget(widget)
        head.addWidget(self.remark, 1)
        layout.setContentsMargins(16, 10, 16, 8)
        layout.setSpacing(8)
        layout.addLayout(head)
        layout.addWidget(view, 1)
        layout.addWidget(self.note)
        self.setFocusProxy(view)
