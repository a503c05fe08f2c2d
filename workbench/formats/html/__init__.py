"""HTML and XHTML: a book in one page."""

from workbench.book.manuscript import Manuscript
from workbench.errors import CopiaError
from workbench.formats.archive import refuse_foreign
from workbench.formats.gutenberg import unframed
from workbench.formats.html.notes import Notes
from workbench.formats.html.page import XML_LANG, Page, words_of
from workbench.formats.html.reader import PageReading, with_headings
from workbench.formats.html.styles import Styles


def read(data: bytes, language: str) -> Manuscript:
    refuse_foreign(data)
    page = Page(data)
    blocks = PageReading(page, Styles().looks(page), Notes([page])).blocks
    if not blocks:
        raise CopiaError("it is empty; choose a file with text in it.")
    meta = {tag.get("name", "").lower(): tag.get("content", "").strip() for tag in page.named("meta")}
    title = meta.get("dc.title") or "".join(words_of(title) for title in page.named("title")[:1])
    return unframed(
        Manuscript(
            with_headings(blocks, language),
            title="" if "Project Gutenberg" in title else title,
            author=meta.get("author") or meta.get("dc.creator", ""),
            language=page.root.get("lang") or page.root.get(XML_LANG, ""),
        )
    )
