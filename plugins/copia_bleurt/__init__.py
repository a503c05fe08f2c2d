"""BLEURT, from Google Research's own package."""

import os
from pathlib import Path

from workbench.errors import CopiaError
from workbench.jobs.measuring import Family, Figure, Measure, Need, Reading
from workbench.jobs.measuring.learned import mean_score
from workbench.paths import data_folder
from workbench.plugins import hookimpl
from workbench.plugins.environment import Environment
from workbench.progress import Job

# Its makers publish it on no package index.
ENVIRONMENT = Environment("bleurt", "BLEURT", ("git+https://github.com/google-research/bleurt.git",))
_DOWNLOAD = "https://storage.googleapis.com/bleurt-oss-21/BLEURT-20.zip"


@hookimpl
def copia_measures() -> list[Measure]:
    return [Measure("bleurt", "BLEURT", Family.QUALITY, 4, True, _take, (Need.REFERENCE, Need.MODEL))]


def _take(reading: Reading) -> Job[Figure]:
    ENVIRONMENT.python()  # It is the first thing to get, so its absence is told first.
    columns = {"candidate": reading.sample.texts, "reference": reading.sample.reference or ()}
    return mean_score(ENVIRONMENT, Path(__file__).with_name("runner.py"), str(_checkpoint()), columns)


def _checkpoint() -> Path:
    """Given none, the package would score with a tiny checkpoint that is meant for its own tests."""
    folder = Path(os.environ.get("COPIA_BLEURT_MODEL") or data_folder() / "BLEURT-20").expanduser()
    if not (folder / "bleurt_config.json").is_file():
        raise CopiaError(
            f"There is no BLEURT checkpoint in {folder}; unzip {_DOWNLOAD} in {data_folder()}, "
            "or set COPIA_BLEURT_MODEL to a checkpoint's folder."
        )
    return folder.absolute()
