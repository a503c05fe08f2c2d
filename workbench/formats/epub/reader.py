"""An EPUB's pages as one manuscript."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from workbench.book.manuscript import Block, Manuscript
from workbench.book.structure import Aside, ParagraphKind
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.formats.epub.contents import Entry, entries
from workbench.formats.epub.package import Package
from workbench.formats.gutenberg import unframed
from workbench.formats.html.notes import Notes
from workbench.formats.html.page import Page, words_of
from workbench.formats.html.places import Place
from workbench.formats.html.reader import PageReading, with_headings
from workbench.formats.html.styles import Styles
from workbench.formats.html.titles import possible_titles, title_key

_NUMERAL = re.compile(r"[\W\d]*|[IVXLCDM]+\.?")


def read(data: bytes, language: str) -> Manuscript:
    package = Package(data)
    pages = {path: package.page(path) for path in package.pages}
    notes, styles = Notes(list(pages.values())), Styles(package.load)
    readings = {path: PageReading(page, styles.looks(page), notes) for path, page in pages.items()}
    nav, ncx = pages.get(package.nav), package.page(package.ncx) if package.ncx else None
    contents = next(filter(None, ([e for e in entries(page) if e.depth] for page in (nav, ncx) if page)), [])

    titles = readings.pop(package.nav).blocks if nav else []
    blocks = with_headings(_in_chapters(package, readings, contents), language)
    if len(contents) < 2 and not any(block.kind is ParagraphKind.HEADING for block in blocks):
        firsts = {reading.blocks[0].origin for reading in readings.values() if reading.blocks}
        blocks = [replace(block, opens_chapter=block.origin in firsts) for block in blocks]
    if not blocks and package.missing:
        raise CopiaError(f"its page {package.missing[0]} is missing; download or save it again.")
    if not blocks:
        raise CopiaError("its pages hold no text, only pictures or nothing; choose an edition with text.")

    def first(name: str) -> str:
        return "".join(words_of(element) for element in package.metadata(name)[:1])

    author = ", ".join(words_of(creator) for creator in package.metadata("creator"))
    missing = tuple(Aside(f"the page {name}, which the file lists but lacks", "") for name in package.missing)
    book = unframed(Manuscript(blocks, first("title"), author, first("language"), missing))
    own_titles = _not_in(blocks, [*titles, *(_ncx_titles(ncx) if ncx else ())])
    return replace(book, blocks=[*book.blocks, *own_titles])


def _in_chapters(package: Package, readings: Mapping[str, PageReading], contents: list[Entry]) -> list[Block]:
    """The blocks, with a chapter opening where the contents lead, and a heading where they name one."""
    blocks: list[Block] = []
    starts = {}
    for path, reading in readings.items():
        starts[path] = len(blocks)
        blocks += reading.blocks
    for entry in contents:
        if (path := package.find(entry.path)) not in readings:
            continue
        within = readings[path].block_at(entry.anchor)
        if (index := starts[path] + within) == len(blocks):
            continue
        block = blocks[index]
        is_text = block.kind in (ParagraphKind.PROSE, ParagraphKind.VERSE) and ":@" not in block.origin
        if is_text and title_key(block.text.plain) == title_key(words_of(entry.label)):
            block = replace(block, kind=ParagraphKind.HEADING, level=entry.depth)
        blocks[index] = replace(block, opens_chapter=block.opens_chapter or entry.depth == 1 or within == 0)
    return blocks


def _ncx_titles(ncx: Page) -> Iterator[Block]:
    for entry in entries(ncx):
        place = Place(ncx.path, ncx.numbers[entry.label], 0, len(entry.label))
        yield Block(ParagraphKind.PROSE, Text(words_of(entry.label)), origin=place.as_origin())


def _not_in(blocks: Sequence[Block], titles: Sequence[Block]) -> Iterator[Block]:
    """The titles whose words the book does not have, each once, as a last chapter."""
    known = {key for key, _ in possible_titles([block.text.plain for block in blocks])}
    opens = True
    for title in titles:
        key = title_key(title.text.plain)
        if key not in known and not _NUMERAL.fullmatch(title.text.plain):
            known.add(key)
            yield replace(title, kind=ParagraphKind.PROSE, level=0, opens_chapter=opens)
            opens = False
