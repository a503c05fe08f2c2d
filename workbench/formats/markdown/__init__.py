"""Markdown: CommonMark with tables, strikethrough, footnotes and front matter."""

from workbench.formats.markdown.reader import read
from workbench.formats.markdown.writer import write

__all__ = ["read", "write"]
