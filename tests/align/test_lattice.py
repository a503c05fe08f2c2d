import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from workbench.align.evidence import SHAPES
from workbench.align.lattice import Band, Lattice


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 1000))
def test_the_links_that_could_hold_a_sentence_share_all_its_probability(height, width, seed):
    band = Band.around(np.array([0]), np.array([0]), (height, width), 4)
    lattice = Lattice(band, SHAPES, (np.ones(height), np.ones(width)))
    steps = lattice.steps
    chances = lattice.chances(np.random.default_rng(seed).normal(size=len(steps.row)))
    for count, first, taken in ((height, steps.row, steps.down), (width, steps.column, steps.across)):
        assert np.allclose([chances[(first <= k) & (k < first + taken)].sum() for k in range(count)], 1)
