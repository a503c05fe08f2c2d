import random

import pytest

from workbench.book.structure import Original
from workbench.book.text import Text
from workbench.formats import book_from
from workbench.formats.archive import packed
from workbench.formats.edition import Edition

CONTAINER = """<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="OPS/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"""
DOCTYPE = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd">'


@pytest.fixture
def epub_2():
    """Packs the bodies of pages, in spine order, with NCX entries as (title, address)."""

    def pack(bodies, contents=(), extra=None):
        ids = {name: f"p{number}" for number, name in enumerate(bodies)}
        items = "".join(
            f'<item id="{ids[name]}" href="{name}" media-type="application/xhtml+xml"/>'
            for name in sorted(ids)
        )
        spine = "".join(f'<itemref idref="{number}"/>' for number in ids.values())
        points = "".join(
            f'<navPoint id="n{order}" playOrder="{order}"><navLabel><text>{title}</text></navLabel>'
            f'<content src="{address}"/></navPoint>'
            for order, (title, address) in enumerate(contents, 1)
        )
        parts = {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": CONTAINER,
            "OPS/book.opf": f"""<package xmlns="http://www.idpf.org/2007/opf" version="2.0"
                unique-identifier="id"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
                <dc:identifier id="id">tide</dc:identifier><dc:title>Low Tide</dc:title>
                <dc:creator>Anonymous</dc:creator><dc:language>en-GB</dc:language></metadata>
                <manifest>{items}<item id="css" href="book.css" media-type="text/css"/>
                <item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>
                <spine toc="ncx">{spine}</spine></package>""",
            "OPS/toc.ncx": f"""<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1"><head>
                <meta name="dtb:uid" content="tide"/></head><docTitle><text>Low Tide</text></docTitle>
                <navMap>{points}</navMap></ncx>""",
            "OPS/book.css": ".calibre7 { font-style: italic }",
            **{
                f"OPS/{name}": f"""{DOCTYPE}<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Low Tide
                    </title><link rel="stylesheet" type="text/css" href="book.css"/></head>
                    <body>{body}</body></html>"""
                for name, body in bodies.items()
            },
            **(extra or {}),
        }
        data = packed((name, part.encode()) for name, part in parts.items() if part is not None)
        return Original("tide.epub", data)

    return pack


@pytest.fixture
def scrambled():
    """An edition in which each segment has its words backwards, in capitals, and its marks anywhere."""

    def edition(original, source="en", target="de", bilingual=False):
        book, chance = book_from(original, source), random.Random(3)
        texts = {}
        for number, text in book.source().items():
            plain = " ".join(reversed(text.plain.upper().split()))
            marks = []
            for mark in text.marks:
                for _ in range(1 if mark.start == mark.end else chance.choice((0, 1, 1, 2))):
                    start, end = sorted(chance.randint(0, len(plain)) for _ in "ab")
                    marks.append(mark.moved(start, start if mark.start == mark.end else end))
            texts[number] = Text(plain, tuple(marks))
        return Edition(book, target, texts, original, bilingual)

    return edition
