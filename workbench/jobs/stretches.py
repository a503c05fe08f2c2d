"""Cutting many texts into like amounts of work."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np


def stretches(texts: Sequence[str], size: int) -> list[slice]:
    """Runs of whole texts, of about `size` characters each."""
    ends = (np.fromiter(map(len, texts), np.int64, len(texts)) + 1).cumsum()
    starts = np.flatnonzero(np.diff(ends // size, prepend=-1)).tolist()
    return [slice(start, end) for start, end in pairwise([*starts, len(texts)])]
