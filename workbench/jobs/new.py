"""Making a project from a book."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from workbench.book.languages import language_code, language_name
from workbench.book.structure import DRAFT, REFERENCE, Book, Original
from workbench.errors import CopiaError
from workbench.formats import XLIFF, book_from, format_of, read_original, units_from
from workbench.jobs.counterparts import counterpart
from workbench.progress import Job, Progress
from workbench.project.connection import is_project
from workbench.project.store import SUFFIX, Write, create_project, open_project
from workbench.saving import check_destination


@dataclass(frozen=True, slots=True)
class Submission:
    """A book that has been read and is not yet in a project."""

    book: Book
    original: Original
    target_language: str
    writes: tuple[Write, ...] = ()  # the translations that came with it

    def store(self, project: Path) -> None:
        create_project(project, self.book, self.original, self.target_language, self.writes)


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
    units = units_from(original, source, target)
    if not units or not any(unit.target for unit in units):
        return Submission(read, original, target)
    # A bilingual file is work in progress, and a memory is finished translation.
    name = DRAFT if format_of(original.name) is XLIFF else REFERENCE
    return Submission(read, original, target, ((yield from counterpart(read, original, target, name)).write,))


def with_reference(submission: Submission, reference: Path) -> Job[Submission]:
    found = yield from counterpart(
        submission.book, read_original(reference), submission.target_language, REFERENCE
    )
    yield Progress("Aligning", notice=found.summary)
    return replace(submission, writes=(*submission.writes, found.write))


def new_project(
    book: Path, project: Path, source: str, target: str, reference: Path | None = None
) -> Job[Path]:
    if not names_project(project):
        raise CopiaError(f"A project's name ends in {SUFFIX}; try {project.stem or book.stem}{SUFFIX}.")
    check_destination(project, replace=False)
    submission = yield from submit(book, source, target)
    if reference:
        submission = yield from with_reference(submission, reference)
    submission.store(project)
    return project
