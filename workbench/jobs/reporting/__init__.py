"""Figures and reports: `finish(figures(comparison))` gives each figure's chart, or says what it needs."""

from workbench.jobs.reporting.behind import Behind, Witness, behind
from workbench.jobs.reporting.gallery import FIGURES, Plate, figures
from workbench.jobs.reporting.material import Material

__all__ = ["FIGURES", "Behind", "Material", "Plate", "Witness", "behind", "figures"]
