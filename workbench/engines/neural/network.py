"""T5, Marian and M2M100 as one Transformer. They differ in their norms, positions and activations.

Shapes: S sentences, W rows a sentence, H heads, D numbers a head, K keys, R rows that are computed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from workbench.engines.neural.arithmetic import Arithmetic, Linear

Weights = dict[str, Tensor]

_ACTIVATIONS: tuple[Callable[[Tensor], Tensor], ...] = (  # by CTranslate2's numbers
    torch.relu_,
    partial(functional.gelu, approximate="tanh"),
    functional.silu,
    functional.gelu,
    lambda rows: rows * torch.sigmoid(1.702 * rows),
)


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


@dataclass(frozen=True, slots=True)
class Source:
    """What the encoder made of some sentences, once for all of a sentence's hypotheses."""

    keys: list[Tensor]  # a layer's keys and then its values: [S, 2H, K, D]
    mask: Tensor  # [S, 1, 1, K], added to the attention

    def only(self, sentences: Tensor) -> "Source":
        return Source([keys.index_select(0, sentences) for keys in self.keys], self.mask[sentences])


class _Block:
    """An attention or a feed-forward network, with its norm."""

    def __init__(self, weights: Weights, scope: str, arithmetic: Arithmetic) -> None:
        def linear(name: str) -> Linear:
            key = f"{scope}/linear_{name}"
            unit = 1 / weights[f"{key}/weight_scale"]
            return Linear(weights[f"{key}/weight"], unit, weights.get(f"{key}/bias"), arithmetic)

        names = ("0", "1", "2", "0_noact")
        self.linears = [linear(name) for name in names if f"{scope}/linear_{name}/weight" in weights]
        self.norm = _norm(weights, scope)
        scale = weights.get(f"{scope}/queries_scale")
        self.scale = None if scale is None else float(scale)


def _norm(weights: Weights, scope: str) -> Callable[[Tensor], Tensor]:
    gain, bias = (weights.get(f"{scope}/layer_norm/{name}") for name in ("gamma", "beta"))
    if gain is None:
        return lambda rows: rows
    if bias is None:
        return partial(functional.rms_norm, normalized_shape=[len(gain)], weight=gain, eps=1e-6)
    return partial(functional.layer_norm, normalized_shape=[len(gain)], weight=gain, bias=bias)


class _Stack:
    """The encoder's layers, or the decoder's."""

    def __init__(self, weights: Weights, side: str, arithmetic: Arithmetic) -> None:
        self._dtype = arithmetic.dtype
        self._heads = int(weights[f"{side}/num_heads"])
        self._norm_first = bool(weights[f"{side}/pre_norm"])
        self._activation = _ACTIVATIONS[int(weights[f"{side}/activation"])]
        self._last_norm = _norm(weights, side)
        depth = sum(key.startswith(side) and key.endswith("ffn/linear_0/weight") for key in weights)
        self.layers = [
            [
                _Block(weights, f"{side}/layer_{index}/{name}", arithmetic)
                for name in ("self_attention", "attention", "ffn")
            ]
            for index in range(depth)
        ]
        table = "encoder/embeddings_0/weight" if side == "encoder" else "decoder/embeddings/weight"
        self._embeddings = weights[table]
        scale = weights[f"{side}/scale_embeddings"]  # a factor, or whether to use the usual one
        factor = float(scale) if scale.is_floating_point() else self._embeddings.shape[1] ** (int(scale) / 2)
        self._units = factor / weights[f"{table}_scale"][:, None]
        self._positions = weights.get(f"{side}/position_encodings/encodings")
        self._distances = _distances(weights, side)

    def embed(self, pieces: Tensor, positions: Tensor, rows: Rows) -> Tensor:
        picked = rows.pick(pieces.flatten())
        states = self._embeddings[picked] * self._units[picked]
        if self._positions is None:
            return states
        # A finished sentence runs on to the next tidying, perhaps past the last position.
        places = rows.pick(positions.expand_as(pieces).flatten()).clamp(max=len(self._positions) - 1)
        return states + self._positions[places]

    def mask(self, seen: Tensor, queries: Tensor, keys: Tensor) -> Tensor:
        """What is added to the attention, from `seen` [S, W, K] and positions [S, W] and [S, K]."""
        if self._distances is None:
            bias = torch.zeros((), dtype=self._dtype, device=seen.device)
        else:
            reach = self._distances.shape[1] // 2
            apart = (keys[:, None, :] - queries[:, :, None]).clamp_(-reach, reach) + reach
            bias = self._distances.to(self._dtype)[:, apart].transpose(0, 1).contiguous()
        return bias + torch.where(seen[:, None], 0, -math.inf).to(self._dtype)

    def heads(self, states: Tensor, rows: Rows, parts: int) -> Tensor:
        """[R, parts * H * D] to [S, parts * H, W, D]."""
        spread = rows.spread(states.to(self._dtype))
        return torch.unflatten(spread, 2, (parts * self._heads, -1)).transpose(1, 2)

    def __call__(
        self,
        states: Tensor,
        rows: Rows,
        mask: Tensor,
        source: Source | None = None,
        remember: Callable[[int, Tensor], Tensor] = lambda _, keys: keys,
    ) -> Tensor:
        """`remember` takes a layer's new keys and values, and gives all that the mask speaks of."""
        for index, (own, cross, forward) in enumerate(self.layers):
            fused = self.heads(own.linears[0](self._into(own, states)), rows, 3)
            keys = remember(index, fused[:, self._heads :])
            states = self._out(own, states, self._attend(own, fused[:, : self._heads], keys, mask, rows))
            if source:
                queries = self.heads(cross.linears[0](self._into(cross, states)), rows, 1)
                heard = self._attend(cross, queries, source.keys[index], source.mask, rows)
                states = self._out(cross, states, heard)
            normed = self._into(forward, states)
            inner = self._activation(forward.linears[0](normed))
            for gate in forward.linears[2:]:
                inner *= gate(normed)
            states = self._out(forward, states, forward.linears[1](inner))
        return self._last_norm(states)

    def _attend(self, block: _Block, queries: Tensor, keys: Tensor, mask: Tensor, rows: Rows) -> Tensor:
        keys, values = keys.chunk(2, dim=1)
        heard = functional.scaled_dot_product_attention(queries, keys, values, mask, scale=block.scale)
        return block.linears[-1](rows.pick(heard.transpose(1, 2).flatten(2).flatten(0, 1)))

    def _into(self, block: _Block, states: Tensor) -> Tensor:
        return block.norm(states) if self._norm_first else states

    def _out(self, block: _Block, states: Tensor, change: Tensor) -> Tensor:
        return states.add_(change) if self._norm_first else block.norm(states.add_(change))


