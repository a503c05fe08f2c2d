import re
import shutil
import subprocess
import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from workbench.book.structure import Original
from workbench.formats import book_from, epub, read_original
from workbench.formats.archive import Archive
from workbench.formats.edition import Edition
from workbench.formats.epub.package import Package

pytestmark = pytest.mark.slow

BOOKS = {
    "calibre3-incomplete-theft": "en",
    "gutenberg3-jekyll-and-hyde": "en",
    "idpf-arabic-rtl": "ar",
    "idpf-childrens-literature": "en",
    "idpf-kusamakura-ja-ruby": "ja",
    "idpf-wasteland": "en",
    "se-tristram-shandy": "en",
    "sigil2-todo-es-mio-es": "es",
}
# Glosses, and the numbers of pages, lines and notes, are kept out of the text on purpose.
SHOWN = """//*[local-name()='body']//text()[not(ancestor::*[
    local-name()='rt' or local-name()='script' or local-name()='style' or @class='lnum'
    or @*[local-name()='type'][.='pagebreak' or .='noteref' or .='backlink']
    or starts-with(@id, 'footnote-1-') or starts-with(@href, '#ln')
])]"""


@pytest.fixture(params=BOOKS)
def real(request, shared):
    return read_original(shared / "formats" / "epub" / f"{request.param}.epub"), BOOKS[request.param]


def letters(texts):
    return Counter(filter(str.isalnum, unicodedata.normalize("NFC", "".join(texts))))


def pages(data):
    package = Package(data)
    return {path: etree.fromstring(package.load(path)) for path in package.pages if path != package.nav}


def errors(data, folder):
    program = shutil.which("epubcheck")
    if not program or not shutil.which("java"):
        pytest.skip("needs epubcheck")
    (folder / "checked.epub").write_bytes(data)
    # Debian's epubcheck is a link to the jar. A short run is over before the optimising compiler pays.
    with Path(program).open("rb") as file:
        command = ["java", "-XX:TieredStopAtLevel=1", "-jar"] if file.read(2) == b"PK" else []
    run = subprocess.run([*command, program, folder / "checked.epub"], capture_output=True, text=True)
    assert "Messages:" in run.stdout + run.stderr
    found = re.findall(r"^(?:ERROR|FATAL).*", run.stderr, re.MULTILINE)
    return Counter(re.sub(r"\(-?\d+,-?\d+\)", "", line) for line in found)


def test_no_visible_text_is_lost(real):
    book = book_from(*real)
    read = [paragraph.text().plain for paragraph in book.paragraphs()] + [aside.text for aside in book.asides]
    shown = letters(text for root in pages(real[0].data).values() for text in root.xpath(SHOWN))
    assert shown.total() > 5000
    assert not shown - letters(read)


def test_the_source_goes_out_part_for_part_as_it_came(real):
    original, language = real
    book = book_from(original, language)
    before, after = (
        Archive(original.data),
        Archive(epub.write(Edition(book, language, book.source(), original))),
    )
    assert {name: after.read(name) for name in after.names()} == {n: before.read(n) for n in before.names()}


@pytest.mark.parametrize("bilingual", [False, True])
def test_a_translation_keeps_every_id_and_picture_and_all_its_words(real, scrambled, bilingual):
    edition = scrambled(*real, bilingual=bilingual)
    written = epub.write(edition)
    before, after = pages(real[0].data), pages(written)
    for path, root in before.items():
        assert sorted(after[path].xpath("//@id | //@src")) == sorted(root.xpath("//@id | //@src"))
    again = book_from(Original("again.epub", written), "de")
    shown = [text for root in after.values() for text in root.xpath("//text() | //@alt")]
    in_pages = [p for p in edition.book.paragraphs() if p.origin.partition("|")[0] in before]
    assert not letters(p.text(edition.texts).plain for p in in_pages) - letters(shown)
    assert [aside.text for aside in again.asides] == [aside.text for aside in edition.book.asides]


@pytest.mark.parametrize(
    ("name", "bilingual"),
    [
        ("idpf-wasteland", False),
        ("idpf-wasteland", True),
        ("idpf-arabic-rtl", False),
        ("sigil2-todo-es-mio-es", True),
    ],
)
def test_epubcheck_finds_no_new_error(shared, scrambled, tmp_path, name, bilingual):
    original = read_original(shared / "formats" / "epub" / f"{name}.epub")
    found = errors(epub.write(scrambled(original, BOOKS[name], bilingual=bilingual)), tmp_path)
    assert not found or not found - errors(original.data, tmp_path)


@pytest.mark.parametrize("bilingual", [False, True])
def test_epubcheck_finds_no_error_in_a_clean_epub(shared, scrambled, tmp_path, bilingual):
    edition = scrambled(
        read_original(shared / "formats" / "epub" / "idpf-wasteland.epub"), bilingual=bilingual
    )
    assert not errors(epub.write(replace(edition, original=Original("poem.odt", b""))), tmp_path)
