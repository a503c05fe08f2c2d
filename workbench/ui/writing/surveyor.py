"""Keeps a survey of the book up to date for the chapters and the filters."""

from PySide6.QtCore import QObject, Signal

from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.survey import Survey
from workbench.ui.sitting import Sitting
from workbench.ui.writing.panel import pause

_AT_ONCE = 300  # segments; more than that are surveyed off the window's thread


class Surveyor(QObject):
    surveyed = Signal(set)  # the ids of the chapters whose counts may have changed

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._sitting, self._lane = sitting, sitting.lane()
        self.survey: Survey | None = None
        self._round = 0
        self._missed: set[int] | None = None  # what has changed since a fresh survey was asked for
        self._soon = pause(self, 30, self._begin)
        sitting.changed.connect(self._follow)
        self._afresh()

    @staticmethod
    def of(sitting: Sitting) -> "Surveyor":
        return sitting.findChild(Surveyor) or Surveyor(sitting)

    def _follow(self, touched: Touched) -> None:
        if touched.structure or len(touched.segments) > _AT_ONCE:
            self._afresh()
        elif self._missed is not None:
            self._missed |= touched.segments
        elif self.survey and (chapters := self.survey.update(self._sitting.desk, touched.segments)):
            self.surveyed.emit(chapters)

    def _afresh(self) -> None:
        self._round += 1
        self._missed = set()
        self._soon.start()

    def _begin(self) -> None:
        desk, number = self._sitting.desk.snapshot(), self._round

        def adopt(survey: Survey | None) -> None:
            if survey and number == self._round:
                survey.update(self._sitting.desk, self._missed or ())
                self.survey, self._missed = survey, None
                self.surveyed.emit(set(survey.sizes))

        self._lane.submit(lambda: Survey(desk) if number == self._round else None, adopt)
