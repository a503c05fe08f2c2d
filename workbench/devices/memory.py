"""Batches that shrink when memory runs out."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from workbench.errors import CopiaError

T = TypeVar("T")

# Only CUDA's allocator has an exception of its own. The others are the CPU's, cuBLAS's and Metal's words.
_EXHAUSTED = re.compile(
    "out of memory|allocate memory|not enough memory|ALLOC_FAILED|Invalid buffer size|Insufficient Memory"
)


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or bool(_EXHAUSTED.search(str(error)))


def too_little_memory() -> CopiaError:
    return CopiaError(
        "There is too little free memory for the model; close other programs, or choose the CPU."
    )


def shrinking(
    run: Callable[[list[int]], Sequence[T]],
    costs: dict[int, int],
    budget: int,
    make_room: Callable[[], bool] = lambda: False,
) -> Iterator[tuple[int, T]]:
    """Each key with its result, costliest first. A key that does not fit even alone is left out.

    A batch is padded, so all its members cost what its first does. `make_room` is tried once before a batch
    is halved, and says whether it freed anything.
    """
    waiting, done = sorted(costs, key=lambda key: -costs[key]), 0
    retried = None
    while done < len(waiting):
        cost = max(1, costs[waiting[done]])
        batch = waiting[done : done + max(1, budget // cost)]
        try:
            yield from zip(batch, run(batch), strict=True)
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
        else:
            done += len(batch)
            continue
        # Only now, with the exception gone, has the failed batch given its memory back.
        if batch != retried and make_room():
            retried = batch
            continue
        if len(batch) > 1:
            budget = cost * (len(batch) // 2)
        else:
            done += 1
