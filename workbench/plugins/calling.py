"""Calling a plugin's parts, so that a fault in one becomes a sentence that names the plugin."""

import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from workbench.errors import CopiaError
from workbench.plugins.hooks import PROJECT
from workbench.progress import Job, Progress, relayed

Answer = TypeVar("Answer")


@contextmanager
def blaming(plugin: str) -> Iterator[None]:
    """Copia's own faults stay as they are."""
    try:
        yield
    except (CopiaError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        if plugin == PROJECT:
            raise
        # The error's own words are left out, as they may quote the book.
        raise _failure(plugin, type(error).__name__ + _place(error)) from error


def checked(plugin: str, kind: type[Answer], given: object) -> Answer:
    if not isinstance(given, kind):
        raise _failure(plugin, f"it gave {type(given).__name__} in place of {kind.__name__}")
    return given


def answer(plugin: str, kind: type[Answer], part: Callable[..., Any], *arguments: object) -> Job[Answer]:
    """`part` returns its answer, at once or as a job."""
    with blaming(plugin):
        given = part(*arguments)
        if isinstance(given, Generator):
            given = yield from relayed(given, lambda step: checked(plugin, Progress, step))
    return checked(plugin, kind, given)


def _failure(plugin: str, cause: str) -> CopiaError:
    return CopiaError(f"The plugin {plugin} failed ({cause}); update it or uninstall it.")


def _place(error: BaseException) -> str:
    """The last line that ran in the package that Copia called."""
    place, called = "", None
    for frame, line in traceback.walk_tb(error.__traceback__):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in ("workbench", "contextlib") and package == (called := called or package):
            place = f" at line {line} of {Path(frame.f_code.co_filename).name}"
    return place
