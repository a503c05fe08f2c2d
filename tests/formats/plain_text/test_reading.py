import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.manuscript import assemble
from workbench.book.structure import Original, ParagraphKind
from workbench.errors import CopiaError
from workbench.formats import book_from, plain_text
from workbench.formats.decoding import decode

PARAGRAPHS = [
    "The river had been rising since noon, and by the time the lamps were lit it stood level with the "
    "second step of the mill, where nobody living had ever seen it stand before.",
    "“Is it far?” Nell asked.",
    "“Two miles.”",
    "They took the lantern and the long rope and went out by the orchard gate. Neither of them spoke "
    "until the roof of the barn had sunk behind the hill and the road had turned to mud.",
    "It was nearly morning when they came back, wet to the waist, with the goat between them and the "
    "rope left hanging in a willow.",
]
STANZA = """The water is over the meadow,
The water is over the lane,
And I shall not go to the market
Till summer."""
PROSE = "\n\n".join(PARAGRAPHS)


def book_of(text, language="en"):
    return assemble(plain_text.read(text.encode(), language), language)


def paragraphs(text, language="en"):
    return [paragraph.text().plain for paragraph in book_of(text, language).paragraphs()]


def titles(text, language="en"):
    return [chapter.title for chapter in book_of(text, language).chapters]


def wrapped(width, between="\n\n", indent=""):
    return between.join(textwrap.fill(one, width, initial_indent=indent) for one in PARAGRAPHS)


