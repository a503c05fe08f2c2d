from itertools import count, islice

from hypothesis import given
from hypothesis import strategies as st

from workbench.book.link import Alignment, Link


def aligned(shapes):
    sources, targets = count(1), count(101)
    return Alignment({}, [Link(tuple(islice(sources, a)), tuple(islice(targets, b)), 0.2) for a, b in shapes])


def shapes(alignment):
    return [(len(link.sources), len(link.targets)) for link in alignment.links]


def members(alignment):
    links = alignment.links
    return [s for link in links for s in link.sources], [t for link in links for t in link.targets]


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)).filter(any), min_size=1, max_size=8), st.data()
)
def test_every_segment_and_sentence_stays_in_exactly_one_link_in_order(sizes, data):
    alignment = aligned(sizes)
    before = members(alignment)
    for _ in range(8):
        index = data.draw(st.integers(0, len(alignment.links) - 1))
        direction, cut = data.draw(st.sampled_from([-1, 1])), data.draw(st.tuples(*[st.integers(0, 3)] * 2))
        corrections = [
            alignment.handed(index, direction),
            alignment.fetched(index, direction),
            alignment.joined(index),
            alignment.parted(index, *cut),
            alignment.approved(index),
        ]
        for corrected in corrections:
            assert members(corrected) == before
            assert (0, 0) not in shapes(corrected)
        alignment = corrections[data.draw(st.integers(0, 4))]


def test_a_handed_sentence_fills_an_omission_or_past_the_end_becomes_an_addition():
    assert shapes(aligned([(1, 2), (1, 0)]).handed(0, 1)) == [(1, 1), (1, 1)]
    assert shapes(aligned([(1, 2), (1, 0)]).handed(0, -1)) == [(0, 1), (1, 1), (1, 0)]


def test_fetching_absorbs_an_addition_and_reaches_past_omissions():
    assert shapes(aligned([(0, 1), (1, 1)]).fetched(1, -1)) == [(1, 2)]
    assert shapes(aligned([(1, 0), (1, 0), (1, 2)]).fetched(0, 1)) == [(1, 1), (1, 0), (1, 1)]
