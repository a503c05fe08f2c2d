import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.manuscript import Block, Manuscript, assemble
from workbench.book.structure import Original, ParagraphKind
from workbench.book.text import Mark, MarkKind, Text
from workbench.errors import CopiaError
from workbench.formats import markdown
from workbench.formats.edition import Edition
from workbench.formats.markdown.syntax import parser


def book_of(source):
    return assemble(markdown.read(source.encode(), "en"), "en")


def export(book, texts=None, name="weir.md", language="en", bilingual=False):
    edition = Edition(book, language, texts or book.source(), Original(name, b""), bilingual)
    return markdown.write(edition).decode()


def foreign(*blocks):
    return export(assemble(Manuscript(blocks), "en"), name="weir.epub")


def plains(book):
    return [paragraph.text().plain for paragraph in book.paragraphs()]


STRUCTURES = [
    "# The *Weir*",
    'It *rose. It **fell**.* See [the map](maps/é.html "Old map") or <https://example.org/a_b>.',
    'Run `a*b` and ~~stop~~ at <span class="x">the gate</span><!-- later -->.',
    "![A *goat*](goat.png) stood [![icon](i.png)](big.png) there.",
    "Row, and\\\nrow on.",
    "- one\n- two\n  1. inner\n  2. more\n- three",
    "3) first\n\n   still first\n\n4) second",
    "> Quoted.\n>\n> > Deeper.\n>\n> - listed",
    "````python\n  x = '```'\n\ny = 2\n````",
    "| Name | Depth |\n| :-- | --: |\n| a \\| b |  |\n|  | *two*<br>feet |",
    "* * *",
    "<!-- A comment. -->",
    '<div align="center"> Salt &amp; *bread* </div>',
    '[//]: # "unused"',
    "It rose.[^1] It fell.[^2]\n\n[^1]: In May.\n\n    And June.\n\n[^2]: Slowly.",
]


@pytest.mark.parametrize("source", STRUCTURES)
def test_structure_is_written_back(source):
    whole = f"Before.\n\n{source}\n\nAfter.\n"
    assert export(book_of(whole)) == whole


@given(st.lists(st.sampled_from(STRUCTURES), max_size=5, unique=True), st.sampled_from(["", "> ", "  "]))
def test_structures_mean_the_same_together_and_nested(sources, prefix):
    lines = "\n\nBetween.\n\n".join(["Before.", *sources]).split("\n")
    source = "\n".join(prefix + line for line in lines).replace("  Before", "- Before") + "\n"
    assert parser().render(export(book_of(source))) == parser().render(source)


def test_marks_stand_apart_from_the_text():
    text = next(book_of("A *b* **c** [d](e)![f](g)[^h]\nand _i_ <i>j</i>\n\n[^h]: K.").paragraphs()).text()
    assert text.plain == "A b c d and i j"
    assert [(mark.kind, text.plain[mark.start : mark.end], mark.ref) for mark in text.marks] == [
        (MarkKind.EMPHASIS, "b", ""),
        (MarkKind.STRONG, "c", ""),
        (MarkKind.LINK, "d", "e"),
        (MarkKind.OBJECT, "", "![f](g)"),
        (MarkKind.NOTE, "", "h"),
        (MarkKind.EMPHASIS, "i", ""),
        (MarkKind.EMPHASIS, "j", ""),
    ]


def test_a_note_is_a_paragraph_whose_origin_ends_with_its_id():
    book = book_of("Rose.[^z] Fell.^[Said *once*.]\n\n[^spare]: Unused.\n\n[^z]: In May.")
    first, *notes = book.paragraphs()
    assert {note.kind for note in notes} == {ParagraphKind.NOTE}
    assert all(any(note.origin.endswith(f"#{mark.ref}") for note in notes) for mark in first.text().marks)
    assert export(book) == "Rose.[^1] Fell.[^2]\n\n[^3]: Unused.\n\n[^1]: In May.\n\n[^2]: Said *once*.\n"


def test_headings_give_the_title_and_the_chapters():
    book = book_of("The Weir\n===\n\n## Ebb\n\nIt fell.\n\n## Flood\n\nIt rose.")
    assert (book.title, [chapter.title for chapter in book.chapters]) == (
        "The Weir",
        ["The Weir", "Ebb", "Flood"],
    )


def test_front_matter_is_set_aside_and_written_back_in_the_new_language():
    source = '---\ntitle: "The Weir: a Tale"\nauthor: [Anonymous]\nlang: en\n---\n\nIt rose.\n'
    book = book_of(source)
    assert (book.title, book.author, plains(book)) == ("The Weir: a Tale", "Anonymous", ["It rose."])
    assert export(book, language="de") == source.replace("lang: en", "lang: de")


