"""Telling a reference that a model wrote, such as the sample's, from a human translation."""

from workbench.book.structure import REFERENCE
from workbench.project.store import Project

MODEL_WRITTEN = "model-written"  # as the method of the run that brought the reference in


def reference_is_model_written(project: Project) -> bool:
    run = project.runs.latest(REFERENCE)
    return run is not None and run.recipe.method == MODEL_WRITTEN
