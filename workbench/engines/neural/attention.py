"""Attention in two layouts: a grid of sentences that share their keys, and rows that each list theirs.

Shapes: S sentences, W rows a sentence, H heads, D numbers a head, K keys, R rows that are computed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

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

    def among_themselves(
        self, mask: Tensor, remember: Callable[[int, Tensor], Tensor] = lambda _, keys: keys
    ) -> Attend:
        """`remember` takes a layer's new keys and values, and gives all that the mask speaks of."""

        def attend(layer: int, fused: Tensor) -> Tensor:
            grid, heads = self.spread(fused).transpose(1, 2), fused.shape[1] // 3
            return self._hear(grid[:, :heads], remember(layer, grid[:, heads:]), mask)

        return attend

    def towards(self, source: "Source") -> Attend:
        def attend(layer: int, queries: Tensor) -> Tensor:
            return self._hear(self.spread(queries).transpose(1, 2), source.keys[layer], source.mask)

        return attend

    def _hear(self, queries: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
        keys, values = keys.chunk(2, dim=1)
        heard = functional.scaled_dot_product_attention(queries, keys, values, mask, scale=1)
        return self.pick(heard.transpose(1, 2).flatten(2).flatten(0, 1))


@dataclass(frozen=True, slots=True)
class Source:
    """What the encoder made of some sentences, once for all of a sentence's hypotheses."""

    keys: list[Tensor]  # a layer's keys and then its values: [S, 2H, K, D]
    mask: Tensor  # [S, 1, 1, K], added to the attention

    def only(self, sentences: Tensor) -> "Source":
        return Source([keys.index_select(0, sentences) for keys in self.keys], self.mask[sentences])


class Shelf:
    """Keys and values in numbered slots. Rows read them where they lie, so none is copied or padded."""

    def __init__(self, keys: Tensor) -> None:
        self._keys = keys  # [layers, 2H, slots, D]
        self._heads = keys.shape[1] // 2

    def put(self, layer: int, slots: Tensor, keys: Tensor) -> None:
        """`keys` is [R, 2H, D]."""
        self._keys[layer].index_copy_(1, slots, keys.transpose(0, 1))

    def attention(self, slots: Tensor, bias: Tensor | None = None, new: Tensor | None = None) -> Attend:
        """To each row's `slots` [R, K], padded with -1. `bias` is [H, R, K]; the rows' keys go in `new`."""
        heads, (_, _, room, depth) = self._heads, self._keys.shape
        each_head = torch.arange(heads, device=slots.device)[:, None]
        seen = slots >= 0
        places = seen.flatten().nonzero()[:, 0]
        read = (slots.take(places) + each_head * room).flatten()
        readers = (places // slots.shape[1] + each_head * len(slots)).flatten()
        places = (places + each_head * slots.numel()).flatten()
        counts = seen.sum(1).repeat(heads)
        starts = counts.cumsum(0) - counts
        leaning = None if bias is None else bias.take(places)
        scores = self._keys.new_full((len(starts), slots.shape[1]), -math.inf)

        def attend(layer: int, fused: Tensor) -> Tensor:
            if new is not None:
                self.put(layer, new, fused[:, heads:])
            keys, values = self._keys[layer].view(2, -1, depth)
            queries = fused[:, :heads].transpose(0, 1).reshape(-1, depth)
            # This gradient is each listed key times its reader's query, which torch has under no other name.
            products = torch.ops.aten._embedding_bag_per_sample_weights_backward(
                queries, keys, read, starts, readers, 0
            )
            scores.view(-1).scatter_(0, places, products if leaning is None else products.add_(leaning))
            shares = scores.softmax(1).view(-1).gather(0, places)
            heard = functional.embedding_bag(read, values, starts, mode="sum", per_sample_weights=shares)
            return heard.view(heads, -1, depth).transpose(0, 1).flatten(1)

        return attend
