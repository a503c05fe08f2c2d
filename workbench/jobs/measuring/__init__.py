"""Any measure of any text: `finish(measured(Sample("mine", "de", sentences), ["mtld"]))["mtld"].value`."""

from workbench.jobs.measuring.catalogue import QUICK, all_measures, measures_named
from workbench.jobs.measuring.measure import Family, Measure, Need
from workbench.jobs.measuring.reading import Reading, Settings
from workbench.jobs.measuring.taking import PROFILES, measured, profiled
from workbench.metrics.figure import Evidence, Figure, Recount, Sums
from workbench.metrics.profiles import Profile
from workbench.metrics.sample import Sample

__all__ = [
    "PROFILES",
    "QUICK",
    "Evidence",
    "Family",
    "Figure",
    "Measure",
    "Need",
    "Profile",
    "Reading",
    "Recount",
    "Sample",
    "Settings",
    "Sums",
    "all_measures",
    "measured",
    "measures_named",
    "profiled",
]
