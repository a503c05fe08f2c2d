"""One module a file format, reader and writer together, chosen by the file's extension."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any

from workbench.book.manuscript import Block, Manuscript, assemble
from workbench.book.structure import Book, Original, ParagraphKind
from workbench.book.text import Text
from workbench.book.unit import Unit
from workbench.errors import CopiaError
from workbench.formats.archive import refuse_foreign
from workbench.formats.edition import Edition
from workbench.plugins import hookimpl
from workbench.plugins.calling import blaming, checked
from workbench.plugins.loading import BUILT_IN, installed

LARGEST_FILE = 500_000_000


@dataclass(frozen=True, slots=True)
class Format:
    key: str
    title: str
    suffixes: tuple[str, ...]  # in lower case, with the dot; a new file gets the first
    read: Callable[[bytes, str], Manuscript] | None = None  # given the file and its language
    write: Callable[[Edition], bytes] | None = None
    # For a file that pairs sentences with translations. Given both languages and the project's identity.
    units: Callable[[bytes, str, str, str], Iterable[Unit]] | None = None
    lists_candidates: bool = False  # its editions come with candidates, flags and probabilities

    def __post_init__(self) -> None:
        if not self.suffixes or not all(re.fullmatch(r"\.[a-z0-9_-]+", each) for each in self.suffixes):
            raise ValueError(f"the suffixes of {self.key} are not a tuple such as ('.txt',)")

    @property
    def holds_books(self) -> bool:
        return self.read is not None

    @property
    def holds_units(self) -> bool:
        return self.units is not None


def _deferred(module: str, function: str) -> Callable[..., Any]:
    """A format's module is imported when it is first used."""
    return lambda *given: getattr(import_module(f"{__name__}.{module}"), function)(*given)


def _own(key: str, title: str, suffixes: str, functions: str = "read write") -> Format:
    parts: dict[str, Any] = {name: _deferred(key, name) for name in functions.split()}
    return Format(key, title, tuple(suffixes.split()), **parts)


PLAIN_TEXT = _own("plain_text", "Plain text", ".txt .text")
XLIFF = _own("xliff", "XLIFF", ".xlf .xliff .sdlxliff .mqxliff .mxliff", "read write units")
TMX = _own("tmx", "TMX", ".tmx", "read write units")
LINES = _own("lines", "One segment a line", ".lines", "write")
_OWN = (
    PLAIN_TEXT,
    _own("markdown", "Markdown", ".md .markdown"),
    _own("epub", "EPUB", ".epub"),
    _own("docx", "Word", ".docx"),
    _own("odt", "OpenDocument", ".odt"),
    _own("html", "HTML", ".html .htm .xhtml"),
    XLIFF,
    TMX,
    LINES,
    replace(_own("jsonl", "JSON Lines", ".jsonl", "write"), lists_candidates=True),
)


@hookimpl
def copia_formats() -> Iterable[Format]:
    return _OWN


def plugged_formats() -> Iterator[tuple[str, Format]]:
    """Each with its plugin's name."""
    return installed().each("copia_formats", Format, built_in=copia_formats, claims=_extensions)


def all_formats() -> Iterator[Format]:
    return (known if plugin == BUILT_IN else _guarded(plugin, known) for plugin, known in plugged_formats())


def format_of(name: str) -> Format | None:
    suffix = Path(name).suffix.lower()
    return next((known for known in all_formats() if suffix in known.suffixes), None)


def _extensions(known: Format) -> list[str]:
    if ".copia" in known.suffixes:
        raise ValueError("the extension .copia is taken")
    return [f"the extension {suffix}" for suffix in known.suffixes]


def _guarded(plugin: str, known: Format) -> Format:
    """With functions that give what they should, or else a sentence that names the plugin."""
    read, write, units = known.read, known.write, known.units

    @blaming(plugin)
    def manuscript(data: bytes, language: str) -> Manuscript:
        found = checked(plugin, Manuscript, read and read(data, language))
        blocks = [checked(plugin, Block, block) for block in found.blocks]
        for block in blocks:
            checked(plugin, str, checked(plugin, Text, block.text).plain)
        return replace(found, blocks=[replace(block, kind=ParagraphKind(block.kind)) for block in blocks])

    @blaming(plugin)
    def written(edition: Edition) -> bytes:
        return checked(plugin, bytes, write and write(edition))

    @blaming(plugin)
    def paired(data: bytes, source: str, target: str, identity: str) -> list[Unit]:
        assert units
        return [checked(plugin, Unit, unit) for unit in units(data, source, target, identity)]

    return replace(known, read=read and manuscript, write=write and written, units=units and paired)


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
        if not known.read:
            raise CopiaError(f"a {known.suffixes[0]} file is not a book; choose the book's own file.")
        book = assemble(known.read(original.data, language), language)
        if not any(segment.text.plain.strip() for segment in book.segments()):
            raise CopiaError("it is empty, or has only pictures; choose a file with text in it.")
    return book if book.title else replace(book, title=Path(original.name).stem)


def units_from(original: Original, source: str, target: str, identity: str = "") -> list[Unit] | None:
    """The sentence pairs of an exchange file. None for any other kind."""
    known = format_of(original.name)
    if not (known and known.units):
        return None
    with reading(original):
        return list(known.units(original.data, source, target, identity))


def read_book(path: Path, language: str) -> Book:
    return book_from(read_original(path), language)


def writer_for(path: Path, *, xliff_2: bool = False) -> Callable[[Edition], bytes]:
    known = format_of(path.name)
    if known is None:
        suffixes = ", ".join(known.suffixes[0] for known in all_formats() if known.write)
        raise CopiaError(
            f"Copia cannot tell which format {path.name} should have; end its name in {suffixes}."
        )
    if xliff_2 and known is not XLIFF:
        raise CopiaError(f"{path.name} is not named as XLIFF; end its name in .xlf.")

    if not (writer := _deferred("xliff", "write_2") if xliff_2 else known.write):
        raise CopiaError(f"{known.title} files can be read but not written; choose another extension.")

    def write(edition: Edition) -> bytes:
        own = Path(edition.original.name).suffix.lower() in known.suffixes
        if known.holds_books and not known.holds_units and not own:
            from workbench.formats.epub.furniture import without_furniture

            edition = without_furniture(edition)
        return bytes(writer(edition))

    return write
