import pytest

from workbench.book.manuscript import Block, Manuscript
from workbench.book.structure import ParagraphKind
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.formats.gutenberg import find_frame, unframed

STORY = "THE WEIR\n\nThe river rose all night."
HEADER = "Title: The Weir,\n       a River Tale\n\nAuthor: Anonymous\n\nLanguage: English\n\n"
START = "*** START OF THE PROJECT GUTENBERG EBOOK THE WEIR ***"
END = "*** END OF THE PROJECT GUTENBERG EBOOK THE WEIR ***\n\nTerms of use follow."


@pytest.mark.parametrize(
    "opening",
    [
        START,
        "***START OF THIS PROJECT GUTENBERG EBOOK THE WEIR, A\nRIVER TALE***",
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
        START + "\n\n\nProduced by volunteers, from scans that\na library lent.",
        START + "\n\nE-text prepared by volunteers\n\nNote: Project Gutenberg also has pictures.",
    ],
)
@pytest.mark.parametrize("closing", [END, "End of Project Gutenberg's The Weir\n\n" + END])
def test_the_frame_is_set_aside_and_nothing_is_lost(opening, closing):
    text = f"{HEADER}{opening}\n\n{STORY}\n\n{closing}\n"
    frame = find_frame(text)
    assert text[frame.start : frame.end].strip() == STORY
    assert (frame.title, frame.author, frame.language) == ("The Weir, a River Tale", "Anonymous", "English")
    assert sorted(" ".join([STORY, *(aside.text for aside in frame.asides)]).split()) == sorted(text.split())


def test_the_first_line_names_the_book_if_no_field_does():
    frame = find_frame(f"The Project Gutenberg EBook of The Weir, by Anonymous\n\n{START}\n\n{STORY}")
    assert (frame.title, frame.author) == ("The Weir", "Anonymous")


def test_any_other_text_is_all_book():
    text = "Produced by the storm, the flood came.\n\nShe found it on Project Gutenberg."
    frame = find_frame(text)
    assert (text[frame.start : frame.end], frame.asides) == (text, ())


def test_a_second_book_in_the_file_is_not_taken_for_the_licence():
    text = f"{START}\n\n{STORY}\n\n{END}\n\n" * 2
    frame = find_frame(text)
    assert text[frame.start : frame.end].count(STORY) == 2


def test_a_frame_round_nothing_is_refused():
    with pytest.raises(CopiaError, match="no book"):
        find_frame(f"{HEADER}{START}\n\n{END}")


@pytest.mark.parametrize(
    "text", [f"{HEADER}{START}\n\n{STORY}\n\n{END}", f"{START}\n\n{STORY}", f"{STORY}\n\n{END}"]
)
def test_blocks_lose_their_frame_too(text):
    manuscript = unframed(Manuscript([Block(ParagraphKind.PROSE, Text(part)) for part in text.split("\n\n")]))
    assert [block.text.plain for block in manuscript.blocks] == STORY.split("\n\n")
    assert manuscript.asides
