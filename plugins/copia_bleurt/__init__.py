"""BLEURT, from Google Research's own package."""

from __future__ import annotations

import os
from pathlib import Path

from workbench import plugin_api as copia

# Its makers publish it on no package index.
ENVIRONMENT = copia.Environment("bleurt", "BLEURT", ("git+https://github.com/google-research/bleurt.git",))
_DOWNLOAD = "https://storage.googleapis.com/bleurt-oss-21/BLEURT-20.zip"


@copia.hookimpl
def copia_measures() -> list[copia.Measure]:
    return [
        copia.Measure(
            "bleurt", "BLEURT", copia.Family.QUALITY, 4, True, _take, (copia.Need.REFERENCE, copia.Need.MODEL)
        )
    ]


def _take(reading: copia.Reading) -> copia.Job[copia.Figure]:
    ENVIRONMENT.python()  # It is the first thing to get, so its absence is told first.
    columns = {"candidate": reading.sample.texts, "reference": reading.sample.reference or ()}
    return copia.mean_score(ENVIRONMENT, Path(__file__).with_name("runner.py"), str(_checkpoint()), columns)


def _checkpoint() -> Path:
    """Given none, the package would score with a tiny checkpoint that is meant for its own tests."""
    folder = Path(os.environ.get("COPIA_BLEURT_MODEL") or copia.data_folder() / "BLEURT-20").expanduser()
    if not (folder / "bleurt_config.json").is_file():
        raise copia.CopiaError(
            f"There is no BLEURT checkpoint in {folder}; unzip {_DOWNLOAD} in {copia.data_folder()}, "
            "or set COPIA_BLEURT_MODEL to a checkpoint's folder."
        )
    return folder.absolute()
