"""What the plugins add, and making the environments that they run in."""

from dataclasses import dataclass
from pathlib import Path

from workbench.errors import CopiaError
from workbench.jobs.measuring.catalogue import plugged_measures
from workbench.plugins.environment import Environment
from workbench.plugins.loading import installed
from workbench.progress import Job


@dataclass(frozen=True, slots=True)
class Listing:
    name: str
    measures: tuple[str, ...]  # their keys
    remark: str  # why it is left out, or where it runs, or how to make its environment


def list_plugins() -> list[Listing]:
    measures, plugins = plugged_measures(), installed()
    remarks = {name: _remark(each) for name, each in _environments().items()} | plugins.problems
    return [
        Listing(name, tuple(each.key for each in measures.get(name, ())), remarks.get(name, ""))
        for name in sorted({*plugins.modules, *plugins.problems})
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
