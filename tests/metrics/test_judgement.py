from itertools import permutations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from workbench.metrics.judgement import deviation, holm, mean, nominal_alpha, ordinal_alpha, paired_t

RATING = st.integers(1, 7)

# Krippendorff's worked example of four observers with missing data, a unit a word.
WORKED = [list(map(int, unit)) for unit in "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3".split()]  # noqa: SIM905


@given(st.lists(st.tuples(RATING, RATING), min_size=2, max_size=40))
def test_the_paired_test_is_scipys(pairs):
    assume(len({a - b for a, b in pairs}) > 1)
    ours, theirs = paired_t(pairs), stats.ttest_rel(*zip(*pairs, strict=True))
    expected = (theirs.statistic, theirs.pvalue, *theirs.confidence_interval())
    assert (ours.t, ours.p, ours.low, ours.high) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("pairs", "difference"),
    [([], None), ([(5, 3)], 2), ([(4, 4), (2, 2)], 0), ([(7 / 3, 4 / 3), (16 / 3, 13 / 3), (2, 1)], 1)],
)
def test_a_test_with_no_spread_is_missing(pairs, difference):
    test = paired_t(pairs)
    assert (test.difference, test.t, test.p, test.low) == (pytest.approx(difference), None, None, None)


def test_means_and_deviations_need_enough_values():
    assert (mean([]), mean([1, 2]), deviation([4]), deviation([1, 3, 5])) == (None, 1.5, None, 2)


def test_holm_steps_down_and_skips_missing_tests():
    assert holm([0.04, None, 0.01, 0.03, 0.9]) == pytest.approx([0.09, None, 0.04, 0.09, 0.9])
    assert holm([0.7, 0.8]) == [1, 1]


def test_alpha_has_its_published_values():
    assert (round(nominal_alpha(WORKED), 3), round(ordinal_alpha(WORKED), 3)) == (0.743, 0.815)


@given(st.lists(st.lists(RATING, min_size=2, max_size=4), min_size=1, max_size=8))
def test_ordinal_alpha_is_interval_alpha_over_scipys_ranks(units):
    values = [value for unit in units for value in unit]
    assume(len(set(values)) > 1)
    rank = dict(zip(values, stats.rankdata(values), strict=True))

    def apart(unit):
        return sum((rank[a] - rank[b]) ** 2 for a, b in permutations(unit, 2)) / (len(unit) - 1)

    assert ordinal_alpha(units) == pytest.approx(1 - sum(map(apart, units)) / apart(values))


@pytest.mark.parametrize("alpha", [nominal_alpha, ordinal_alpha])
def test_alpha_needs_two_raters_and_answers_that_vary(alpha):
    assert [alpha(units) for units in ([], [[1], [2]], [[3, 3], [3, 3], [5]])] == [None] * 3
    assert alpha([[1, 1], [2, 2]]) == 1
