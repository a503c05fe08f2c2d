import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from workbench.metrics.counting import add_words
from workbench.metrics.lexical import diversity
from workbench.metrics.numbered import Numbering
from workbench.metrics.repeats import diversity_of
from workbench.metrics.tokens import words

PIECES = [
    "a",
    "A",
    "ß",
    "é",
    "e\u0301",
    "’",
    "-",
    "\u00ad",
    " ",
    "\n",
    "7",
    "ж",
    "abcdefg",
    "abcdefgh",
    "\ud800",
]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), max_size=6))
@example(["abcdefghabcdefgha abcdefghabcdefghb abcdefghabcdefgh abcdefghabcdefgha"])
def test_numbering_in_bulk_finds_the_same_words_in_the_same_units(texts):
    numbering = Numbering()
    add_words(numbering, texts[:2])
    add_words(numbering, texts[2:])
    found = numbering.done()
    assert [found.unit(index) for index in range(len(found))] == list(map(words, texts))


@given(st.integers(0, 3000), st.sampled_from([1, 3, 40, 700, 3000]), st.integers(0, 99))
def test_the_diversity_of_numbers_is_exactly_that_of_a_list(length, types, seed):
    numbers = np.random.default_rng(seed).integers(types, size=length, dtype=np.intc)
    assert diversity_of(numbers) == diversity(numbers.tolist())
