"""Earlier states of a project, kept among Copia's own data."""

import hashlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from workbench.errors import CopiaError
from workbench.paths import data_folder
from workbench.project.claim import place_key
from workbench.project.connection import connect, explained
from workbench.project.store import SUFFIX, open_project

_ROOM = 1_000_000_000  # bytes for one project's backups, though its two latest stay in any case
_HOUR = 3600
# The last backup in each of the latest so many periods of so many seconds in which there was one.
_TIERS = ((5, 1e-3), (4, _HOUR), (5, 24 * _HOUR), (5, 7 * 24 * _HOUR))


@dataclass(frozen=True, slots=True)
class Backup:
    file: Path
    saved: float  # when the project had last been changed, in seconds since the epoch
    size: int


def back_up(path: Path) -> None:
    """Keep the project's present state, unless it is kept already. A damaged one displaces nothing."""
    with open_project(path) as project:
        folder = _shelf() / f"{_identity_key(project.identity)}-{place_key(path)}"
        file = folder / f"{path.stat().st_mtime_ns}{SUFFIX}"
        if file.exists():
            return
        _shelf().mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
        for stray in folder.glob(".*"):  # what a killed window left
            stray.unlink()
        unchecked = folder / ".unchecked"
        project.copy_to(unchecked)
    try:
        with explained(path), closing(connect(unchecked)) as copy:
            if copy.execute("pragma quick_check(1)").fetchone() != ("ok",):
                raise CopiaError(f"{path.name} is damaged; restore it from a backup.")
        unchecked.chmod(0o600)
        unchecked.rename(file)
    finally:
        unchecked.unlink(missing_ok=True)
    found = _listed(folder.name)
    for backup in set(found) - worth_keeping(found):
        if backup.file != file:
            backup.file.unlink()


def backups_of(path: Path, identity: str = "") -> list[Backup]:
    """Latest first. With an identity, those of a project wherever it has lain; else those of this place."""
    return _listed(f"{_identity_key(identity)}-*" if identity else f"*-{place_key(path)}")


def worth_keeping(backups: Sequence[Backup], room: int = _ROOM) -> set[Backup]:
    """Of backups listed latest first. Where room is short, recent and old ones take turns."""
    tiers = []
    for count, period in _TIERS:
        last_of_period: dict[float, Backup] = {}
        for backup in backups:
            last_of_period.setdefault(backup.saved // period, backup)
        tiers.append(list(last_of_period.values())[:count])
    kept = set(backups[:2])
    for turn in zip_longest(*tiers):
        for backup in filter(None, turn):
            if sum(each.size for each in kept | {backup}) <= room:
                kept.add(backup)
    return kept


def _shelf() -> Path:
    return data_folder() / "backups"


def _identity_key(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def _listed(folders: str) -> list[Backup]:
    files = (file for file in _shelf().glob(f"{folders}/*{SUFFIX}") if file.stem.isdecimal())
    found = (Backup(file, int(file.stem) / 1e9, file.stat().st_size) for file in files)
    return sorted(found, key=lambda backup: -backup.saved)
