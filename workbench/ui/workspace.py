"""The panels of an open project, put together."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from workbench.ui.candidates import CandidatesPanel
from workbench.ui.chapters import ChaptersPanel
from workbench.ui.gauges import GaugesPanel
from workbench.ui.reader.view import Reader
from workbench.ui.sitting import Sitting


class Workspace(QSplitter):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.chapters, self.reader = ChaptersPanel(sitting), Reader(sitting)
        self.candidates, self.gauges = CandidatesPanel(sitting), GaugesPanel(sitting)
        centre = QSplitter(Qt.Orientation.Vertical)
        centre.addWidget(self.reader)
        centre.addWidget(self.candidates)
        centre.setSizes([520, 200])
        for panel in (self.chapters, centre, self.gauges):
            self.addWidget(panel)
        self.setStretchFactor(1, 1)
        self.setSizes([170, 950, 230])
        self.setFocusProxy(self.reader)
