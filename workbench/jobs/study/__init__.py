"""Human judgement, after Aiken and Wong. `study_results(project)` gives what each of its studies found."""

from pathlib import Path

from workbench.jobs.study.findings import Results, results
from workbench.project.store import open_project

__all__ = ["Results", "study_results"]


def study_results(project: Path) -> list[Results]:
    """Oldest first, so that "Study 1" is the first; empty where the project has no study."""
    with open_project(project) as opened:
        return [results(study) for study in opened.studies.all().values()]
