from hypothesis import given
from hypothesis import strategies as st

from workbench.book.text import Mark, MarkKind, Text
from workbench.ui.editor.marking import altered, covered, marked

ITALIC = MarkKind.EMPHASIS
letters = st.text("ab𝔄", max_size=6)


@given(letters, letters, st.integers(0, 8))
def test_the_alteration_turns_the_old_string_into_the_new(old, new, cursor):
    start, end, stop = altered(old, new, cursor)
    assert start <= min(end, stop)
    assert old[:start] + new[start:stop] + old[end:] == new


def test_among_repeated_letters_the_cursor_says_which_is_new():
    assert altered("aa", "aaa", 1) == (0, 0, 1)
    assert altered("aa", "aaa", 3) == (2, 2, 3)


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8), st.booleans())))
def test_marking_changes_just_the_characters_asked_for(steps):
    text, expected = Text("abcdefgh"), set()
    for one, other, on in steps:
        start, end = sorted((one, other))
        text = marked(text, ITALIC, start, end, on)
        expected = expected | set(range(start, end)) if on else expected - set(range(start, end))
    assert {at for at in range(8) if covered(text, ITALIC, at, at + 1)} == expected


def test_a_mark_that_grows_keeps_its_origin():
    text = Text("abcd", (Mark(ITALIC, 0, 2, origin="cite"),))
    assert marked(text, ITALIC, 2, 4, True).marks == (Mark(ITALIC, 0, 4, origin="cite"),)
