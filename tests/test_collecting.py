import gc

import pytest

from workbench.collecting import uncollected


def test_collecting_resumes_after_the_outermost_work_even_if_it_fails():
    with pytest.raises(ZeroDivisionError), uncollected():
        with uncollected():
            pass
        assert not gc.isenabled()
        raise ZeroDivisionError
    assert gc.isenabled()


def test_what_the_program_has_frozen_stays_frozen():
    gc.freeze()
    try:
        with uncollected():
            pass
        assert gc.get_freeze_count()
    finally:
        gc.unfreeze()
