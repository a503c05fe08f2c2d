from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from workbench.book.structure import Original, ParagraphKind
from workbench.book.text import MarkKind, Text
from workbench.errors import CopiaError
from workbench.formats import book_from, epub, writer_for
from workbench.formats.archive import Archive
from workbench.formats.edition import Edition

PAGES = {
    "z.xhtml": '<p>Ebb</p><p>It&nbsp;<span class="calibre7">fell</span>.<a id="c" href="n.xhtml#n">1</a></p>',
    "a.xhtml": '<h2>II</h2><h3>Flood</h3><p>It rose. <a href="z.xhtml">Go back.</a></p>',
    "n.xhtml": '<p id="n"><a href="z.xhtml#c">1</a> By a foot.</p>',
}
CONTENTS = [("Ebb", "z.xhtml"), ("II: Flood", "a.xhtml"), ("Remarks", "n.xhtml")]


def encryption(algorithm, part):
    return f"""<encryption xmlns:e="http://www.w3.org/2001/04/xmlenc#"><e:EncryptedData>
        <e:EncryptionMethod Algorithm="{algorithm}"/><e:CipherData><e:CipherReference URI="{part}"/>
        </e:CipherData></e:EncryptedData></encryption>"""


def plain(original):
    return [paragraph.text().plain for paragraph in book_from(original, "en").paragraphs()]


def in_capitals(original):
    book = book_from(original, "en")
    texts = {number: Text(text.plain.upper(), text.marks) for number, text in book.source().items()}
    return Edition(book, "de", texts, original)


def test_pages_are_read_in_spine_order_with_chapters_from_the_contents(epub_2):
    book = book_from(epub_2(PAGES, CONTENTS), "en")
    heading, line = book.chapters[0].paragraphs
    assert (book.title, book.author) == ("Low Tide", "Anonymous")
    assert [chapter.title for chapter in book.chapters[:2]] == ["Ebb", "II Flood"]
    assert (heading.kind, line.text().plain) == (ParagraphKind.HEADING, "It\xa0fell.")
    assert [mark.kind for mark in line.text().marks] == [MarkKind.EMPHASIS, MarkKind.NOTE]


def test_only_titles_that_the_book_lacks_become_paragraphs(epub_2):
    assert plain(epub_2(PAGES, CONTENTS))[-3:] == ["By a foot.", "Low Tide", "Remarks"]


def test_the_contents_and_the_metadata_are_translated_and_other_parts_kept(epub_2):
    original = epub_2(PAGES, CONTENTS)
    written = Archive(epub.write(in_capitals(original)))
    ncx = etree.fromstring(written.read("OPS/toc.ncx"))
    assert [text.text for text in ncx.iter("{*}text")] == ["LOW TIDE", "EBB", "II: FLOOD", "REMARKS"]
    assert ncx.xpath("//@src") == [address for _, address in CONTENTS]
    assert b"<dc:language>de</dc:language>" in written.read("OPS/book.opf")
    assert b"<dc:title>LOW TIDE</dc:title>" in written.read("OPS/book.opf")
    assert b' xml:lang="de">' in written.read("OPS/a.xhtml")
    assert written.read("OPS/book.css") == Archive(original.data).read("OPS/book.css")


def test_a_clean_epub_reads_back_as_the_same_book(epub_2):
    edition = replace(in_capitals(epub_2(PAGES, CONTENTS)), original=Original("tide.odt", b""))
    again = book_from(Original("tide.epub", epub.write(edition)), "de")
    found = {(paragraph.text().plain, paragraph.kind) for paragraph in again.paragraphs()}
    assert {
        (p.text(edition.texts).plain, p.kind) for p in edition.book.paragraphs() if "ncx" not in p.origin
    } <= found
    assert [m.kind for s in again.segments() for m in s.text.marks].count(MarkKind.NOTE) == 1


