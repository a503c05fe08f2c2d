"""XLIFF 1.2 and 2, with the dialects of Trados and memoQ."""

from workbench.formats import format_of
from workbench.formats.edition import Edition
from workbench.formats.xliff.document import Document
from workbench.formats.xliff.filling import filled
from workbench.formats.xliff.reader import read, units
from workbench.formats.xliff.writer import new_file, new_file_2

__all__ = ["read", "units", "write", "write_2"]


def write(edition: Edition) -> bytes:
    """The book's own file with its targets filled in if that is XLIFF, and otherwise XLIFF 1.2."""
    document = _original(edition)
    return (document and filled(document, edition)) or new_file(edition)


def write_2(edition: Edition) -> bytes:
    """The book's own file with its targets filled in if that is XLIFF 2, and otherwise XLIFF 2.0."""
    document = _original(edition)
    return (filled(document, edition) if document and document.second else None) or new_file_2(edition)


def _original(edition: Edition) -> Document | None:
    known = format_of(edition.original.name)
    return Document(edition.original.data) if known and known.key == "xliff" else None
