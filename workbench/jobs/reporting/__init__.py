"""Figures and reports: `finish(report(Inputs((Path("novel.copia"),)), Path("novel.html")))`."""

from workbench.jobs.reporting.behind import Behind, Witness, behind
from workbench.jobs.reporting.gallery import FIGURES, Plate, figures
from workbench.jobs.reporting.material import Material
from workbench.jobs.reporting.page import Contents
from workbench.jobs.reporting.writing import report, write_report

__all__ = [
    "FIGURES",
    "Behind",
    "Contents",
    "Material",
    "Plate",
    "Witness",
    "behind",
    "figures",
    "report",
    "write_report",
]
