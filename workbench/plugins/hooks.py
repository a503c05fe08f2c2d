"""What a plugin can add."""

from collections.abc import Iterable

import pluggy

PROJECT = "copia"  # also the entry points' group

hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)


@_hookspec
def copia_measures() -> Iterable[object]:  # type: ignore[empty-body]
    """Each is a `workbench.jobs.measuring.Measure`, with a key that no other measure has."""
