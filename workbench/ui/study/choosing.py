"""Choosing among a project's studies."""

from PySide6.QtWidgets import QComboBox

from workbench.book.study import Study
from workbench.ui.sitting import Sitting


class StudyBox(QComboBox):
    """Studies go by number and date, since a name of the user's might tell a rater what is compared."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self.setAccessibleName("Study")
        for number, study in enumerate(sitting.desk.studies.values(), 1):
            self.addItem(f"Study {number}, {study.made[:10]}", study.id)
        self.setCurrentIndex(self.count() - 1)

    @property
    def study(self) -> Study:
        return self._sitting.desk.studies[self.currentData()]

    @property
    def stale(self) -> bool:
        """Whether another program has taken a study away, as by putting an older file in its place."""
        return any(self.itemData(row) not in self._sitting.desk.studies for row in range(self.count()))