LAYOUTS = {
    "a line each": PROSE,
    "a line each, no blank lines": "\n".join(PARAGRAPHS),
    "a line each, indented": "\n".join("\t" + one for one in PARAGRAPHS),
    "white space on blank lines": " \n \t\n\n".join(PARAGRAPHS),
    "page breaks": "\n\f".join(PARAGRAPHS),
    **{f"wrapped at {width}": wrapped(width) for width in (30, 40, 60, 72, 80, 100, 120)},
    "wrapped and indented": wrapped(70, indent="    "),
    "wrapped, only indented": wrapped(70, "\n", "    "),
    "wrapped, only a short last line": wrapped(72, "\n"),
    "wrapped, with a margin": textwrap.indent(wrapped(66), "      "),
    "double-spaced": wrapped(70).replace("\n", "\n\n"),
    "double-spaced, only indented": wrapped(70, "\n", "    ").replace("\n", "\n\n"),
    "partly wrapped": "\n\n".join([textwrap.fill(PARAGRAPHS[0], 70), *PARAGRAPHS[1:]]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_paragraphs(layout):
    assert paragraphs(LAYOUTS[layout]) == PARAGRAPHS


@pytest.mark.parametrize("prose", [PROSE, wrapped(70), ""])
@pytest.mark.parametrize("stanza", [STANZA, STANZA.lower()])
@pytest.mark.parametrize("indent", ["", "    "])
def test_lines_of_verse_stay_lines(prose, stanza, indent):
    *_, verse = book_of(f"{prose}\n\n{textwrap.indent(stanza, indent)}").paragraphs()
    assert (verse.kind, verse.text().plain) == (ParagraphKind.VERSE, stanza)


def test_verse_is_found_where_each_line_is_a_paragraph():
    assert paragraphs("\n".join([*PARAGRAPHS, STANZA, *PARAGRAPHS])) == [*PARAGRAPHS, STANZA, *PARAGRAPHS]


def test_one_corrected_line_does_not_make_verse_of_a_paragraph():
    longer = "lamps, the tall green lamps along the quay,"
    assert paragraphs(wrapped(70).replace("lamps", longer))[0] == PARAGRAPHS[0].replace("lamps", longer)


def test_a_letter_set_in_from_the_margin_is_prose():
    letter = textwrap.indent(textwrap.fill(PARAGRAPHS[0], 52), "  ")
    assert paragraphs(f"{wrapped(78)}\n\n{letter}")[-1] == PARAGRAPHS[0]


def test_lines_join_without_a_space_after_a_hyphen_and_in_chinese():
    english = PARAGRAPHS[0].replace("time the lamps were lit", "time the well-trimmed lamps were lit")
    assert paragraphs(textwrap.fill(english, 66)) == [english]
    chinese = "河水整夜都在上涨村里没有一个人睡得着" * 6 + "。"
    assert paragraphs(textwrap.fill(chinese, 35), "zh") == [chinese]


@pytest.mark.parametrize(
    ("typed", "plain", "emphasised"),
    [
        ("I _never_ went.", "I never went.", ["never"]),
        ("_Go. Go now._ She _did_.", "Go. Go now. She did.", ["Go. Go now.", "did"]),
        ("_Any_body, un_believ_able!", "Anybody, unbelievable!", ["Any", "believ"]),
        ("Row, _row\nAnd_ rest,\nNow.", "Row, row\nAnd rest,\nNow.", ["row\nAnd"]),
        ("Set max_line_width and my_var or your_var.", None, []),
        ("Mr. ____ of B___ met __init__ and _ or _.", None, []),
        ("See https://example.org/_old_/map.", None, []),
    ],
)
def test_underscores_are_emphasis_only_where_they_mean_it(typed, plain, emphasised):
    (text,) = (paragraph.text() for paragraph in book_of(typed).paragraphs())
    assert text.plain == (plain or typed)
    assert [text.plain[mark.start : mark.end] for mark in text.marks] == emphasised


def test_markup_of_other_formats_is_text():
    typed = ["* * *", "=A1+A2 and <i>this</i> & *that*", "# 4"]
    assert paragraphs("\n\n".join(typed)) == typed


@pytest.mark.parametrize(
    ("language", "headings"),
    [
        ("en", ["CHAPTER I. THE WEIR", "CHAPTER II. THE GOAT"]),
        ("en", ["Chapter One\n\nThe Weir", "Chapter Two\n\nThe Goat"]),
        ("en", ["I.\nTHE WEIR", "II.\nTHE GOAT", "Epilogue"]),
        ("en", ["1. The Weir", "2. The Goat"]),
        ("en", ["THE WEIR", "THE GOAT"]),
        ("en", ["The Weir", "A Goat in the Night"]),
        ("de", ["Erstes Kapitel.", "Zweites Kapitel."]),
        ("es", ["-I-", "-II-"]),
    ],
)
@pytest.mark.parametrize("prose", [PROSE, wrapped(70)])
def test_headings_begin_chapters(language, headings, prose):
    text = "".join(f"{heading}\n\n{prose}\n\n* * *\n\n{prose}\n\n" for heading in headings)
    assert titles(text, language) == [" ".join(heading.split()) for heading in headings]


@pytest.mark.parametrize(
    "prose", [PARAGRAPHS[0], wrapped(70), wrapped(70, "\n", "   "), "\n".join(PARAGRAPHS)]
)
def test_a_heading_needs_no_blank_line_under_it(prose):
    text = f"Chapter 1\n{prose}\n\nChapter 2\n{prose}"
    assert titles(text) == ["Chapter 1", "Chapter 2"]


def test_chapters_of_one_sentence_are_chapters():
    assert titles("Chapter 1\n\nIt rose.\n\n\nChapter 2\n\nIt fell.\n\n\nChapter 3\n\nWe ate.") == [
        f"Chapter {number}" for number in (1, 2, 3)
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("preface", ["", PROSE])
@pytest.mark.parametrize("count", [2, 3])
def test_a_table_of_contents_is_not_chapters(between, preface, count):
    headings = ["Chapter I. The Weir", "Chapter II. The Goat", "Chapter III. Home"][:count]
    chapters = "".join(f"{heading}\n\n{PROSE}\n\n" for heading in headings)
    assert titles(f"CONTENTS\n\n{between.join(headings)}\n\n{preface}\n\n{chapters}") == [
        "CONTENTS",
        *headings,
    ]


def test_a_misspelt_number_still_begins_a_chapter():
    headings = ["Chapter Ten", "Chapter Elevn", "Chapter Twelve"]
    assert titles("".join(f"{heading}\n\n{PROSE}\n\n\n" for heading in headings)) == headings


def test_parts_hold_chapters():
    chapters = f"I\n\n{PROSE}\n\nII\n\n{PROSE}\n\n"
    assert titles(f"PART ONE\n\n{chapters}PART TWO\n\n{chapters}") == [
        "PART ONE",
        "I",
        "II",
        "PART TWO",
        "I",
        "II",
    ]


def test_sentences_that_begin_like_headings_are_prose():
    lookalikes = [
        "Chapter 3 was dull.",
        "I went home.",
        "Two.",
        "C. Marsh",
        "Part two of the plan failed.",
        "47",
    ]
    assert titles(f"\n\n{PROSE}\n\n".join(["", *lookalikes, ""])) == [""]


@pytest.mark.parametrize("page_break", ["\f", "\n\f", "\n\n\f\n"])
@pytest.mark.parametrize("prose", [PROSE, wrapped(70)])
@pytest.mark.parametrize("word", ["lantern", "mud"])
def test_a_page_break_in_mid_sentence_parts_nothing(prose, page_break, word):
    assert paragraphs(re.sub(rf"\s(?={word})", page_break, prose)) == PARAGRAPHS


def test_a_hyphen_at_a_line_end_goes_unless_the_word_has_one():
    typed = """They had looked for the grindlow in all the usual and unusual pla-
ces along the bank, and at last they asked a ferryman who was well-
known in those parts, and who said that he had not seen a single grind-
low since the spring, and did not expect that he would see another to-
day, for to-day was a Sunday."""
    (text,) = paragraphs(typed)
    assert all(part in text for part in ("places", "well-known", "single grindlow", "another to-day"))


@pytest.mark.parametrize("again", ["", "_"])
def test_emphasis_runs_over_paragraphs(again):
    book = book_of(f"It said: _Come home.\n\n{again}All is well.\n\n{again}Bring salt._ She _did_.")
    texts = [paragraph.text() for paragraph in book.paragraphs()]
    marked = [text.plain[mark.start : mark.end] for text in texts for mark in text.marks]
    assert marked == ["Come home.", "All is well.", "Bring salt.", "did"]


@pytest.mark.parametrize(("first", "title"), [("The Weir", "The Weir"), ("It was late.", "")])
def test_a_first_line_above_chapters_is_the_title(first, title):
    book = book_of(f"{first}\n\nChapter 1\n\n{PROSE}\n\nChapter 2\n\n{PROSE}")
    assert [book.title, *(one.title for one in book.chapters)] == [title, title, "Chapter 1", "Chapter 2"]


@pytest.mark.parametrize(
    ("typed", "cause"), [(r"{\rtf1\ansi It rose.}", "RTF"), ("%PDF-1.4\n1 0 obj", "PDF")]
)
@pytest.mark.parametrize("name", ["weir.txt", "weir.md", "weir.doc"])
def test_rtf_and_pdf_are_refused_under_any_name(typed, cause, name):
    with pytest.raises(CopiaError, match=cause):
        book_from(Original(name, typed.encode()), "en")


def words(text):
    return Counter(re.findall(r"[^\W_]+", text.replace("_", "")))


PIECES = [
    *PARAGRAPHS,
    STANZA,
    "CHAPTER I",
    "II.",
    "Contents",
    "* * *",
    "_",
    "so",
    "\n",
    "\n\n",
    "    ",
    " ",
    "\f",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join).filter(str.strip))
def test_no_word_is_lost_or_moved(text):
    assert " ".join(paragraphs(text)).replace("_", "").split() == text.replace("_", "").split()


@pytest.mark.slow
def test_every_book_in_the_corpus_imports_with_no_word_lost(shared):
    files = {path.read_bytes(): path for path in sorted((shared / "corpus").glob("[op]*/**/*.txt"))}
    assert len(files) > 90
    for data, path in files.items():
        language = path.stem if len(path.stem) == 2 else path.parent.name
        book = assemble(plain_text.read(data, language), language)
        inside = " ".join(paragraph.text().plain for paragraph in book.paragraphs())
        typed = decode(data)
        read, whole = words(" ".join([inside, *(aside.text for aside in book.asides)])), words(typed)
        halves = re.findall(r"(?<![^\W_])([^\W_]+)- *\n\s*(?=([^\W_]+))", typed.replace("_", ""))
        assert whole - read <= Counter(half for pair in halves for half in pair), path
        assert read - whole <= Counter(map("".join, halves)), path
        assert Counter("".join(read.elements())) == Counter("".join(whole.elements())), path
        assert book.title, path
        assert "Gutenberg-tm" not in inside, path
        assert sum(len(aside.text) for aside in book.asides) < 25_000, path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "language", "heading", "count"),
    [
        ("originals/en/moby-dick", "en", "CHAPTER ", 135),
        ("originals/de/effi-briest", "de", r"\w+ Kapitel", 36),
        ("originals/nl/max-havelaar", "nl", r"\w+ HOOFDSTUK", 20),
        ("originals/fr/madame-bovary", "fr", "[IVX]+$", 35),
        ("originals/es/marianela", "es", "-[IVX]+- ", 22),
        ("pairs/en-de/tale-of-two-cities/de", "de", r"\w+ Kapitel", 45),
        ("pairs/en-nl/david-copperfield/en", "en", "CHAPTER ", 64),
    ],
)
def test_known_novels_have_their_chapters(shared, name, language, heading, count):
    book = assemble(plain_text.read((shared / f"corpus/{name}.txt").read_bytes(), language), language)
    assert sum(bool(re.match(heading, chapter.title)) for chapter in book.chapters) == count


@pytest.mark.slow
def test_the_traps_come_in_as_they_were_typed(shared):
    typed = (shared / "cases/traps.txt").read_text("utf-8")
    assert paragraphs(typed) == typed.replace("_", "").strip().split("\n\n")
    assert len(paragraphs(typed)) == 13
