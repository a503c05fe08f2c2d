"""COMET, from Unbabel's own package."""

import os
from importlib.metadata import version
from pathlib import Path

from workbench.errors import CopiaError
from workbench.jobs.measuring import Family, Figure, Measure, Need, Reading
from workbench.jobs.measuring.learned import mean_score
from workbench.plugins import hookimpl
from workbench.plugins.environment import Environment
from workbench.progress import Job

ENVIRONMENT = Environment(
    "comet",
    "COMET",
    (
        "unbabel-comet==2.2.7",
        f"torch=={version('torch').partition('+')[0]}",  # Copia's own, which pip has already fetched
        "setuptools<81",  # COMET's torchmetrics imports pkg_resources
    ),
)
_MODEL = "Unbabel/wmt22-comet-da"


@hookimpl
def copia_measures() -> list[Measure]:
    needs = Need.SOURCE, Need.REFERENCE, Need.MODEL
    return [Measure("comet", "COMET", Family.QUALITY, 4, True, _take, needs)]


def _take(reading: Reading) -> Job[Figure]:
    sample = reading.sample
    columns = {"src": sample.source or (), "mt": sample.texts, "ref": sample.reference or ()}
    return mean_score(ENVIRONMENT, Path(__file__).with_name("runner.py"), _model(), columns)


def _model() -> str:
    """A checkpoint's file, or a name on the model hub."""
    given = os.environ.get("COPIA_COMET_MODEL") or _MODEL
    place = Path(given).expanduser()
    if not place.exists() and len(place.parts) == 2 and given[0].isalnum() and place.suffix != ".ckpt":
        return given
    checkpoint = place / "checkpoints" / "model.ckpt" if place.is_dir() else place
    if not checkpoint.is_file():
        raise CopiaError(
            f"There is no COMET checkpoint {checkpoint}; set COPIA_COMET_MODEL to a model's folder, "
            f"or to a name such as {_MODEL}."
        )
    return str(checkpoint.absolute())
