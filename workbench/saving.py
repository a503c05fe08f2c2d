"""Writing a file so that a crash leaves the old one or the new one, never part of either."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.errors import CopiaError


def check_destination(path: Path, *, replace: bool) -> None:
    """Refuse now what `saved_whole` would refuse after a long job."""
    if path.is_dir():
        raise CopiaError(f"{path} is a folder; give the name of a file.")
    if not path.parent.is_dir():
        raise CopiaError(f"There is no folder {path.parent}; make it first, or choose another.")
    if not replace and path.exists():
        raise CopiaError(f"{path} already exists; choose another name.")


@contextmanager
def saved_whole(path: Path, *, replace: bool) -> Iterator[Path]:
    """Yield a file to write beside `path`, and give it that name once the block has succeeded."""
    check_destination(path, replace=replace)
    real = path.resolve()
    partial = real.with_name(f".copia-{secrets.token_hex(4)}.partial")
    try:
        partial.touch()
        if real.exists():
            shutil.copymode(real, partial)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        check_destination(path, replace=replace)
        partial.replace(real)
    except OSError as error:
        raise CopiaError(
            f"{path} cannot be written ({error.strerror}); choose another place for it."
        ) from error
    finally:
        if partial.exists():
            partial.unlink()
