"""OpenDocument text files. Paragraphs are read and arranged as those of Word files are."""

from workbench.formats.edition import Edition
from workbench.formats.odt.clean import write_manuscript
from workbench.formats.odt.reader import read
from workbench.formats.odt.writer import write_into_original

__all__ = ["read", "write"]


def write(edition: Edition) -> bytes:
    own = edition.original.name.lower().endswith(".odt")
    return write_into_original(edition) if own else write_manuscript(edition)
