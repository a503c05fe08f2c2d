"""One module a file format, reader and writer together, chosen by the file's extension."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from workbench.book.manuscript import assemble
from workbench.book.structure import Book, Original
from workbench.errors import CopiaError
from workbench.formats.edition import Edition

LARGEST_FILE = 500_000_000


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    module: str  # imported when first used; has `write`, and `read` if it holds books
    holds_books: bool = True


PLAIN_TEXT = Format("Plain text", (".txt", ".text"), "plain_text")
FORMATS = (
    PLAIN_TEXT,
    Format("Markdown", (".md", ".markdown"), "markdown"),
    Format("EPUB", (".epub",), "epub"),
    Format("Word", (".docx",), "docx"),
    Format("OpenDocument", (".odt",), "odt"),
    Format("HTML", (".html", ".htm", ".xhtml"), "html"),
    Format("XLIFF", (".xlf", ".xliff", ".sdlxliff", ".mqxliff"), "xliff"),
    Format("TMX", (".tmx",), "tmx"),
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


def book_from(original: Original, language: str) -> Book:
    """A file with an extension that no format claims is read as plain text."""
    known = format_of(original.name) or PLAIN_TEXT
    try:
        if not known.holds_books:
            raise CopiaError(f"{known.name} does not hold books; choose the book's own file.")
        manuscript = import_module(f"{__name__}.{known.module}").read(original.data, language)
        book = assemble(manuscript, language)
    except CopiaError as error:
        raise CopiaError(f"Cannot read {original.name}: {error}") from error
    return book if book.title else replace(book, title=Path(original.name).stem)


def read_book(path: Path, language: str) -> Book:
    return book_from(read_original(path), language)


def writer_for(path: Path) -> Callable[[Edition], bytes]:
    known = format_of(path.name)
    if known is None:
        suffixes = ", ".join(known.suffixes[0] for known in FORMATS)
        raise CopiaError(
            f"Copia cannot tell which format {path.name} should have; end its name in {suffixes}."
        )
    write: Callable[[Edition], bytes] = import_module(f"{__name__}.{known.module}").write
    return write
