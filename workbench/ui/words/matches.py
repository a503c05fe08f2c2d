"""The Matches tool: a concordance of typed words, and without any the sentences like the current one."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMessageBox, QVBoxLayout

from workbench.book.structure import DRAFT, SOURCE
from workbench.book.text import fitted, furnished
from workbench.book.unit import Unit
from workbench.jobs.desk.concordance import Hit, concordance, read_memory, similar
from workbench.jobs.desk.edits import SetDraft, Touched
from workbench.jobs.desk.journal import Change
from workbench.ui.labels import plain_label, rendering_title
from workbench.ui.sitting import Spot
from workbench.ui.words.errand import Errand, Work
from workbench.ui.words.sheet import Cell, Sheet
from workbench.ui.words.tool import Tool, button
from workbench.ui.workspace import Workspace

_PAUSE = 150  # milliseconds
_NO_MATCH = (
    "No sentence like this one has been translated yet: in your draft, in the human translation "
    "or in an imported TMX memory."
)


class Matches(Tool):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Matches")
        self.hits: Sequence[Hit] = ()
        self._matched: int | None = None  # the segment that the hits are like; None in a concordance
        self._memory: tuple[int, Sequence[Unit]] = -1, ()  # belongs to the lane
        self._readings = 0
        self._errand = Errand(self, self._sitting.lane(), self._prepare, self._show)
        self.field = QLineEdit(
            placeholderText="Look up words in the book and the memory", clearButtonEnabled=True
        )
        self.field.setAccessibleName("Words to look up")
        self.summary = plain_label(quiet=True, wrap=False)
        self.summary.setMinimumWidth(1)
        self.sheet = Sheet(self._sitting, "Matches", {"From": 14, "Source": 0, "Translation": 0})
        self.sheet.horizontalHeader().hide()
        self.take_button = button("Take into draft", self._take)
        self.go_button = button("Go there", self._go)
        bar, layout = QHBoxLayout(), QVBoxLayout(self)
        bar.setContentsMargins(6, 4, 6, 4)
        bar.setSpacing(8)
        for widget, share in ((self.field, 1), (self.summary, 1), (self.go_button, 0), (self.take_button, 0)):
            bar.addWidget(widget, share)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.sheet)
        self.setFocusProxy(self.field)
        self.field.textChanged.connect(lambda: self._errand.ask(_PAUSE))
        self.sheet.chosen.connect(lambda: self._go() if self._matched is None else self._take())
        self.sheet.clicked.connect(lambda: self._go() if self._matched is None else None)
        self.sheet.selectionModel().currentChanged.connect(self._enable)
        self._sitting.moved.connect(self._moved)
        self._sitting.changed.connect(self._changed)
        self._enable()

    def look_up(self) -> None:
        if words := self._workspace.reader.editor.selected_text().strip() or self._picked()[1]:
            self.field.setText(" ".join(words.split()))
        self._workspace.show_tool(self)
        self.field.selectAll()
        self._errand.ask()

    def show_similar(self) -> None:
        self.field.clear()
        self._workspace.show_tool(self)
        self.sheet.setFocus()
        self._errand.ask()

    def showEvent(self, event: QShowEvent) -> None:
        self._errand.ask()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.field.hasFocus() and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.sheet.setFocus()
        else:
            super().keyPressEvent(event)

    def _moved(self, segment: int) -> None:
        if segment != self._matched and not self.field.text().strip():
            self._clear()
            self._errand.ask(_PAUSE)

    def _changed(self, touched: Touched) -> None:
        if touched.structure:
            self._readings += 1
            self._clear()
        typing = touched.texts == {DRAFT: {self._sitting.current}}
        if touched.structure or (touched.texts and not typing):
            self._errand.ask(_PAUSE)

    def _clear(self) -> None:
        self.hits, self._matched = (), None
        self.sheet.show_rows((), "")
        self.summary.clear()
        self._enable()

    def _prepare(self) -> Work | None:
        if not self.isVisible():
            return None
        desk, words, segment = self._sitting.desk.snapshot(), self.field.text().strip(), self._sitting.current
        reading = self._readings

        def search() -> tuple[int | None, Sequence[Hit], bool]:
            if self._memory[0] != reading:
                self._memory = reading, read_memory(desk.path)
            if words:
                return None, *concordance(desk, self._memory[1], words)
            return segment, similar(desk, self._memory[1], segment), False

        return search

    def _show(self, answer: tuple[int | None, Sequence[Hit], bool]) -> None:
        self._matched, hits, more = answer
        row = max(self.sheet.row, 0) if hits == self.hits else 0
        self.hits = hits
        if self._matched is None:
            counted = f"The first {len(hits)} results" if more else f"{len(hits)} found"
            wash, hint = "spot", "Neither the book, its translations nor the memory has those words."
        else:
            wash, hint, counted = "differs", _NO_MATCH, "Similar sentences, with what differs marked"
        rows = [
            (
                Cell(self._origin(hit), tone="quiet"),
                Cell(hit.source, hit.source_spans, wash),
                Cell(hit.target.plain, hit.target_spans, wash),
            )
            for hit in hits
        ]
        self.sheet.show_rows(rows, hint, row)
        self.summary.setText(counted if hits else "")
        self._enable()

    def _origin(self, hit: Hit) -> str:
        origin = hit.origin if hit.segment is None else rendering_title(hit.origin, self._sitting.desk)
        return f"{hit.likeness}% · {origin}" if hit.likeness else origin

    def _current(self) -> Hit | None:
        return self.hits[self.sheet.row] if 0 <= self.sheet.row < len(self.hits) else None

    def _enable(self) -> None:
        hit = self._current()
        self.go_button.setEnabled(hit is not None and hit.segment is not None)
        self.take_button.setEnabled(hit is not None and bool(hit.target))

    def _go(self) -> None:
        hit = self._current()
        if hit and hit.segment is not None:
            sides = ((SOURCE, hit.source_spans), (hit.origin, hit.target_spans))
            spots = [Spot(name, hit.segment, *span) for name, spans in sides for span in spans]
            self._sitting.go_to(hit.segment)
            self._sitting.point_out(spots)

    def _take(self) -> None:
        hit, segment, desk = self._current(), self._sitting.current, self._sitting.desk
        if hit is None or not hit.target:
            return
        source, written = desk.renderings[SOURCE][segment], desk.renderings[DRAFT].get(segment)
        text = furnished(fitted(hit.target, source), source)

        def take() -> None:
            if segment in self._sitting.desk.places:
                self._sitting.do(
                    Change("taking a match", [SetDraft({segment: text}, "taken from a match")], segment)
                )
                self._workspace.setFocus()

        if not written:
            take()
        elif written != text:
            question = "Put this match in place of your draft of the sentence?"
            box = QMessageBox(QMessageBox.Icon.Question, "Take a match", question, parent=self)
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.addButton("Replace", QMessageBox.ButtonRole.AcceptRole).clicked.connect(take)
            box.setDefaultButton(box.addButton("Keep mine", QMessageBox.ButtonRole.RejectRole))
            box.open()


def install(workspace: Workspace) -> None:
    matches = Matches(workspace)
    workspace.add_tool("Matches", matches)
    workspace.commands.add("find", "Concordance", matches.look_up, "Ctrl+K")
    workspace.commands.add("find", "Similar sentences", matches.show_similar, "Ctrl+Shift+K")
