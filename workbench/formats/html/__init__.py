"""HTML and XHTML: a book in one page."""

from workbench.book.manuscript import Manuscript
from workbench.errors import CopiaError
from workbench.formats import format_of
from workbench.formats.archive import refuse_foreign
from workbench.formats.edition import Edition
from workbench.formats.gutenberg import unframed
from workbench.formats.html.clean import STYLESHEET, CleanBook, escaped
from workbench.formats.html.notes import Notes
from workbench.formats.html.page import XML_LANG, Page, words_of
from workbench.formats.html.reader import PageReading, with_headings
from workbench.formats.html.rewriter import changes_by_page, rewrite
from workbench.formats.html.styles import Styles
from workbench.formats.html.titles import Titles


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


def write(edition: Edition) -> bytes:
    known = format_of(edition.original.name)
    if known is None or known.key != "html":
        return _clean(edition)
    page = Page(edition.original.data)
    retitled = Titles(edition).retitle_page(page)
    changed = rewrite(page, changes_by_page(edition)[""], edition)
    return page.as_bytes() if changed or retitled else edition.original.data


def _clean(edition: Edition) -> bytes:
    book = CleanBook(edition)
    sections = [markup for _, _, markup in book.sections()]
    front = "" if book.opens_with_title() else book.title_page()
    if len(book.outline()) > 2:
        sections.insert(0 if front else 1, book.contents())
    head = (
        '<meta name="viewport" content="width=device-width, initial-scale=1"/>\n'
        f'<meta name="author" content="{escaped(edition.book.author)}"/>\n'
        f"<style>\n{STYLESHEET.read_text(encoding='utf-8')}</style>"
    )
    return book.document(book.title, head, f"<main>\n{front}{''.join(sections)}</main>\n")
