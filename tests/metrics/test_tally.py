import random
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.metrics.lexical import diversity
from workbench.metrics.tally import Tally

SEGMENT = st.lists(st.sampled_from("abcdefghij"), max_size=12)


def check_edits(segments, edits):
    tally = Tally(segments)
    for index, tokens in edits:
        before = diversity(list(chain(*segments)))
        segments[index] = tokens
        after = diversity(list(chain(*segments)))
        assert tally.preview(index, tokens) == after
        assert tally.diversity() == before
        tally.replace(index, tokens)
        assert tally.diversity() == after


@given(st.lists(SEGMENT, min_size=1, max_size=15), st.lists(st.tuples(st.integers(0), SEGMENT), max_size=10))
def test_every_edit_equals_a_full_recount(segments, edits):
    check_edits(segments, [(index % len(segments), tokens) for index, tokens in edits])


def test_edits_equal_a_recount_where_factors_span_many_segments():
    chance = random.Random(1)

    def sentence():
        return [str(int(3000 ** chance.random())) for _ in range(chance.randrange(25))]

    check_edits([sentence() for _ in range(400)], [(chance.randrange(400), sentence()) for _ in range(150)])


@pytest.mark.parametrize("index", [-1, 1])
def test_a_segment_that_is_not_there_is_refused(index):
    with pytest.raises(IndexError):
        Tally([["word"]]).replace(index, [])
