import pytest
from hypothesis import given
from hypothesis import strategies as st
from lexicalrichness import LexicalRichness

from workbench.metrics.lexical import Diversity, diversity
from workbench.metrics.tokens import lexicalrichness_words


@pytest.mark.parametrize(
    ("text", "measure", "expected"),
    [
        ("a a b", "ttr", 2 / 3),
        ("a a b", "yule_i", 4 / 3),
        ("a a b", "yule_k", 2e4 / 9),
        ("a b c a", "mtld", 4.48),
    ],
)
def test_worked_values(text, measure, expected):
    assert getattr(diversity(text.split()), measure) == pytest.approx(expected)


def test_undefined_measures_are_missing():
    assert diversity([]) == Diversity(0, 0, None, None, None, None)
    assert diversity(["one", "two"]) == Diversity(2, 2, 1.0, None, 0.0, None)


def test_a_factor_closes_at_exactly_the_threshold():
    factor = [*range(18), *range(7)]  # 18 / 25 is 0.72
    tokens = [str(number) for number in factor * 3]
    assert diversity(tokens).mtld == pytest.approx(LexicalRichness(tokens, None, None).mtld())


@given(st.text("abİΣ  \n_-—–“’'.,19", max_size=400))
def test_compatible_tokens_give_lexicalrichness_figures(text):
    text += " again again"
    oracle, tokens = LexicalRichness(text), lexicalrichness_words(text)
    found = diversity(tokens)
    assert tokens == oracle.wordlist
    assert (found.ttr, found.yule_i, found.yule_k, found.mtld) == pytest.approx(
        (oracle.ttr, oracle.yulei, oracle.yulek, oracle.mtld()), abs=1e-9
    )
