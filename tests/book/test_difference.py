import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.difference import differing, word_at


@pytest.mark.parametrize(
    ("text", "other", "words"),
    [
        ("The old boat sank.", "The small boat sank!", ["old"]),
        ("Then she left", "she left", ["Then"]),
        ("she left", "Then she left", []),
        ("It’s LATE", "it's late", []),
        ("no no no", "no no", ["no"]),
        ("𝔄 tall tree", "𝔄 low tree", ["tall"]),
        ("猫が寝た", "犬が寝た", ["猫"]),
        ("any words", "", ["any", "words"]),
    ],
)
def test_only_words_that_the_other_text_lacks_differ(text, other, words):
    assert [text[start:end] for start, end in differing(text, other)] == words


@given(*[st.lists(st.sampled_from(["sea", "salt", "oar", "gull"]))] * 2)
def test_what_does_not_differ_is_in_the_other_text_in_order(own, others):
    text, rest = " ".join(own), iter(others)
    for start, end in reversed(differing(text, " ".join(others))):
        text = text[:start] + text[end:]
    assert all(word in rest for word in text.split())


def test_an_offset_finds_its_word_or_none():
    assert word_at("I can’t — go", 4) == (2, 7)
    assert word_at("I can’t — go", 9) == (9, 9)
