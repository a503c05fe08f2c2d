import pytest

from workbench.errors import CopiaError
from workbench.formats.decoding import decode, decode_book

GERMAN = "„Schöne Grüße“, sagte der Müller – und öffnete die Tür zur Mühle.\nDraußen wurde es später.\n"
RUSSIAN = "Река поднималась всю ночь, и никто в деревне не мог уснуть до самого утра.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_give_the_same_text(encoding, line_end):
    assert decode(GERMAN.replace("\n", line_end).encode(encoding)) == GERMAN


@pytest.mark.parametrize("text", ["CHAPTER I \f", "é", "It was +ADw-odd+AD4- to ~{VPND~}.", "★ Ł £"])
def test_short_utf8_is_not_taken_for_something_rare(text):
    assert decode(text.encode()) == text


def test_a_book_has_composed_accents_and_no_control_characters():
    assert decode_book("They met at the cafe\u0301 by the old mill,\x07 at noon.".encode()).startswith(
        "They met at the café by the old mill, at"
    )


def test_other_scripts_are_read_in_their_code_pages():
    assert decode(RUSSIAN.encode("cp1251")) == RUSSIAN


def test_an_accent_late_in_a_long_file_is_seen():
    text = "The river rose all night.\n" * 12_000 + "They met at the café.\n"
    assert decode(text.encode()).endswith("café.\n")


@pytest.mark.parametrize(
    "data", [bytes(range(256)) * 8, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(40), bytes(64)]
)
def test_binary_data_is_refused(data):
    with pytest.raises(CopiaError, match="it is not text"):
        decode(data)


@pytest.mark.parametrize("data", [b"", b" \r\n\t\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_a_book_must_have_something_in_it(data):
    with pytest.raises(CopiaError, match="it is empty"):
        decode_book(data)
