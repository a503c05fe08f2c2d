"""The current sentence's candidates. Clicking one makes it the tailored text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from workbench.book.structure import TAILORED
from workbench.jobs.desk.edits import SetTailored, Touched
from workbench.jobs.desk.journal import Change
from workbench.ui.sitting import Sitting
from workbench.ui.theme import book_font
from workbench.ui.workspace import Workspace


class CandidatesPanel(QTreeWidget):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self.setAccessibleName("Candidates")
        self.setHeaderLabels(["", "Candidates", "Model", ""])
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRootIsDecorated(False)
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.itemClicked.connect(self._pick)
        self.itemActivated.connect(self._pick)
        sitting.moved.connect(self._fill)
        sitting.changed.connect(self._changed)
        self._fill(sitting.current)

    def _pick(self, item: QTreeWidgetItem) -> None:
        segment = self._sitting.current
        text = self._sitting.desk.candidates[segment][self.indexOfTopLevelItem(item)].text
        self._sitting.do(Change("pick", [SetTailored({segment: text}, {segment})]))

    def _changed(self, touched: Touched) -> None:
        if self._sitting.current in touched.segments:
            self._fill(self._sitting.current)

    def _fill(self, segment: int) -> None:
        desk = self._sitting.desk
        self.clear()
        for number, candidate in enumerate(desk.candidates.get(segment, ()), 1):
            chosen = candidate.text == desk.renderings[TAILORED].get(segment)
            remarks = [("your pick" if segment in desk.pinned else "chosen")] if chosen else []
            remarks += [flag.replace("-", " ") for flag in candidate.flags]
            cells = [str(number), candidate.text.plain, f"{candidate.score:.2f}", ", ".join(remarks)]
            item = QTreeWidgetItem(self, cells)
            item.setFont(1, book_font())
            for column in range(len(cells) if chosen else 0):
                item.setBackground(column, self.palette().alternateBase())


def install(workspace: Workspace) -> None:
    workspace.add_tool("Candidates", CandidatesPanel(workspace.sitting))
