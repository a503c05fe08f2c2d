"""Attention in two layouts: whole sentences at once, and rows that each list the keys that they read.

Shapes: S sentences, W rows a sentence, H heads, D numbers a head, K keys, R rows that are computed.
"""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from workbench.engines.neural.arithmetic import Arithmetic
from workbench.engines.neural.placement import attended

with warnings.catch_warnings(action="ignore"):  # the first sparse tensor, and only that, announces a beta
    torch.ones(1, 1).to_sparse_csr()

_LANES = 16  # a softmax whose width is a multiple of this adds in the same order, however much is padding

Attend = Callable[[int, Tensor], Tensor]
"""What rows hear [R, H * D] in a layer, from their scaled queries and any new keys and values [R, nH, D]."""


@dataclass(frozen=True, slots=True)
class Rows:
    """Which of the S by W rows are computed. Each of the others borrows a computed one's result."""

    sentences: int
    computed: Tensor | None = None  # [R] of S * W; None for all
    borrowed: Tensor | None = None  # [S * W] of R

    def pick(self, every: Tensor) -> Tensor:
        return every if self.computed is None else every.index_select(0, self.computed)

    def spread(self, picked: Tensor) -> Tensor:
        """[R, n] to [S, W, n]."""
        every = picked if self.borrowed is None else picked.index_select(0, self.borrowed)
        return torch.unflatten(every, 0, (self.sentences, -1))

    def among_themselves(self, mask: Tensor) -> Attend:
        """In the numbers that the mask has."""

        def attend(_: int, fused: Tensor) -> Tensor:
            queries, keys, values = self.spread(fused.to(mask.dtype)).transpose(1, 2).chunk(3, dim=1)
            heard = attended(queries, keys, values, mask)
            return self.pick(heard.transpose(1, 2).flatten(2).flatten(0, 1))

        return attend


class Shelf:
    """Keys and values in numbered slots, on a CPU. Rows read them in place, so none is copied or padded."""

    def __init__(self, arithmetic: Arithmetic, layers: int, heads: int, depth: int, slots: int) -> None:
        self._arithmetic, self._keys = arithmetic, arithmetic.empty(layers, 2 * heads, slots, depth)

    def reserve(self, slots: int) -> None:
        layers, lanes, room, depth = self._keys.shape
        if slots > room:
            old, self._keys = self._keys, self._arithmetic.empty(layers, lanes, slots + slots // 4, depth)
            self._keys[:, :, :room] = old

    def put(self, layer: int, slots: Tensor | slice, keys: Tensor) -> None:
        """`keys` is [R, 2H, D]."""
        places = slots if isinstance(slots, slice) else slots.numpy()
        shelved, new = (each.view(torch.uint8).numpy() for each in (self._keys[layer], keys))
        shelved[:, places] = new.swapaxes(0, 1)  # torch would copy one number at a time

    def attention(self, slots: Tensor, bias: Tensor | None = None, new: Tensor | None = None) -> Attend:
        """To each row's `slots` [R, K], padded with -1. `bias` is [H, R, K]; the rows' keys go in `new`."""
        _, lanes, room, depth = self._keys.shape
        heads, seen = lanes // 2, slots >= 0
        each_head = torch.arange(heads)[:, None]
        width = slots.shape[1] + -slots.shape[1] % _LANES
        listed = seen.flatten().nonzero()[:, 0]
        read = (slots.take(listed) + each_head * room).flatten()
        places = listed + listed // slots.shape[1] * (width - slots.shape[1])
        places = (places + each_head * len(slots) * width).flatten()
        bounds = functional.pad(seen.sum(1).repeat(heads).cumsum(0), (1, 0))
        if bias is None:
            leaning = self._keys.new_zeros(len(read))
        else:
            leaning = bias.flatten(1).gather(1, listed.expand(heads, -1))
        multiply = self._multiplier(bounds, read, leaning.flatten())
        scores = self._keys.new_full((heads * len(slots), width), -math.inf)

        def attend(layer: int, fused: Tensor) -> Tensor:
            if new is not None:
                self.put(layer, new, fused[:, heads:])
            keys, values = self._keys[layer].view(2, -1, depth)
            scores.view(-1).scatter_(
                0, places, multiply(fused[:, :heads].transpose(0, 1).flatten(0, 1), keys)
            )
            shares = scores.softmax(1).view(-1).gather(0, places)
            heard = functional.embedding_bag(read, values, bounds[:-1], mode="sum", per_sample_weights=shares)
            return heard.view(heads, -1, depth).transpose(0, 1).flatten(1)

        return attend

    def _multiplier(
        self, bounds: Tensor, read: Tensor, leaning: Tensor
    ) -> Callable[[Tensor, Tensor], Tensor]:
        """From queries and keys, `leaning` plus the products of each query with its stretch of `read`."""
        if leaning.dtype.itemsize > 2:
            size = len(bounds) - 1, self._keys.shape[1] // 2 * self._keys.shape[2]
            wanted = torch.sparse_csr_tensor(bounds, read, leaning, size, check_invariants=False)
            return lambda queries, keys: torch.sparse.sampled_addmm(wanted, queries, keys.t()).values()
        # This gradient is the same products, and torch has it in half precision too.
        products = torch.ops.aten._embedding_bag_per_sample_weights_backward
        readers = torch.repeat_interleave(bounds.diff(), output_size=len(read))
        return lambda queries, keys: leaning + products(queries, keys, read, bounds[:-1], readers, 0)


@dataclass(frozen=True, slots=True)
class Source:
    """What the encoder made of some sentences, once for all of a sentence's hypotheses."""

    keys: Shelf
    slots: Tensor  # [S, K], padded with -1

    def attention(self, sentences: Tensor) -> Attend:
        """For rows that translate these."""
        return self.keys.attention(self.slots.index_select(0, sentences))
