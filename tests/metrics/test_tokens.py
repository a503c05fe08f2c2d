import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from workbench.metrics.tokens import words, words_of_each, written_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("“Don’t,” she said—and left.", ["don't", "she", "said", "and", "left"]),
        ("'Tis the boys' well-worn path--no?", ["tis", "the", "boys", "well-worn", "path", "no"]),
        ("In 1884, _two_ of 3½ ★️", ["in", "two", "of"]),
        ("STRASSE Straße", ["strasse", "strasse"]),
        ("cafe\u0301 café", ["café", "café"]),
        ("Fähr\u00admann", ["fährmann"]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("می\u200cروم 😀 \ud800", ["می\u200cروم"]),
    ],
)
def test_words_are_folded_and_keep_inner_apostrophes_and_hyphens(text, expected):
    assert words(text) == expected


@given(st.text("abÉß'- .—1_\n"))
def test_words_follow_their_definition_as_a_pattern(text):
    assert written_words(text) == regex.findall(r"\p{L}+(?:['-]\p{L}+)*", text)


@given(st.text("aÉñü'- "))
def test_quotes_and_unicode_forms_make_no_difference(text):
    assert words(unicodedata.normalize("NFD", text).replace("'", "’")) == words(text)


@given(st.lists(st.text(st.sampled_from("aßİe\u0301’'-\u00ad 1.\n𐐀") | st.characters()), max_size=6))
def test_many_texts_at_once_have_the_words_of_each_alone(texts):
    assert words_of_each(texts * 101) == [words(text) for text in texts] * 101
