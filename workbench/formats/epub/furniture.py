"""Text that is translated for an EPUB's or a page's own sake, and is no part of the book's prose."""

from dataclasses import replace

from workbench.book.structure import Paragraph
from workbench.formats import format_of
from workbench.formats.edition import Edition
from workbench.formats.epub.package import Package
from workbench.formats.html.places import place_of


def without_furniture(edition: Edition) -> Edition:
    """For another format: without pictures' descriptions and the titles that only the contents have."""
    known = format_of(edition.original.name)
    if known is None or known.key not in ("epub", "html"):
        return edition
    package = Package(edition.original.data) if known.key == "epub" else None
    contents = (package.nav, package.ncx) if package else ()

    def is_prose(paragraph: Paragraph) -> bool:
        place = place_of(paragraph.origin)
        return place is None or not (place.attribute or place.path in contents)

    chapters = (
        replace(one, paragraphs=tuple(filter(is_prose, one.paragraphs))) for one in edition.book.chapters
    )
    kept = tuple(chapter for chapter in chapters if chapter.paragraphs)
    return replace(edition, book=replace(edition.book, chapters=kept)) if kept else edition
