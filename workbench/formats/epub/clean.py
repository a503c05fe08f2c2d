"""A book from any other format, as a new EPUB 3 that EPUB 2 readers can open too."""

import hashlib
import uuid
from collections.abc import Sequence
from datetime import UTC, datetime

from workbench.formats.archive import packed
from workbench.formats.edition import Edition
from workbench.formats.html.clean import STYLESHEET, CleanBook, escaped
from workbench.formats.html.tagging import direction_of

_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
_CONTAINER = f"""{_DECLARATION}\
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""
_HEAD = '<link rel="stylesheet" type="text/css" href="book.css"/>'


def clean(edition: Edition) -> bytes:
    book = CleanBook(edition, lambda section: f"{section}.xhtml")
    pages = list(book.sections())
    outline = book.outline()
    if not book.opens_with_title():
        pages.insert(0, ("title", book.title, book.title_page()))
    # The same book in the same language keeps its identifier, so a reading system knows a new draft of it.
    seed = f"{hashlib.sha256(edition.original.data).hexdigest()} {edition.language} {edition.bilingual}"
    identifier = uuid.uuid5(uuid.NAMESPACE_URL, seed).urn
    parts = {
        "package.opf": _package(edition, book.title, identifier, [name for name, _, _ in pages]).encode(),
        "toc.ncx": _ncx(book.title, identifier, outline).encode(),
        "nav.xhtml": book.document(book.title, _HEAD, book.contents()),
        "book.css": STYLESHEET.read_bytes(),
        **{f"{name}.xhtml": book.document(title, _HEAD, body) for name, title, body in pages},
    }
    return packed(
        [
            ("mimetype", b"application/epub+zip"),
            ("META-INF/container.xml", _CONTAINER.encode()),
            *((f"EPUB/{name}", data) for name, data in parts.items()),
        ]
    )


def _package(edition: Edition, title: str, identifier: str, pages: Sequence[str]) -> str:
    codes = dict.fromkeys([edition.language, edition.book.language][: 2 if edition.bilingual else 1])
    languages = "".join(f"<dc:language>{escaped(code)}</dc:language>" for code in codes)
    author = escaped(edition.book.author).strip()
    items = "\n".join(f'<item id="{p}" href="{p}.xhtml" media-type="application/xhtml+xml"/>' for p in pages)
    spine = "\n".join(f'<itemref idref="{page}"/>' for page in pages)
    return f"""{_DECLARATION}\
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="identifier">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="identifier">{identifier}</dc:identifier>
<dc:title>{escaped(title)}</dc:title>
{languages}{f"<dc:creator>{author}</dc:creator>" if author else ""}
<meta property="dcterms:modified">{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}</meta>
</metadata>
<manifest>
<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
<item id="style" href="book.css" media-type="text/css"/>
{items}
</manifest>
<spine toc="ncx" page-progression-direction="{direction_of(edition.language)}">
{spine}
</spine>
</package>
"""


def _ncx(title: str, identifier: str, outline: Sequence[tuple[int, str, str]]) -> str:
    points, depth = "", -1
    for order, (own, label, address) in enumerate(outline, 1):
        points += "</navPoint>" * (depth - own + 1)
        points += f'\n<navPoint id="entry-{order}" playOrder="{order}">'
        points += f'<navLabel><text>{escaped(label)}</text></navLabel><content src="{address}"/>'
        depth = own
    return f"""{_DECLARATION}\
<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1">
<head><meta name="dtb:uid" content="{identifier}"/></head>
<docTitle><text>{escaped(title)}</text></docTitle>
<navMap>{points}{"</navPoint>" * (depth + 1)}
</navMap>
</ncx>
"""
