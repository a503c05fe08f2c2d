"""The right to edit a project, which one window has at a time."""

import hashlib
import os
from pathlib import Path

import filelock

from workbench.errors import CopiaError
from workbench.paths import data_folder


def place_key(path: Path) -> str:
    """The same for every spelling of a file's path."""
    return hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:16]


class Claim:
    """A lock of the system's, so it ends with its process. Its file lies among Copia's own data."""

    def __init__(self, project: Path) -> None:
        self._lock = filelock.FileLock(data_folder() / "locks" / place_key(project), thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise CopiaError(
                f"{project.name} is open in another window; carry on there, or close that window first."
            ) from None
        except OSError:
            pass  # a full disk must not keep a translator from the book, and SQLite still guards the file

    def release(self) -> None:
        self._lock.release()
