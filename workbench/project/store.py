"""An open project."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from workbench.book.structure import Book, Original, Segment
from workbench.errors import CopiaError
from workbench.project.address import Addressbook
from workbench.project.alignments import Alignments
from workbench.project.books import load_book, resegment, store_book
from workbench.project.candidates import Candidates
from workbench.project.connection import connect, explained, is_project
from workbench.project.drafts import Drafts
from workbench.project.renderings import Renderings
from workbench.project.runs import Runs
from workbench.project.studies import Studies
from workbench.project.termbase import Termbase
from workbench.saving import saved_whole

SUFFIX = ".copia"


class Project:
    """For use on the thread that opened it. Make each change inside `transaction`."""

    def __init__(self, path: Path, db: Database) -> None:
        self.path = path
        self._db = db
        self.runs = Runs(db)
        self.candidates = Candidates(db)
        self.renderings = Renderings(db)
        self.drafts = Drafts(db)
        self.alignments = Alignments(db)
        self.termbase = Termbase(db)
        self.addresses = Addressbook(db)
        self.studies = Studies(db)
        self.source_language: str
        self.target_language: str
        self.identity: str  # the same in its copies, and in no other project
        self.source_language, self.target_language, self.identity = db.execute(
            "select source_language, target_language, identity from book"
        ).fetchone()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db.atomic():
            # Taking the write lock first means waiting for another writer, never deadlocking with one.
            self._db.execute("update book set title = title")
            yield

    def book(self) -> Book:
        return load_book(self._db)

    def resegment(self, paragraph: int, segments: Sequence[Segment]) -> None:
        resegment(self._db, paragraph, segments)

    def last_segment_id(self) -> int:
        return int(self._db.execute("select max(id) from segments").fetchone()[0])

    def original(self) -> Original:
        return Original(*self._db.execute("select name, data, folder from original").fetchone())

    def copy_to(self, path: Path) -> None:
        with explained(path), saved_whole(path, replace=False) as partial, Database(partial) as copy:
            self._db.conn.backup(copy.conn)


Write = Callable[[Project], None]


def create_project(
    path: Path, book: Book, original: Original, target_language: str, writes: Iterable[Write] = ()
) -> None:
    """The file appears whole, with the writes made, or not at all, and never in place of another."""
    with explained(path), saved_whole(path, replace=False) as partial, connect(partial) as db, db.atomic():
        store_book(db, book, target_language)
        db.execute("insert into original values (?, ?, ?)", (original.name, original.data, original.folder))
        for write in writes:
            write(Project(path, db))


@contextmanager
def open_project(path: Path) -> Iterator[Project]:
    if not path.exists():
        raise CopiaError(f"There is no file {path}; check its name and folder.")
    if not is_project(path):
        raise CopiaError(f"{path.name} is not a Copia project; choose a {SUFFIX} file that Copia made.")
    with explained(path), closing(connect(path)) as db:
        yield Project(path, db)
