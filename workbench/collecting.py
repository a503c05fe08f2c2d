"""Sparing the garbage collector's rounds over a book's worth of objects that are all still in use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that makes many objects and no cycles. Counting references still frees what it drops."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            if not gc.get_freeze_count():
                # This makes them all old unseen, where each younger generation would have gone through them.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