def test_prose_between_two_rules_is_not_front_matter():
    assert "She said: run." in plains(book_of("---\nShe said: run.\n\n---\n\nWe ran."))


def test_code_is_not_for_translating_but_text_between_tags_is():
    book = book_of("```\nx = 1. Y = 2.\n```\n\n<p>It rose.<br>\nIt fell.</p>\n\n<style>p {}</style>")
    assert [paragraph.kind is ParagraphKind.VERBATIM for paragraph in book.paragraphs()] == [
        True,
        False,
        True,
    ]
    assert plains(book)[1] == "It rose.\nIt fell."


def test_cells_beyond_the_last_column_are_set_aside():
    assert [aside.text for aside in book_of("| a |\n| - |\n| b | spare |").asides] == ["spare"]


@pytest.mark.parametrize(
    ("source", "cause"), [("> " * 150 + "deep", "nested"), ("#\n\n>", "no text"), (" ", "empty")]
)
def test_what_cannot_be_read_whole_is_refused(source, cause):
    with pytest.raises(CopiaError, match=cause):
        book_of(source)


def test_a_bilingual_export_keeps_the_structure_and_writes_code_once():
    book = book_of("- One.[^a]\n- Two.\n\n```\nx\n```\n\n[^a]: Note.")
    texts = {id: text.spliced(0, 1, "Z") if text.plain != "x" else text for id, text in book.source().items()}
    assert export(book, texts, bilingual=True) == (
        "- One.[^1]\n\n  Zne.[^1]\n\n- Two.\n\n  Zwo.\n\n```\nx\n```\n\n[^1]: Note.\n\n    Zote.\n"
    )


def test_another_format_keeps_its_notes_and_its_locators_are_ignored():
    marks = (
        Mark(MarkKind.STYLE, 0, 2, "<script>"),
        Mark(MarkKind.OBJECT, 2, 2, "rId4"),
        Mark(MarkKind.NOTE, 8, 8, "n"),
    )
    written = foreign(
        Block(ParagraphKind.HEADING, Text("Ebb\nTide #"), 2, "body/h2"),
        Block(ParagraphKind.PROSE, Text("It rose.", marks), origin="body/p"),
        Block(ParagraphKind.NOTE, Text("In May."), origin="notes/p#n"),
    )
    assert written == "## Ebb<br>Tide \\#\n\nIt rose.[^1]\n\n[^1]: In May.\n"


TRICKY = [*"\\`*_[]()<>&#!^|~-+=:.“\n ", "1", "so", "é", "<b>", "&amp;", "---", "    ", "http://a.b", "[^1]"]
LINES = st.lists(st.sampled_from(TRICKY), min_size=1, max_size=14).map("".join)
PLAINS = LINES.map(lambda typed: "\n".join(line.strip() for line in typed.strip().split("\n"))).filter(bool)


@given(PLAINS, st.sampled_from([ParagraphKind.PROSE, ParagraphKind.HEADING]))
def test_text_stays_text(plain, kind):
    plain = f"{plain} so"
    assert [one.text() for one in book_of(foreign(Block(kind, Text(plain), 1))).paragraphs()] == [Text(plain)]


@given(PLAINS.filter(lambda plain: plain.strip("* \n")), st.data())  # asterisks alone are a scene break
def test_marks_come_back_on_the_same_characters(plain, data):
    offsets = st.integers(0, len(plain))
    kinds = data.draw(st.sets(st.sampled_from([MarkKind.EMPHASIS, MarkKind.STRONG, MarkKind.LINK])))
    marks = [
        Mark(kind, *sorted(data.draw(st.tuples(offsets, offsets))), "to (a) b") for kind in sorted(kinds)
    ]
    point = data.draw(offsets)
    text = Text(plain, (*marks, Mark(MarkKind.NOTE, point, point, "1")))

    def covered(text):
        pairs = ((mark.kind, offset) for mark in text.marks for offset in range(mark.start, mark.end))
        return {(kind, offset) for kind, offset in pairs if not text.plain[offset].isspace()}

    (back,) = (one.text() for one in book_of(foreign(Block(ParagraphKind.PROSE, text))).paragraphs())
    assert (back.plain, covered(back)) == (plain, covered(text))
    assert [mark.start for mark in back.marks if mark.kind is MarkKind.NOTE] == [point]
