"""The trainers that a recipe can run on."""

from collections.abc import Iterable, Iterator

from workbench.errors import CopiaError
from workbench.plugins import hookimpl
from workbench.plugins.loading import installed
from workbench.training.lesson import Trainer


@hookimpl
def copia_trainers() -> Iterable[Trainer]:
    from workbench.jobs.training.fine_tuning import FINE_TUNER

    return [FINE_TUNER]


def trainers() -> Iterator[tuple[str, Trainer]]:
    """Each with its plugin's name."""
    return installed().each("copia_trainers", Trainer, built_in=copia_trainers)


def trainer_named(typed: str) -> tuple[str, Trainer]:
    keys = []
    for plugin, trainer in trainers():
        if trainer.key == typed.strip().lower().replace("-", "_"):
            return plugin, trainer
        keys.append(trainer.key)
    raise CopiaError(f"There is no trainer {typed!r}; choose one of {', '.join(keys)}.")
