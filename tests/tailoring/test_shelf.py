from collections import Counter
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.formats import read_book
from workbench.jobs.targets import tokens_of
from workbench.tailoring.shelf import SHORTEST, Place, shipped_shelf


def bins(books, count):
    return [Place(0, position, books, 1000).bin(count) for position in range(1, books + 1)]


def test_the_papers_31_books_make_five_bins_of_six_with_the_remainder_in_the_last():
    assert Counter(bins(31, 5)) == {1: 6, 2: 6, 3: 6, 4: 6, 5: 7}


@given(st.integers(2, 60), st.integers(1, 50))
def test_bins_run_in_order_from_the_first_to_the_last_on_a_shelf_of_any_size(books, count):
    found = bins(books, count)
    assert found == sorted(found)
    assert (found[0], found[-1]) == (1, count)


@pytest.mark.parametrize("language", ["en", "de", "fr", "nl", "es"])
def test_a_text_with_no_repeat_is_the_richest_and_one_with_three_words_the_poorest(language):
    shelf = shipped_shelf(language)
    rich, poor = shelf.place(list(map(str, range(300)))), shelf.place(["a", "b", "c"] * 100)
    assert (rich.position, rich.lexdiv) == (1, 1)
    assert (poor.position, poor.lexdiv) == (poor.books, 0)
    assert shelf.place(["a"] * (SHORTEST - 1)) is None


@pytest.mark.slow
@pytest.mark.parametrize(("name", "expected"), [("sun-also-rises", 5), ("moby-dick", 1)])
def test_a_books_typical_excerpt_falls_in_the_books_own_bin_at_any_length(shared, name, expected):
    book = read_book(shared / "corpus" / "originals" / "en" / f"{name}.txt", "en")
    tokens = tokens_of(book.source(), book.segments())
    for length in (1_000, 3_000, 15_000, len(tokens)):
        excerpts = (tokens[start : start + length] for start in range(0, len(tokens) - length + 1, length))
        assert median(shipped_shelf("en").place(excerpt).bin(5) for excerpt in excerpts) == expected
