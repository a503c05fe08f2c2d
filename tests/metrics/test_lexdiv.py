import pytest

from workbench.metrics.lexdiv import lexdiv


def test_lexdiv_is_the_mean_of_three_figures_each_scaled_between_the_least_and_the_most():
    books = [(0.1, 1, 60), (0.2, 5, 70), (0.3, 2, 100)]
    assert lexdiv(books) == pytest.approx([0, (0.5 + 1 + 0.25) / 3, (1 + 0.25 + 1) / 3])


def test_a_figure_that_every_book_shares_favours_none():
    assert lexdiv([(0.1, 1, 60), (0.1, 1, 90)]) == pytest.approx([1 / 3, 2 / 3])
