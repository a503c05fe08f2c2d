"""EPUB 2 and 3."""

from workbench.formats.epub.reader import read

__all__ = ["read"]
