"""What the plugins add, and making the environments that they run in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import CopiaError
from workbench.formats import Format, plugged_formats
from workbench.jobs.engines import engines
from workbench.jobs.measuring.catalogue import plugged_measures
from workbench.jobs.methods import plugged_methods
from workbench.jobs.training.trainers import trainers
from workbench.plugins.environment import Environment
from workbench.plugins.loading import BUILT_IN, Keyed, installed
from workbench.progress import Job


@dataclass(frozen=True, slots=True)
class Listing:
    name: str
    adds: Mapping[str, Sequence[str]]  # keys, by "engines", "formats", "measures", "methods" or "trainers"
    remarks: tuple[str, ...]  # what is left out and why; where it runs, or how to make its environment


def list_plugins() -> list[Listing]:
    """Copia's own parts come first."""
    plugins = installed()
    offered: dict[str, Iterable[tuple[str, Keyed]]] = {
        "engines": engines(),
        "formats": plugged_formats(),
        "measures": plugged_measures(),
        "methods": plugged_methods(),
        "trainers": trainers(),
    }
    adds: dict[str, dict[str, list[str]]] = {}
    for kind, parts in offered.items():
        for name, part in parts:
            shown = f"{part.key} ({' '.join(part.suffixes)})" if isinstance(part, Format) else part.key
            adds.setdefault(name, {}).setdefault(kind, []).append(shown)
    places = {name: _remark(each) for name, each in _environments().items()}
    return [
        Listing(
            name, adds.get(name, {}), tuple(said[name] for said in (plugins.problems, places) if name in said)
        )
        for name in (BUILT_IN, *sorted({*plugins.modules, *plugins.problems}))
    ]


def set_up(name: str, python: str | None = None) -> Job[Path]:
    environments = {key.casefold(): each for key, each in _environments().items()}
    if name.casefold() not in environments:
        raise CopiaError(
            f"No plugin called {name} has an environment; choose from {', '.join(environments)}."
        )
    return environments[name.casefold()].make(python)


def _environments() -> dict[str, Environment]:
    found = {name: getattr(module, "ENVIRONMENT", None) for name, module in installed().modules.items()}
    return {name: each for name, each in found.items() if isinstance(each, Environment)}


def _remark(environment: Environment) -> str:
    try:
        return f"It runs in {environment.python()}."
    except CopiaError as error:
        return str(error)