def test_the_navigation_document_follows_the_headings(epub_2):
    edition = replace(in_capitals(epub_2(PAGES, CONTENTS)), original=Original("tide.odt", b""))
    original = Original("tide.epub", epub.write(edition))
    book = book_from(original, "de")
    texts = {number: Text(text.plain.lower(), text.marks) for number, text in book.source().items()}
    nav = etree.fromstring(Archive(epub.write(Edition(book, "nl", texts, original))).read("EPUB/nav.xhtml"))
    assert [link.text for link in nav.iter("{*}a")][:2] == ["ebb", "ii flood"]


@pytest.mark.parametrize(
    "extra",
    [
        {"mimetype": None, "META-INF/container.xml": None},
        {"OPS/toc.ncx": None, "OPS/book.css": None},
        {"OPS/a.xhtml": None, "OPS/A.XHTML": "<html><title/><p>Salt & sand<br></html>"},
        {"META-INF/encryption.xml": encryption("http://www.idpf.org/2008/embedding", "OPS/font.otf")},
        {"META-INF/rights.xml": "<rights/>"},
    ],
)
def test_a_careless_but_readable_book_goes_in_and_out(epub_2, extra):
    edition = in_capitals(epub_2({"a.xhtml": "<p>Salt &amp; sand</p>"}, extra=extra))
    assert plain(Original("tide.epub", epub.write(edition)))[0] == "SALT & SAND"


@pytest.mark.parametrize(
    ("part", "cause"),
    [("rights.xml", "Adobe DRM"), ("sinf.xml", "Apple"), ("license.lcpl", "LCP"), ("other.xml", "with DRM")],
)
def test_drm_is_named(epub_2, part, cause):
    locked = encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "OPS/a.xhtml")
    with pytest.raises(CopiaError, match=cause):
        plain(epub_2(PAGES, extra={"META-INF/encryption.xml": locked, f"META-INF/{part}": "<x/>"}))


def test_a_missing_page_is_named_and_the_rest_is_read(epub_2):
    book = book_from(epub_2(PAGES, extra={"OPS/a.xhtml": None}), "en")
    assert book.chapters[0].paragraphs[0].text().plain == "Ebb"
    assert "a.xhtml" in book.asides[0].label


def test_an_archive_with_no_package_is_refused(epub_2):
    with pytest.raises(CopiaError, match="not an EPUB"):
        plain(epub_2(PAGES, extra={"OPS/book.opf": None}))


def test_contents_that_are_not_sound_xml_come_out_mended(epub_2):
    original = epub_2({"a.xhtml": "<h1>Salt &amp; sand</h1>"}, [("Salt & sand", "a.xhtml")])
    ncx = etree.fromstring(Archive(epub.write(in_capitals(original))).read("OPS/toc.ncx"))
    assert ncx.findtext("{*}navMap/{*}navPoint/{*}navLabel/{*}text") == "SALT & SAND"


def test_a_page_outside_the_archive_is_never_read(epub_2, tmp_path):
    (tmp_path / "out.xhtml").write_text("<p>Outside</p>")
    address = f"../../../../..{tmp_path}/out.xhtml"
    with pytest.raises(CopiaError, match="missing"):
        plain(epub_2({address: ""}, extra={f"OPS/{address}": None}))


@pytest.mark.parametrize("name", ["out.html", "out.docx", "out.odt", "b.txt", "b.md"])
def test_contents_titles_and_descriptions_stay_out_of_another_formats_prose(epub_2, name):
    pages = {"a.xhtml": '<p>It rose.</p><p><img src="i.png" alt="a grey heron"/></p>'}
    original = epub_2(pages, [("Cover", "a.xhtml")])
    assert {"Cover", "a grey heron"} <= set(plain(original))
    book = book_from(original, "en")
    written = plain(Original(name, writer_for(Path(name))(Edition(book, "en", book.source(), original))))
    assert "It rose." in written
    assert not {"Cover", "a grey heron"} & set(written)
