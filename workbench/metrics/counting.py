"""Numbering a long text's words without making a string of each."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.metrics.numbered import Numbering, spanned
from workbench.metrics.tokens import spaced_lines

_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio


def add_words(numbering: Numbering[str], texts: Sequence[str]) -> None:
    """As `numbering.add(map(words, texts))`, several times as fast."""
    data = b" " + spaced_lines(texts).encode() + b" " * 16
    codes = np.frombuffer(data, np.uint8)
    inside = codes > ord(" ")
    edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    firsts, groups = _grouped(data, starts, ends - starts)
    spellings = codes[spanned(starts[firsts], ends[firsts] + 1)].tobytes().decode()
    words = unicodedata.normalize("NFC", spellings.casefold()).split()
    numbering.extend(numbering.places(words)[groups], starts.searchsorted(np.flatnonzero(codes == ord("\n"))))


def _grouped(
    data: bytes, starts: NDArray[np.intp], lengths: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intc]]:
    """A token of each group, and each token's group. A group's tokens are spelt alike.

    Sorting by a hash brings equal tokens together, and their bytes decide. A clash of hashes, or a token of
    16 bytes or more, only makes several groups of one word.
    """
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))  # the eight bytes from each place on
    head = eights[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    tail = eights[starts + 8] & _FIRST_BYTES.take(lengths - 8, mode="clip")
    bits = np.uint64(len(starts).bit_length())
    keys = (head * _SCATTER + tail) * _SCATTER >> bits << bits | np.arange(len(starts), dtype=np.uint64)
    keys.sort()
    order = (keys & (np.uint64(1) << bits) - np.uint64(1)).view(np.intp)
    head, tail = head[order], tail[order]
    opens = tail > _FIRST_BYTES[7]
    opens[:1] = True
    opens[1:] |= (head[1:] != head[:-1]) | (tail[1:] != tail[:-1])
    groups = np.empty(len(order), np.intc)
    groups[order] = opens.cumsum(dtype=np.intc) - 1
    return order[opens], groups
