import random
from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from workbench.training.tuning_plan import BATCH_PIECES, Example, Standing, batches


@given(st.lists(st.integers(1, 256), min_size=1, max_size=80), st.none() | st.integers(1, 9))
def test_every_example_is_in_one_batch_and_no_batch_is_too_large(lengths, sentences):
    examples = [Example((number,), (0,) * length) for number, length in enumerate(lengths)]
    found = batches(examples, sentences, random.Random(1))
    assert Counter(each for batch in found for each in batch) == Counter(examples)
    assert all(len(batch) * max(each.length for each in batch) <= BATCH_PIECES for batch in found)
    assert max(map(len, found)) <= (sentences or len(examples))
    assert len(found) == len(batches(examples, sentences, random.Random(2)))


def run(scores, limit=None):
    standing, scores = Standing(10, 3, limit, 5.0), iter(scores)
    while not standing.finished:
        due = standing.validates
        standing = standing.scored(next(scores)) if due else replace(standing, updates=standing.updates + 1)
    return standing.updates, standing.best_update, standing.best_bleu


def test_training_stops_after_three_validations_without_a_better_score_and_keeps_the_later_of_a_tie():
    assert run([6, 5, 5, 8, 8, 7, 6, 99]) == (70, 50, 8)


def test_the_last_update_of_a_limited_run_is_validated():
    assert run([6, 7], limit=13) == (13, 13, 7)
