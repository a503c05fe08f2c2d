"""COMET, from Unbabel's own package."""

from __future__ import annotations

import os
from importlib.metadata import version
from pathlib import Path

from workbench import plugin_api as copia

ENVIRONMENT = copia.Environment(
    "comet",
    "COMET",
    (
        "unbabel-comet==2.2.7",
        f"torch=={version('torch').partition('+')[0]}",  # Copia's own, which pip has already fetched
        "setuptools<81",  # COMET's torchmetrics imports pkg_resources
    ),
)
_MODEL = "Unbabel/wmt22-comet-da"


@copia.hookimpl
def copia_measures() -> list[copia.Measure]:
    needs = copia.Need.SOURCE, copia.Need.REFERENCE, copia.Need.MODEL
    return [copia.Measure("comet", "COMET", copia.Family.QUALITY, 4, True, _take, needs)]


def _take(reading: copia.Reading) -> copia.Job[copia.Figure]:
    sample = reading.sample
    columns = {"src": sample.source or (), "mt": sample.texts, "ref": sample.reference or ()}
    return copia.mean_score(ENVIRONMENT, Path(__file__).with_name("runner.py"), _model(), columns)


def _model() -> str:
    """A checkpoint's file, or a name on the model hub."""
    given = os.environ.get("COPIA_COMET_MODEL") or _MODEL
    place = Path(given).expanduser()
    if not place.exists() and len(place.parts) == 2 and given[0].isalnum() and place.suffix != ".ckpt":
        return given
    checkpoint = place / "checkpoints" / "model.ckpt" if place.is_dir() else place
    if not checkpoint.is_file():
        raise copia.CopiaError(
            f"There is no COMET checkpoint {checkpoint}; set COPIA_COMET_MODEL to a model's folder, "
            f"or to a name such as {_MODEL}."
        )
    return str(checkpoint.absolute())
