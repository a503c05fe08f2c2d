from dataclasses import astuple

import pytest
from scipy.stats import entropy

from workbench.metrics.morphology import forms, morphology
from workbench.metrics.profiles import Profile, frequency_bands, tag_tokens, tag_types
from workbench.metrics.tagged import Token

TEXT = [
    [Token(form, "go", "VERB") for form in ("Go", "go", "go", "went")],
    [Token("home", "home", "NOUN"), Token(".", ".", "PUNCT"), Token("7", "7", "NUM")],
]


def test_morphology_is_a_plain_mean_over_the_lemmas_of_words():
    expected = 50 * entropy([3, 1]), 50 * (10 / 16 + 1), 50 * (16 / 10 + 1)
    assert astuple(morphology(forms(TEXT))) == pytest.approx(expected)


def test_profiles_count_tokens_and_types_by_tag():
    assert (tag_tokens(TEXT)["VERB"], tag_types(TEXT)["VERB"]) == (4, 2)
    ratios = Profile(tag_tokens(TEXT * 2)).relative_to(Profile(tag_tokens(TEXT)))
    assert (ratios["NOUN"], ratios["ADJ"]) == (2, None)


def test_bands_part_at_powers_of_ten():
    assert list(frequency_bands([1, 9, 10, 999, 99_999, 100_000, 10**7]).values()) == [2, 1, 1, 0, 1, 2]
