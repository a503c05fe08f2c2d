"""Word files."""

from workbench.formats.docx.clean import write_manuscript
from workbench.formats.docx.reader import read
from workbench.formats.docx.writer import write_into_original
from workbench.formats.edition import Edition

__all__ = ["read", "write"]


def write(edition: Edition) -> bytes:
    own = edition.original.name.lower().endswith(".docx")
    return write_into_original(edition) if own else write_manuscript(edition)
