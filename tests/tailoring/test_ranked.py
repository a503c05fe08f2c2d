from dataclasses import replace

import pytest

from workbench.book.candidate import Candidate, Flag
from workbench.book.glossary import Term
from workbench.book.text import Text
from workbench.tailoring.choice import Choice
from workbench.tailoring.ranked import Rank

ORIGINAL = {"a": 0.5, "b": 0.9, "c": 0.1, "d": 0.7, "e": 0.3, "f": 0.99}


def choice(letters, faulty="", **others):
    offered = [
        Candidate(Text(letter), -place / 10, 5, (Flag.LOOP,) if letter in faulty else ())
        for place, letter in enumerate(letters)
    ]
    return Choice(Text("source"), offered, **others)


def taken(choice, among=5):
    """The text that each rank takes."""
    picks = (Rank(rank, among).pick(choice, ORIGINAL) for rank in range(1, among + 1))
    return "".join(choice.candidates[pick].text.plain for pick in picks)


def test_rank_one_is_the_most_like_original_text_of_the_n_likeliest():
    assert taken(choice("abcdef")) == "bdaec"
    assert taken(choice("abcdef"), among=2) == "ba"
    assert taken(choice("abcdef"), among=1) == "a"


@pytest.mark.parametrize(("letters", "expected"), [("a", "aaaaa"), ("ab", "bbbaa"), ("abc", "bbaac")])
def test_a_sentence_with_fewer_candidates_than_bins_takes_the_one_as_far_down(letters, expected):
    assert taken(choice(letters)) == expected


def test_an_unsound_candidate_gives_its_place_to_the_next_likeliest():
    assert taken(choice("abcdef", faulty="b")) == "fdaec"


def test_with_no_sound_candidate_the_plain_one_stays():
    assert taken(choice("abc", faulty="abc")) == "aaaaa"


def test_a_pin_holds_at_every_rank():
    assert taken(choice("abcde", pinned=2)) == "ccccc"


def test_only_candidates_with_the_glossarys_term_are_ranked_however_unlikely():
    without = (Term("lamp", "Laterne"),)
    assert taken(choice("abcd", lacks=[without, without, (), ()]), among=2) == "dc"


def test_a_candidate_in_the_other_form_of_address_is_not_ranked():
    assert taken(replace(choice("abc"), astray=frozenset({1})), among=2) == "ac"
