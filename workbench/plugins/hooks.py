"""What a plugin can add. Each hook gives frozen dataclasses, with a snake_case `key` that no other has."""

# mypy: disable-error-code="empty-body"

from collections.abc import Iterable

import pluggy

PROJECT = "copia"  # also the entry points' group, and the name that the built-in parts go by

hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)


@_hookspec
def copia_engines() -> Iterable[object]:
    """Each is an `Engine`, which `--model KEY:NAME` picks."""


@_hookspec
def copia_formats() -> Iterable[object]:
    """Each is a `Format`, which a file's extension picks."""


@_hookspec
def copia_measures() -> Iterable[object]:
    """Each is a `Measure`."""


@_hookspec
def copia_methods() -> Iterable[object]:
    """Each is a `Method` of choosing among candidates, which `--method KEY` picks."""


@_hookspec
def copia_trainers() -> Iterable[object]:
    """Each is a `Trainer`, which the recipes of `copia train` run on."""
