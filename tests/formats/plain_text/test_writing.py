import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.manuscript import Block, Manuscript, assemble
from workbench.book.structure import Original, ParagraphKind
from workbench.book.text import Mark, MarkKind, Text
from workbench.formats import plain_text
from workbench.formats.edition import Edition


def book_of(data, language="en"):
    return assemble(plain_text.read(data, language), language)


def export(book, texts=None, bilingual=False):
    return plain_text.write(Edition(book, "en", texts or book.source(), Original("a.txt", b""), bilingual))


def texts(book):
    return [paragraph.text() for paragraph in book.paragraphs()]


def test_a_bilingual_export_follows_each_paragraph_with_its_translation():
    book = book_of(b"It rose.\n\n* * *\n\nWe ran.")
    german = {1: Text("Er stieg."), 2: Text("* * *"), 3: Text("Wir liefen davon – schnell.")}
    assert export(book, german).decode() == "Er stieg.\n\n* * *\n\nWir liefen davon – schnell.\n"
    assert export(book, german, bilingual=True).startswith(
        b"It rose.\n\nEr stieg.\n\n* * *\n\nWe ran.\n\nWir"
    )


def test_notes_are_numbered_in_the_order_of_their_references():
    marks = Mark(MarkKind.NOTE, 2, 2, "notes#b"), Mark(MarkKind.NOTE, 8, 8, "a")
    notes = [("Aye.", "p1#a"), ("Bee.", "p2#notes#b"), ("More.", "p3#notes#b"), ("Unused.", "p4#c")]
    blocks = [Block(ParagraphKind.NOTE, Text(words), origin=origin) for words, origin in notes]
    book = assemble(Manuscript([Block(ParagraphKind.PROSE, Text("It rose.", marks)), *blocks]), "en")
    assert export(book) == b"It[1] rose.[2]\n\n[2] Aye.\n\n[1] Bee.\n\nMore.\n\n[3] Unused.\n"


def test_overlapping_emphasis_is_one_pair_of_underscores_round_words():
    marks = Mark(MarkKind.EMPHASIS, 2, 8), Mark(MarkKind.STRONG, 3, 12), Mark(MarkKind.LINK, 0, 2, "x")
    book = assemble(Manuscript([Block(ParagraphKind.PROSE, Text("It rose all night.", marks))]), "en")
    assert export(book) == b"It _rose all_ night.\n"


SENTENCES = [
    "The river rose _all night_, and nobody in the village slept.",
    "“Is it far?” Nell asked.",
    "No.",
]
PARAGRAPHS = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=6).map(" ".join) | st.sampled_from(
    ["CHAPTER I", "* * *", "The water is over the _meadow_,\nThe water is over the lane,\nAnd I stay."]
)


@given(st.lists(PARAGRAPHS, min_size=1, max_size=12))
def test_an_export_is_the_file_that_was_imported(paragraphs):
    data = ("\n\n".join(paragraphs) + "\n").encode()
    assert export(book_of(data)) == data


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_a_novel_comes_back_with_the_same_paragraphs(shared, language):
    path = next((shared / "corpus/pairs").glob(f"*/alice-in-wonderland/{language}.txt"))
    book = book_of(path.read_bytes(), language)
    assert texts(book_of(export(book), language)) == texts(book)