def _distances(weights: Weights, side: str) -> Tensor | None:
    """T5's bias for a key at each distance from its query, the furthest before it first: [H, distances]."""
    scope = f"{side}/layer_0/self_attention/relative_attention"
    if (table := weights.get(f"{scope}_bias")) is None:
        return None
    reach = int(weights[f"{scope}_max_distance"])
    apart = torch.arange(-reach, reach + 1)
    buckets = len(table) // 2 if side == "encoder" else len(table)
    exact = buckets // 2  # nearer than this, each distance has a bucket of its own
    far = torch.log(apart.abs().clamp(min=exact) / exact) / math.log(reach / exact) * (buckets - exact)
    bucket = torch.where(apart.abs() < exact, apart.abs(), (exact + far.long()).clamp(max=buckets - 1))
    if side == "encoder":
        bucket += buckets * (apart > 0)
    return table[bucket.to(table.device)].t().contiguous()


class Network:
    def __init__(self, weights: Weights, arithmetic: Arithmetic) -> None:
        moved = {id(tensor): tensor for tensor in weights.values()}
        moved = {key: tensor.to(arithmetic.device) for key, tensor in moved.items()}
        weights = {name: moved[id(tensor)] for name, tensor in weights.items()}
        self.arithmetic = arithmetic
        self._encoder = _Stack(weights, "encoder", arithmetic)
        self.decoder = _Stack(weights, "decoder", arithmetic)
        self._outputs = weights["decoder/projection/weight"]
        self._units = weights.get("decoder/scale_outputs", 1) / weights["decoder/projection/weight_scale"]
        self._bias = weights.get("decoder/projection/bias")

    def encode(self, pieces: Tensor) -> Source:
        """From pieces [S, K], padded with -1."""
        present = pieces >= 0
        rows = Rows(len(pieces))
        positions = torch.arange(pieces.shape[1], device=pieces.device)[None]
        states = self._encoder.embed(pieces.clamp(min=0), positions, rows)
        states = self._encoder(states, rows, self._encoder.mask(present[:, None], positions, positions))
        keys = [self.decoder.heads(cross.linears[1](states), rows, 2) for _, cross, _ in self.decoder.layers]
        mask = torch.where(present, 0, -math.inf).to(self.arithmetic.dtype)[:, None, None]
        return Source([each.contiguous() for each in keys], mask)

    def read(self, source: Source, pieces: Tensor) -> Tensor:
        """The decoder's state after each of the given pieces [S, W], all at once: [S * W, n]."""
        rows = Rows(len(pieces))
        positions = torch.arange(pieces.shape[1], device=pieces.device)[None]
        mask = self.decoder.mask(positions[:, None, :] <= positions[:, :, None], positions, positions)
        return self.decoder(self.decoder.embed(pieces.clamp(min=0), positions, rows), rows, mask, source)

    def output(self, pieces: Tensor | slice) -> Linear:
        """The layer that gives these pieces' logits."""
        bias = None if self._bias is None else self._bias[pieces]
        return Linear(self._outputs[pieces], self._units[pieces], bias, self.arithmetic)
