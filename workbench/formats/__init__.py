"""One module a file format, reader and writer together, chosen by the file's extension."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

from workbench.book.manuscript import assemble
from workbench.book.structure import Book, Original
from workbench.book.unit import Unit
from workbench.errors import CopiaError
from workbench.formats.archive import refuse_foreign
from workbench.formats.edition import Edition

LARGEST_FILE = 500_000_000


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    module: str  # imported when first used; has `write`, and `read` if it holds books
    holds_books: bool = True
    holds_units: bool = False  # it pairs sentences with translations, and has `units`

    def load(self) -> ModuleType:
        return import_module(f"{__name__}.{self.module}")


PLAIN_TEXT = Format("Plain text", (".txt", ".text"), "plain_text")
XLIFF = Format("XLIFF", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), "xliff", holds_units=True)
TMX = Format("TMX", (".tmx",), "tmx", holds_units=True)
LINES = Format("One segment a line", (".lines",), "lines", holds_books=False)
FORMATS = (
    PLAIN_TEXT,
    Format("Markdown", (".md", ".markdown"), "markdown"),
    Format("EPUB", (".epub",), "epub"),
    Format("Word", (".docx",), "docx"),
    Format("OpenDocument", (".odt",), "odt"),
    Format("HTML", (".html", ".htm", ".xhtml"), "html"),
    XLIFF,
    TMX,
    LINES,
    Format("JSON Lines", (".jsonl",), "jsonl", holds_books=False),
)


def format_of(name: str) -> Format | None:
    suffix = Path(name).suffix.lower()
    return next((known for known in FORMATS if suffix in known.suffixes), None)


def read_original(path: Path) -> Original:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise CopiaError(f"{path.name} is over {LARGEST_FILE // 10**6} MB; split it into smaller files.")
        real = path.resolve()
        # A name in an encoding that is not the system's cannot be stored as it is.
        name, folder = (str(part).encode(errors="replace").decode() for part in (path.name, real.parent))
        return Original(name, real.read_bytes(), folder)
    except OSError as error:
        raise CopiaError(f"{path} cannot be read ({error.strerror}); check its name and folder.") from error


@contextmanager
def reading(original: Original) -> Iterator[None]:
    """Put the file's name before whatever its reader has to say."""
    try:
        refuse_foreign(original.data)
        yield
    except CopiaError as error:
        raise CopiaError(f"Cannot read {original.name}: {error}") from error


def book_from(original: Original, language: str) -> Book:
    """A file with an extension that no format claims is read as plain text."""
    known = format_of(original.name) or PLAIN_TEXT
    with reading(original):
        if not known.holds_books:
            raise CopiaError(f"a {known.suffixes[0]} file is not a book; choose the book's own file.")
        book = assemble(known.load().read(original.data, language), language)
        if not any(segment.text.plain.strip() for segment in book.segments()):
            raise CopiaError("it is empty, or has only pictures; choose a file with text in it.")
    return book if book.title else replace(book, title=Path(original.name).stem)


def units_from(original: Original, source: str, target: str, identity: str = "") -> list[Unit] | None:
    """The sentence pairs of an exchange file. None for any other kind."""
    known = format_of(original.name)
    if not (known and known.holds_units):
        return None
    with reading(original):
        return list(known.load().units(original.data, source, target, identity))


def read_book(path: Path, language: str) -> Book:
    return book_from(read_original(path), language)


def writer_for(path: Path, *, xliff_2: bool = False) -> Callable[[Edition], bytes]:
    known = format_of(path.name)
    if known is None:
        suffixes = ", ".join(known.suffixes[0] for known in FORMATS)
        raise CopiaError(
            f"Copia cannot tell which format {path.name} should have; end its name in {suffixes}."
        )
    if xliff_2 and known is not XLIFF:
        raise CopiaError(f"{path.name} is not named as XLIFF; end its name in .xlf.")

    def write(edition: Edition) -> bytes:
        if known.holds_books and not known.holds_units and known is not format_of(edition.original.name):
            from workbench.formats.epub.furniture import without_furniture

            edition = without_furniture(edition)
        return bytes(known.load().write_2(edition) if xliff_2 else known.load().write(edition))

    return write
