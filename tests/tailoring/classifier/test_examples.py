from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from workbench.tailoring.classifier.card import Scores, scores
from workbench.tailoring.classifier.examples import Example, Work, folds, length_band, matched

names = st.sets(st.sampled_from("abcdefghijkl"), min_size=2)


@given(names, names, st.integers(0, 9))
def test_a_work_and_its_round_trip_fall_in_one_hand_and_each_hand_has_both_kinds(originals, others, seed):
    works = [Work(name, True, ()) for name in originals] + [Work(name, False, ()) for name in others]
    hands = folds(works, 5, seed)
    assert Counter(work for hand in hands for work in hand) == Counter(works)
    assert sum(len({work.name for work in hand}) for hand in hands) == len(originals | others)
    assert all({work.original for work in hand} == {True, False} for hand in hands)


def test_matching_leaves_nothing_to_learn_from_length():
    long = Work("a", True, tuple("x" * n for n in range(20, 300)))
    short = Work("b", False, tuple("x" * (n % 60) for n in range(500)))
    examples = matched([long, short], seed=0)
    bands = [Counter(length_band(e.text) for e in examples if e.original is kind) for kind in (True, False)]
    assert bands[0] == bands[1]
    assert bands[0].total() > 30


@given(st.lists(st.tuples(st.booleans(), st.floats(-3, 3)), min_size=1))
def test_the_figures_are_scikit_learns(rows):
    truth, guesses = [original for original, _ in rows], [logit > 0 for _, logit in rows]
    three = precision_recall_fscore_support(truth, guesses, average="binary", zero_division=0)[:3]
    found = scores([Example("", original) for original in truth], [logit for _, logit in rows])
    assert found == Scores(*map(pytest.approx, (accuracy_score(truth, guesses), *three)))
