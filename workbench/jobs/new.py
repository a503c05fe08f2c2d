"""Making a project from a book."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from workbench.book.languages import language_code, language_name
from workbench.book.structure import Book, Original
from workbench.errors import CopiaError
from workbench.formats import book_from, read_original
from workbench.progress import Job, Progress
from workbench.project.connection import is_project
from workbench.project.store import SUFFIX, create_project, open_project
from workbench.saving import check_destination


@dataclass(frozen=True, slots=True)
class Submission:
    """A book that has been read and is not yet in a project."""

    book: Book
    original: Original
    target_language: str

    def store(self, project: Path) -> None:
        create_project(project, self.book, self.original, self.target_language)


def names_project(path: Path) -> bool:
    """Whether the user means a project by this path, even if the file turns out not to be one."""
    return path.suffix.lower() == SUFFIX or is_project(path)


def free_project_name(book: Path) -> Path:
    """A place beside the book that no file has."""
    names = (f"{book.stem} {number}" if number > 1 else book.stem for number in count(1))
    return next(path for name in names if not (path := book.with_name(name + SUFFIX)).exists())


def begun_project(book: Path) -> Path | None:
    """The project beside a book, and named after it, that holds this very book."""
    project = book.with_suffix(SUFFIX)
    with suppress(CopiaError), open_project(project) as opened:
        if opened.original().data == read_original(book).data:
            return project
    return None


def submit(book: Path, source: str, target: str) -> Job[Submission]:
    source, target = language_code(source), language_code(target)
    if source == target:
        raise CopiaError(f"Both languages are {language_name(source)}; choose two different ones.")
    if is_project(book):
        raise CopiaError(f"{book.name} is a project already; open it, or choose a book.")
    yield Progress("Reading")
    original = read_original(book)
    read = book_from(original, source)
    if read.asides:
        labels = ", ".join(dict.fromkeys(aside.label for aside in read.asides))
        words = sum(len(aside.text.split()) for aside in read.asides)
        yield Progress("Reading", notice=f"Set aside {words:,} words: {labels}.")
    return Submission(read, original, target)


def new_project(book: Path, project: Path, source: str, target: str) -> Job[Path]:
    if not names_project(project):
        raise CopiaError(f"A project's name ends in {SUFFIX}; try {project.stem or book.stem}{SUFFIX}.")
    check_destination(project, replace=False)
    submission = yield from submit(book, source, target)
    submission.store(project)
    return project
