import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cosine

from workbench.metrics.synonyms import Spread, Synonyms, counted_lemmas, spreads, synonyms
from workbench.metrics.tagged import Token


def text(lemmas):
    return [[Token(lemma, lemma, "NOUN") for lemma in lemmas.split()]]


def test_the_measures_equal_worked_values():
    options = {"boat": ["boot", "kahn"], "road": ["weg", "strasse", "pfad"]}
    found = synonyms(spreads(options, text("Boot Boot Boot Kahn Straße Straße Haus")))
    assert found.words == 2
    assert found.ptf == pytest.approx(0.875)  # 3/4 and 2/2
    assert found.cdu == pytest.approx(0.264111, abs=1e-6)  # 1 - 4/√20 and 1 - 1/√3
    assert found.syn_ttr == pytest.approx(3 / 6)


def test_words_without_a_choice_or_without_a_used_option_are_left_out():
    options = {"oar": ["ruder"], "mast": ["mast", "mast"], "road": ["weg", "pfad"]}
    assert synonyms(spreads(options, text("Ruder Mast"))) == Synonyms(0, None, None, None)


def test_an_option_of_two_words_counts_once_in_synttr():
    options = {"boat": ["boot", "schiff"], "ship": ["schiff", "dampfer"]}
    assert synonyms(spreads(options, text("Schiff Schiff Schiff Boot"))).syn_ttr == 2 / 4


def test_only_nouns_verbs_and_adjectives_are_looked_up():
    tags = {"Boat": "NOUN", "row": "VERB", "slow": "ADJ", "Tom": "PROPN", "be": "AUX", "soon": "ADV"}
    assert counted_lemmas([[Token("", *each) for each in tags.items()]]) == {"boat", "row", "slow"}


@given(st.lists(st.integers(0, 500), min_size=2, max_size=30).filter(any))
def test_the_distance_is_scipys_cosine_distance_from_an_even_spread(counts):
    spread = Spread("word", {str(option): count for option, count in enumerate(counts)})
    assert spread.distance_from_even == pytest.approx(cosine(counts, [1] * len(counts)), abs=1e-12)
