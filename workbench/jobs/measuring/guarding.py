"""A plugin's figure, whose recount and evidence run long after it was taken and may fail then."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from workbench.errors import CopiaError
from workbench.metrics.figure import Evidence, Figure, Recount, Units
from workbench.plugins.calling import blaming

Result = TypeVar("Result")


class _Guard:
    """Tells of the first failure, and tries nothing after it."""

    def __init__(self, plugin: str) -> None:
        self._plugin, self._failed = plugin, False

    def __call__(self, work: Callable[[], Result]) -> Result | None:
        try:
            with blaming(self._plugin):
                return None if self._failed else work()
        except CopiaError as error:
            self._failed = True
            logging.getLogger(__name__).warning(error)
            return None


@dataclass(frozen=True, slots=True)
class _Recount:
    guard: _Guard
    own: Recount | None  # None once joining has failed
    allows_repeats: bool

    def __call__(self, units: Units) -> float | None:
        return self.guard(lambda: self.own(units) if self.own else None)

    def joined(self, other: "_Recount") -> "_Recount":
        return replace(self, own=self.guard(lambda: self.own and self.own.joined(other.own)))


def guarded(plugin: str, figure: Figure) -> Figure:
    def evidence() -> Sequence[Evidence]:
        return _Guard(plugin)(lambda: list(figure.evidence())) or ()

    with blaming(plugin):
        value = None if figure.value is None else float(figure.value)
        recount = figure.recount and _Recount(_Guard(plugin), figure.recount, figure.recount.allows_repeats)
    return replace(figure, value=value, recount=recount, evidence=evidence)
