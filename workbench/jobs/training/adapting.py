"""The vanilla recipe for a translator at work: it chooses the folder, and leaves the model on offer."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from workbench.engines.models import fetch
from workbench.jobs.training.recipes import Order, vanilla
from workbench.progress import Job, Progress
from workbench.training.card import CARD, Card
from workbench.training.folder import OtherRun


@dataclass(frozen=True, slots=True)
class Adapted:
    model: str  # its name among the listed models, which is its folder
    card: Card


def adapted_folder(project: Path) -> Path:
    """Beside the project: the one whose training is unfinished, or else a new one."""
    folders = (project.with_name(f"{project.stem} model {number}") for number in count(1))
    return next(folder for folder in folders if not (folder / CARD).exists())


def adapt(project: Path, data: Sequence[Path], source: str, target: str, base: str) -> Job[Adapted]:
    """Carries on from an unfinished run, unless its translations or its base were others."""
    order = Order(data, source, target, adapted_folder(project), base)
    try:
        card = yield from vanilla(order)
    except OtherRun:
        notice = "Your translations or the base have changed since the last try, so training starts afresh."
        yield Progress("Preparing", notice=notice)
        shutil.rmtree(order.folder)
        card = yield from vanilla(order)
    return Adapted((yield from fetch(str(order.folder))).name, card)
