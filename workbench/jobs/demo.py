"""The sample story, translated."""

from pathlib import Path

from workbench.jobs.tailor import Outcome
from workbench.jobs.translate import translate
from workbench.paths import RESOURCES, data_folder
from workbench.progress import Job
from workbench.project.store import SUFFIX

SAMPLE = RESOURCES / "sample" / "en.txt"


def sample_project() -> Path:
    return data_folder() / f"Sample{SUFFIX}"


def demo() -> Job[Outcome]:
    """Translate the sample into German. Later calls find the project as the user left it."""
    project = sample_project()
    if project.exists():
        return translate(project)
    project.parent.mkdir(parents=True, exist_ok=True)
    return translate(SAMPLE, project, source="en", target="de")
