"""A model's folder, kept for the one training run that began in it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import filelock

from workbench.errors import CopiaError
from workbench.saving import saved_whole

_TERMS, _LOCK = "copia-recipe.json", ".copia-lock"
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", _LOCK)


class OtherRun(CopiaError):
    """The folder holds a run on other terms."""


def check_folder(folder: Path) -> None:
    """Refuse a place that holds anything but a training run."""
    if folder.exists() and not folder.is_dir():
        raise CopiaError(f"{folder} is a file; name a folder for the model.")
    if not (folder / _TERMS).is_file() and _has_work(folder):
        raise CopiaError(f"{folder} holds other files; name a new or empty folder for the model.")


def files_under(place: Path) -> list[Path]:
    """The user's own, in order: neither hidden files, nor what a training run below has made."""
    files = sorted(path for path in place.rglob("*") if path.is_file())
    runs = {path.parent for path in files if path.name == _TERMS}
    return [
        path
        for path in files
        if runs.isdisjoint(path.parents)
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(place).parts)
    ]


@contextmanager
def claimed(folder: Path, terms: Mapping[str, object]) -> Iterator[None]:
    """`terms` is all that decides the result, by the names that a user knows. Work on others is refused."""
    check_folder(folder)
    # A job may be resumed, or closed, by another thread than the one that began it.
    lock = filelock.FileLock(folder / _LOCK, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with lock.acquire(timeout=0):
            _agree(folder, json.loads(json.dumps(terms)))
            yield
    except filelock.Timeout as error:
        raise CopiaError(f"Another Copia is training in {folder}; wait for it, or stop it.") from error
    except OSError as error:
        raise CopiaError(
            f"Training could not use {error.filename or folder} ({error.strerror}); "
            "check the permissions and the free space, and run it again to carry on."
        ) from error


def _agree(folder: Path, terms: dict[str, object]) -> None:
    path = folder / _TERMS
    if not _has_work(folder):
        with saved_whole(path, replace=True) as partial:
            partial.write_text(json.dumps(terms, indent=2) + "\n", encoding="utf-8")
        return
    try:
        earlier = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise CopiaError(f"{path} is damaged; name another folder for the model.") from error
    if others := [name for name in terms if earlier.get(name) != terms[name]]:
        raise OtherRun(
            f"{folder} holds a training run that differs in its {others[0]}; "
            "give the same as before to carry on, or name another folder."
        )


def _has_work(folder: Path) -> bool:
    files = (path for path in folder.rglob("*") if not path.is_dir())
    return any(path.name not in (_TERMS, *_LITTER) and not path.match(".copia-*.partial") for path in files)
