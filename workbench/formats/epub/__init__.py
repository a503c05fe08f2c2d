"""EPUB 2 and 3."""

from workbench.formats import format_of
from workbench.formats.edition import Edition
from workbench.formats.epub.clean import clean
from workbench.formats.epub.reader import read
from workbench.formats.epub.rewriter import rewritten

__all__ = ["read", "write"]


def write(edition: Edition) -> bytes:
    known = format_of(edition.original.name)
    return rewritten(edition) if known and known.key == "epub" else clean(edition)
