"""Opening a project's file, and saying in a sentence why that or a write failed."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from workbench.errors import CopiaError
from workbench.project.migrations import APPLICATION_ID, migrations

_PATIENCE = 30  # seconds to wait for another window or command to finish its write

_DAMAGED = "is damaged; restore it from a backup."
_READ_ONLY = "cannot be written; make the file and its folder writable, or copy it elsewhere."
_CAUSES = {
    sqlite3.SQLITE_FULL: "cannot be saved because the disk is full; free some space and try again.",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_IOERR: "cannot be read or written; check that its disk is connected and not full.",
    sqlite3.SQLITE_BUSY: "is locked by another program; close that program and try again.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the SQLite failures that a user can mend into sentences. Others are faults of ours and pass."""
    try:
        yield
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise CopiaError(f"{path.name} {cause}") from error


def is_project(path: Path) -> bool:
    """Judged by the header alone, so that a file that is not ours is never changed.

    SQLite does the reading: on POSIX, closing a file in any other way drops every thread's locks on it.
    """
    if not path.is_file():
        return False
    # SQLite takes no host in an address, so a Windows share's name goes in the path.
    address = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    try:
        with closing(sqlite3.connect(f"{address}?immutable=1", uri=True)) as file:
            return bool(file.execute("pragma application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CANTOPEN:
            path.open("rb").close()  # raises the system's own reason
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT  # cut short, or being written just now


def connect(path: Path) -> Database:
    """A connection to a project or to an empty file, brought up to this version's format.

    The rollback journal stays SQLite's default: with a write-ahead log the project would be three files
    after a crash, and unsafe in the synced and network folders where translators keep their work.
    """
    db = Database(sqlite3.connect(path, timeout=_PATIENCE), execute_plugins=False)
    try:
        with Database(memory=True, execute_plugins=False) as empty:
            known = {step.name for step in migrations.pending(empty)}
        if any(step.name not in known for step in migrations.applied(db)):
            raise CopiaError(f"{path.name} was saved by a newer Copia; update Copia to open it.")
        if migrations.pending(db):
            migrations.apply(db)
        db.execute("pragma foreign_keys = on")
    except BaseException:
        db.close()
        raise
    return db
