import textwrap

import pytest

from workbench.book.structure import Original, ParagraphKind
from workbench.formats import book_from, plain_text
from workbench.formats.edition import Edition

PARAGRAPHS = [
    "The river had been rising since noon, and by the time the lamps were lit it stood level with the "
    "second step of the mill, where nobody living had ever seen it stand before.",
    "“Is it far?” Nell asked.",
    "They took the lantern and the long rope and went out by the orchard gate, and neither of them spoke.",
]
PROSE = "\n\n".join(PARAGRAPHS)


def book_of(source):
    return book_from(Original("weir.md", source.encode()), "en")


def read(source):
    return [(paragraph.kind, paragraph.text().plain) for paragraph in book_of(source).paragraphs()]


@pytest.mark.parametrize("indent", ["", "\t", "    "])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [70, 1000])
def test_every_layout_gives_the_same_prose(indent, between, width):
    source = between.join(indent + textwrap.fill(one, width) for one in PARAGRAPHS)
    assert read(f"# One\n\n{source}")[1:] == [(ParagraphKind.PROSE, one) for one in PARAGRAPHS]


@pytest.mark.parametrize("before", ["", PROSE])
def test_verse_needs_no_hard_breaks(before):
    verse = read(f"{before}\n\n> The mill is still\n> The weir is loud")[-1]
    assert verse == (ParagraphKind.VERSE, "The mill is still\nThe weir is loud")


def test_emphasis_over_two_lines_stays_emphasis():
    assert read("*Come home.\nBring salt.*") == [(ParagraphKind.VERSE, "Come home.\nBring salt.")]


@pytest.mark.parametrize("title", ["The Weir", "# The Weir"])
def test_bare_chapter_lines_are_headings(title):
    book = book_of(f"{title}\n\nChapter 1\n\n{PROSE}\n\nChapter 2\n\n{PROSE}")
    assert book.title == "The Weir"
    assert [chapter.title for chapter in book.chapters] == ["The Weir", "Chapter 1", "Chapter 2"]


@pytest.mark.parametrize(
    "source",
    [
        "1911. The mill burned.",
        "1911.",
        "- Entrez, dit-elle.\n\n- Merci.",
        "1. Salt\n\n2. Rope",
        "He left. <Nell waved> at him.",
        "<Nell waved>",
        "<I know> she signed. <A boat came>",
    ],
)
def test_a_text_export_loses_nothing_that_was_typed(source):
    book = book_of(source)
    assert all(paragraph.kind is ParagraphKind.PROSE for paragraph in book.paragraphs())
    edition = Edition(book, "en", book.source(), Original("weir.md", b""))
    assert plain_text.write(edition).decode() == source + "\n"
