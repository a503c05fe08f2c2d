"""The table of contents."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QListWidget

from workbench.ui.sitting import Sitting
from workbench.ui.workspace import Workspace


class ChaptersPanel(QListWidget):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self.setAccessibleName("Chapters")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self.setSpacing(3)
        chapters = sitting.desk.book.chapters
        self._chapter_of = {s.id: row for row, chapter in enumerate(chapters) for s in chapter.segments()}
        self.addItems([chapter.title or "Opening" for chapter in chapters])
        self.currentRowChanged.connect(self._open)
        sitting.moved.connect(self._follow)
        self._follow(sitting.current)

    def _open(self, row: int) -> None:
        if row != self._chapter_of[self._sitting.current]:
            self._sitting.go_to(next(self._sitting.desk.book.chapters[row].segments()).id)

    def _follow(self, segment: int) -> None:
        self.setCurrentRow(self._chapter_of[segment])


def install(workspace: Workspace) -> None:
    workspace.left.addWidget(ChaptersPanel(workspace.sitting))
