from hypothesis import given
from hypothesis import strategies as st

from workbench.book.link import Alignment, Link
from workbench.book.structure import Segment
from workbench.book.text import Text

SENTENCES = {number: Segment(number, Text(f"Satz {number}."), " ") for number in range(1, 7)}
LINKS = [Link((), (1,)), Link((1,), (2,)), Link((2, 3), (3,)), Link((4,), ()), Link((5,), (4, 5, 6))]


def test_a_links_text_stands_on_its_first_segment_and_omissions_are_absent():
    texts = {number: text.plain for number, text in Alignment(SENTENCES, LINKS).rendering().items()}
    assert texts == {1: "Satz 2.", 2: "Satz 3.", 3: "", 5: "Satz 4. Satz 5. Satz 6."}


def test_an_omission_is_filled_from_its_neighbour():
    assert Alignment(SENTENCES, LINKS).fetched(3, 1).links[3:] == [Link((4,), (4,)), Link((5,), (5, 6))]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 9), st.sampled_from([-1, 1]), st.integers(0, 2))))
def test_corrections_keep_every_sentence_in_exactly_one_link_in_order(corrections):
    alignment = Alignment(SENTENCES, LINKS)
    for kind, place, direction, cut in corrections:
        index = place % len(alignment.links)
        alignment = [
            alignment.handed(index, direction),
            alignment.fetched(index, direction),
            alignment.joined(index),
            alignment.parted(index, 1, cut),
        ][kind]
        assert [number for link in alignment.links for number in link.sources] == [1, 2, 3, 4, 5]
        assert [number for link in alignment.links for number in link.targets] == list(SENTENCES)
        assert all(link.sources or link.targets for link in alignment.links)
