from hypothesis import given
from hypothesis import strategies as st

from workbench.book.manuscript import Block, Manuscript, assemble
from workbench.book.structure import ParagraphKind
from workbench.book.text import Mark, MarkKind, Text

PROSE = Block(ParagraphKind.PROSE, Text("The river rose all night. Nobody slept."))


def heading(words, level=1):
    return Block(ParagraphKind.HEADING, Text(words), level)


def book_of(*blocks):
    return assemble(Manuscript(blocks), "en")


def titles(*blocks):
    return [chapter.title for chapter in book_of(*blocks).chapters]


def test_ids_count_from_one_in_reading_order():
    book = book_of(heading("Ebb"), PROSE, Block(ParagraphKind.PROSE, Text(" ")), heading("Flood"), PROSE)
    assert [segment.id for segment in book.segments()] == [1, 2, 3, 4, 5, 6]
    assert [paragraph.id for paragraph in book.paragraphs()] == [1, 2, 3, 4]
    assert [chapter.id for chapter in book.chapters] == [1, 2]


def test_a_line_break_always_ends_a_segment():
    book = book_of(Block(ParagraphKind.VERSE, Text("Row, and\nrow on. Rest.")))
    assert [(one.text.plain, one.gap) for one in book.segments()] == [
        ("Row, and", "\n"),
        ("row on.", " "),
        ("Rest.", ""),
    ]


def test_a_verbatim_block_is_one_untouched_segment():
    code = Text("  One. Two.\n\nThree.")
    assert [segment.text for segment in book_of(Block(ParagraphKind.VERBATIM, code)).segments()] == [code]


def test_a_note_reference_stays_with_the_sentence_before_it():
    note = Mark(MarkKind.NOTE, 8, 8, "n")
    first, second = book_of(Block(ParagraphKind.PROSE, Text("It rose. We ran.", (note,)))).segments()
    assert (first.text.marks, second.text.marks) == ((note,), ())


def test_a_lone_title_does_not_divide_the_book():
    blocks = heading("The Weir"), heading("Ebb", 2), PROSE, heading("Flood", 2), PROSE
    assert titles(*blocks) == ["The Weir", "Ebb", "Flood"]
    assert titles(heading("The Weir"), PROSE, PROSE) == ["The Weir"]


def test_parts_and_their_chapters_both_divide_it():
    chapters = heading("Ebb", 2), PROSE, heading("Flood", 2), PROSE
    found = titles(heading("Part One"), *chapters, heading("Part Two"), *chapters)
    assert found == ["Part One", "Ebb", "Flood", "Part Two", "Ebb", "Flood"]


def test_scenes_within_chapters_do_not():
    scenes = heading("Dawn", 2), PROSE, heading("Dusk", 2), PROSE
    assert titles(heading("Ebb"), PROSE, *scenes, heading("Flood"), PROSE, PROSE) == ["Ebb", "Flood"]
    assert len(titles(heading("Chapter 1"), PROSE, *scenes, heading("Chapter 2"), PROSE, *scenes)) == 2


def test_text_before_the_first_heading_is_a_chapter_of_its_own():
    assert titles(PROSE, heading("Ebb"), PROSE, heading("Flood"), PROSE) == ["", "Ebb", "Flood"]


def test_a_number_and_its_title_line_are_one_chapter():
    blocks = heading("CHAPTER I."), heading("Ebb"), PROSE, heading("CHAPTER II."), heading("Flood", 2), PROSE
    assert titles(*blocks) == ["CHAPTER I. Ebb", "CHAPTER II. Flood"]


def test_a_format_can_open_a_chapter_even_on_a_picture_or_an_empty_block():
    picture = Block(ParagraphKind.PROSE, Text("", (Mark(MarkKind.OBJECT, 0, 0, "map"),)), opens_chapter=True)
    empty = Block(ParagraphKind.PROSE, Text(), opens_chapter=True)
    found = titles(heading("Ebb"), PROSE, picture, heading("Flood"), PROSE, empty, PROSE)
    assert found == ["Ebb", "Flood", ""]


@st.composite
def marked_texts(draw):
    words = st.sampled_from(["Row", "on.", "“Stop!”", "Nell", "said", "far?"])
    gaps = st.sampled_from([" ", "  ", "\n", " \n "])
    plain = "".join(word + gap for word, gap in draw(st.lists(st.tuples(words, gaps), min_size=1))).strip()
    inked = [offset for offset, character in enumerate(plain) if not character.isspace()]
    marks = []
    for number in range(draw(st.integers(0, 4))):
        first, last = sorted(draw(st.tuples(st.sampled_from(inked), st.sampled_from(inked))))
        point = draw(st.integers(0, len(plain)))
        marks += [
            Mark(MarkKind.LINK, first, last + 1, str(number)),
            Mark(MarkKind.NOTE, point, point, str(number)),
        ]
    return Text(plain, tuple(marks))


@given(marked_texts())
def test_a_paragraph_gives_back_its_block(text):
    (paragraph,) = book_of(Block(ParagraphKind.PROSE, text)).paragraphs()
    assert paragraph.text().plain == text.plain
    assert set(paragraph.text().marks) == set(text.marks)
