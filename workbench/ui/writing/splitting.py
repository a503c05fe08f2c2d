"""The commands that split and merge sentences."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QSlider, QVBoxLayout, QWidget

from workbench.book.structure import DRAFT, SOURCE
from workbench.jobs.desk import segmenting
from workbench.ui.labels import plain_label
from workbench.ui.theme import book_font
from workbench.ui.workspace import Workspace

_SHOWN = 160  # characters on either side of the cut
# Between words, after a dash, and anywhere in scripts that have no spaces.
_CUT = re.compile(r"(?<=[^\S\u00a0\u202f]|[—\u0e00-\u0e7f\u3001-\u30ff\u4e00-\u9fff\uff01-\uff60])(?=\S)")


def _cuts(plain: str) -> list[int]:
    return [match.start() for match in _CUT.finditer(plain)]


def _ending(text: str) -> str:
    return text if len(text) <= _SHOWN else "…" + text[-_SHOWN:]


def _beginning(text: str) -> str:
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "…"


class SplitDialog(QDialog):
    def __init__(self, source: str, draft_tail: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Split sentence")
        self._source, self._cuts = source, _cuts(source)
        self._first, self._second = plain_label(), plain_label()
        self.place = QSlider(Qt.Orientation.Horizontal)
        self.place.setMaximum(len(self._cuts) - 1)
        self.place.setPageStep(5)
        self.place.setAccessibleName("Where the second sentence begins")
        form = QFormLayout()
        form.setHorizontalSpacing(14)
        for title, label in (("First", self._first), ("Second", self._second)):
            label.setFont(book_font())
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
            label.setMinimumSize(500, 3 * label.fontMetrics().lineSpacing())
            form.addRow(plain_label(title, quiet=True, wrap=False), label)
        hint = "The arrow keys move the cut by a word."
        if draft_tail:
            hint += f" Your draft is cut at its cursor, before “{_beginning(draft_tail)}”"
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Split", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        for widget in (self.place, plain_label(hint, quiet=True), buttons):
            layout.addWidget(widget)
        self.place.valueChanged.connect(self._preview)
        self.place.setValue(min(range(len(self._cuts)), key=self._awkwardness))
        self.place.setFocus()
        self._preview()

    def offset(self) -> int:
        return self._cuts[self.place.value()]

    def _awkwardness(self, index: int) -> tuple[bool, float]:
        """The likeliest place is after punctuation, near the middle."""
        cut = self._cuts[index]
        return self._source[max(0, cut - 2) : cut].strip()[-1:].isalnum(), abs(cut - len(self._source) / 2)

    def _preview(self) -> None:
        self._first.setText(_ending(self._source[: self.offset()]))
        self._second.setText(_beginning(self._source[self.offset() :]))


def install(workspace: Workspace) -> None:
    sitting = workspace.sitting

    def split_at(segment: int, offset: int, draft_offset: int | None) -> None:
        if segment in sitting.desk.places:
            sitting.attempt(lambda: segmenting.split(sitting.desk, segment, offset, draft_offset))
            if segment not in sitting.desk.places:
                sitting.said.emit("Split in two.")
        workspace.setFocus()

    def split() -> None:
        segment, clicked = sitting.current, workspace.reader.clicked_at
        source = sitting.desk.places[segment].segment.text.plain
        draft = sitting.desk.renderings[DRAFT].get(segment)
        # A cursor at the very start was never placed, and the draft stays whole on the first part.
        cursor = (workspace.reader.editor.offset() or None) if draft else None
        if not (cuts := _cuts(source)):
            sitting.failed.emit("This sentence is a single word, so it cannot be split.")
        elif clicked and (clicked.rendering, clicked.segment) == (SOURCE, segment) and clicked.start:
            split_at(segment, min(cuts, key=lambda cut: abs(cut - clicked.start)), cursor)
        else:
            dialog = SplitDialog(source, draft.plain[cursor:].strip() if draft and cursor else "", workspace)
            dialog.accepted.connect(lambda: split_at(segment, dialog.offset(), cursor))
            dialog.open()

    def merge() -> None:
        sitting.attempt(lambda: segmenting.merge(sitting.desk, sitting.current))

    workspace.commands.add("segments", "&Split sentence", split, "Ctrl+Shift+J")
    workspace.commands.add("segments", "&Merge with next sentence", merge, "Ctrl+J")
