"""Word files. What is true of any word processor's paragraphs is here too, and ODT builds on it."""

from workbench.formats.docx.reader import read

__all__ = ["read"]
