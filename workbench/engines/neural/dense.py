"""Attention for a GPU: keys are gathered, and handed to torch's fused kernel.

The CPU's sparse products will not do there. CUDA lacks them in bfloat16, and MPS lacks `take`.
Shapes: S sentences, W rows a sentence, H heads, D numbers a head, K keys, R rows that are computed.
"""

import math

import torch
from torch import Tensor

from workbench.engines.neural.arithmetic import Arithmetic
from workbench.engines.neural.attention import Attend, Shelf
from workbench.engines.neural.placement import attended

_ALIGNED = 16  # CUDA's kernel copies a mask, in every layer, unless its width is a multiple of this


class DenseShelf(Shelf):
    def __init__(self, arithmetic: Arithmetic, layers: int, heads: int, depth: int, slots: int) -> None:
        self._arithmetic, self._keys = arithmetic, arithmetic.empty(layers, slots, 2 * heads, depth)
        self._is_aside = False

    def set_aside(self) -> bool:
        """Move the keys to the host until they are next needed. False if they were there already."""
        was_aside, self._is_aside, self._keys = self._is_aside, True, self._keys.cpu()
        return not was_aside

    def _fetch(self) -> None:
        self._keys, self._is_aside = self._keys.to(self._arithmetic.device), False

    def reserve(self, slots: int) -> None:
        self._fetch()
        layers, room, lanes, depth = self._keys.shape
        if slots > room:
            old, self._keys = self._keys, self._arithmetic.empty(layers, slots + slots // 4, lanes, depth)
            self._keys[:, :room] = old

    def put(self, layer: int, slots: Tensor | slice, keys: Tensor) -> None:
        self._keys[layer][slots] = keys

    def attention(self, slots: Tensor, bias: Tensor | None = None, new: Tensor | None = None) -> Attend:
        """`slots` may also be [S, K], and then each sentence's W rows share one reading of its keys."""
        self._fetch()
        (count, width), heads = slots.shape, self._keys.shape[2] // 2
        mask = self._keys.new_empty(count, heads, 1, width + -width % _ALIGNED)[..., :width]
        mask.copy_(torch.where(slots >= 0, 0, -math.inf)[:, None, None])
        if bias is not None:
            mask += bias.transpose(0, 1)[:, :, None]
        read = slots.clamp(min=0).flatten()  # the first slot is always written, so padding reads no NaN

        def attend(layer: int, fused: Tensor) -> Tensor:
            if new is not None:
                self.put(layer, new, fused[:, heads:])
            gathered = torch.unflatten(self._keys[layer].index_select(0, read), 0, (count, width))
            keys, values = gathered.transpose(1, 2).chunk(2, 1)
            queries = torch.unflatten(fused[:, :heads], 0, (count, -1)).transpose(1, 2)
            return attended(queries, keys, values, mask).transpose(1, 2).reshape(len(fused), -1)

        return attend
