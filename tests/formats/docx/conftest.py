import io
import re
import zipfile

import pytest
from lxml import etree

from workbench.book.structure import Original
from workbench.book.text import Text
from workbench.formats import book_from
from workbench.formats.archive import packed
from workbench.formats.edition import Edition

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{W[1:-1]}" xmlns:r="{RELATIONS}" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def _word_file(body, **parts):
    def part(name, content):
        return f"<w:{name} {NAMESPACES}>{content}</w:{name}>".encode()

    related = "".join(f'<Relationship Id="{n}" Type="{RELATIONS}/{n}" Target="{n}.xml"/>' for n in parts)
    link = f'<Relationship Id="web" Type="{RELATIONS}/hyperlink" Target="https://example.org/"/>'
    files = [
        ("word/document.xml", part("document", f"<w:body>{body}</w:body>")),
        ("word/_rels/document.xml.rels", f"<Relationships>{related}{link}</Relationships>".encode()),
        *((f"word/{name}.xml", part(name, content)) for name, content in parts.items()),
    ]
    return Original("book.docx", packed(files))


def _backwards(text):
    """The words in reverse order and in capitals, each mark still on its own words."""
    size = len(text.plain)
    plain = "".join(word[::-1] for word in re.split(r"(\s+)", text.plain[::-1]))
    plain = "".join(letter.upper() if letter.isascii() else letter for letter in plain)
    return Text(plain, tuple(mark.moved(size - mark.end, size - mark.start) for mark in text.marks))


def _edition(original, translate=_backwards, language="de", bilingual=False):
    book = book_from(original, "en")
    texts = {number: translate(text) for number, text in book.source().items()}
    return Edition(book, language, texts, original, bilingual)


def _parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _sound(data):
    """Checks what Word is strict about, and returns the main part."""
    parts = _parts(data)
    for name in (name for name in parts if re.fullmatch(r"word/\w+\.xml", name)):
        root = etree.fromstring(parts[name])
        fields, ranges = [], set()
        for node in root.iter(W + "*"):
            tag, parent = node.tag.removeprefix(W), node.getparent()
            if tag == "fldChar":
                kind = node.get(W + "fldCharType")
                assert kind == "begin" or fields.pop() in (
                    ("begin", "separate") if kind == "end" else ("begin",)
                )
                fields += [kind] * (kind != "end")
            elif tag == "instrText":
                assert fields[-1] == "begin"
            elif tag in ("bookmarkStart", "commentRangeStart"):
                assert (tag[:-5], node.get(W + "id")) not in ranges
                ranges.add((tag[:-5], node.get(W + "id")))
            elif tag in ("bookmarkEnd", "commentRangeEnd"):
                ranges.remove((tag[:-3], node.get(W + "id")))
            elif tag in ("pPr", "rPr") and parent.tag in (W + "p", W + "r"):
                assert parent[0] is node
            if tag in ("t", "br", "fldChar", "instrText", "drawing", "footnoteReference"):
                assert parent.tag == W + "r"
            assert tag != "r" or parent.tag != W + "r"
            assert tag != "tc" or node[-1].tag != W + "tbl"
        assert not fields and not ranges
    return etree.fromstring(parts["word/document.xml"])


@pytest.fixture(scope="session")
def word_file():
    return _word_file


@pytest.fixture(scope="session")
def edition():
    return _edition


@pytest.fixture(scope="session")
def parts():
    return _parts


@pytest.fixture(scope="session")
def sound():
    return _sound
