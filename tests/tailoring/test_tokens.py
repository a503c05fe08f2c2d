from hypothesis import given
from hypothesis import strategies as st

from workbench.metrics import tokens
from workbench.tailoring.tokens import count_words, words, written_words

TRICKY = st.sampled_from("   aAzßİΣé\u0301\u00ad\u00a0\u200c\n'’ʼ-‐.1語")


@given(st.text(TRICKY, max_size=30) | st.text(max_size=30))
def test_reading_run_by_run_gives_the_words_that_are_measured(text):
    assert words(text) == tokens.words(text)
    assert written_words(text) == tokens.written_words(text)
    assert count_words(text) == len(tokens.words(text))
