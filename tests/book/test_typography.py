import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.text import Mark, MarkKind, Text
from workbench.book.typography import edited, neutral, typeset


def converted(paragraph, source, target):
    """A paragraph, with ‖ between its segments, in another language's typography."""
    segments = neutral([Text(part) for part in paragraph.split(" ‖ ")], source)
    return " ‖ ".join(typeset(segment, target).plain for segment in segments)


@pytest.mark.parametrize(
    ("source", "typed", "expected"),
    [
        ("en", '"Go," he said.', "“Go,” he said."),
        ("en", "'Go. ‖ Don't wait.'", "“Go. ‖ Don't wait.”"),
        ("en", "‘The girls’ room is cold,’ said Joy.", "“The girls' room is cold,” said Joy."),
        ("en", "The girls’ room was freezin’ cold.", "The girls' room was freezin' cold."),
        ("en", "'She said \"no\" twice.'", "“She said ‘no’ twice.”"),
        ("en", "\"'Twas late, so I left 'em in '98.\"", "“'Twas late, so I left 'em in '98.”"),
        ("en", "'Tis late,' said Joy.", "“Tis late,” said Joy."),
        ("en", '"And then--" ‖ "--nothing."', "“And then—” ‖ “—nothing.”"),
        ("en", '"The speech runs on. ‖ It does not close.', "“The speech runs on. ‖ It does not close."),
        ("en", 'and so it ends."', "and so it ends.”"),
        ("en", 'A 9" nail - rusty . . . and bent…', "A 9″ nail—rusty ... and bent..."),
        ("en", "Pages 4–9 of the well-known book.", "Pages 4–9 of the well-known book."),
        ("de", "»Geh!« rief er. ‖ „Sag ‚nein‘.“", "“Geh!” rief er. ‖ “Sag ‘nein’.”"),
        ("fr", "« Va ! » dit-il. ‖ « Où ? »", "“Va!” dit-il. ‖ “Où?”"),
        ("nl", "‘Kom ’s avonds,’ zei hij.", "“Kom 's avonds,” zei hij."),
    ],
)
def test_any_house_style_becomes_the_neutral_form(source, typed, expected):
    segments = neutral([Text(part) for part in typed.split(" ‖ ")], source)
    assert " ‖ ".join(segment.plain for segment in segments) == expected


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("de", "„Go“, he said – twice. ‖ „It’s ‚late‘!“, she cried…"),
        ("fr", "«\u00a0Go\u00a0», he said — twice. ‖ «\u00a0It’s “late”\u202f!\u00a0» she cried…"),
        ("nl", "‘Go,’ he said – twice. ‖ ‘It’s “late”!’ she cried…"),
        ("es", "«Go», he said — twice. ‖ «It’s “late”!» she cried…"),
        ("en", "“Go,” he said—twice. ‖ “It’s ‘late’!” she cried…"),
        ("sw", "“Go,” he said – twice. ‖ “It’s ‘late’!” she cried…"),
    ],
)
def test_each_language_gets_its_own_punctuation(target, expected):
    assert converted("'Go,' he said--twice. ‖ 'It's \"late\"!' she cried...", "en", target) == expected


@pytest.mark.parametrize("plain", ['<a href="x">', "https://example.org/a--b?", "=MAX(B1:B4)", "at 10:30"])
def test_markup_addresses_and_formulas_keep_their_characters(plain):
    assert converted(plain, "en", "fr").replace("\u202f?", "?") == plain


def test_a_mark_stays_on_its_words():
    [text] = neutral([Text('"Not--that," he said.', (Mark(MarkKind.EMPHASIS, 6, 10),))], "en")
    text = typeset(text, "fr")
    assert [text.plain[mark.start : mark.end] for mark in text.marks] == ["that"]


def test_a_mark_whose_characters_are_deleted_is_kept_without_width():
    text = edited(Text("abcde", (Mark(MarkKind.LINK, 1, 3),)), [(0, 4, "")])
    assert text == Text("e", (Mark(MarkKind.LINK, 0, 0),))


@given(st.text("ab1 \n\"'“”‘’«»„-—.…,!?:()<>=", max_size=30), st.sampled_from(["de", "fr", "en"]), st.data())
def test_no_word_or_mark_is_lost(plain, language, data):
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(plain))] * 2)))
    [text] = neutral([Text(plain, (Mark(MarkKind.STRONG, start, end),))], language)
    text = typeset(text, language)
    assert list(filter(str.isalnum, text.plain)) == list(filter(str.isalnum, plain))
    [mark] = text.marks
    assert 0 <= mark.start <= mark.end <= len(text.plain)
