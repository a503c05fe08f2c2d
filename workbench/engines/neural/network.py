"""T5, Marian, M2M100 and fairseq as one Transformer. They differ in norms, positions and activations.

Shapes: S sentences, W rows a sentence, H heads, D numbers a head, K keys, R rows that are computed.
"""

import math
from collections.abc import Callable
from functools import partial
from weakref import WeakSet

import numpy
import torch
from torch import Tensor
from torch.nn import functional

from workbench.engines.decoder import batches
from workbench.engines.neural.arithmetic import Arithmetic, Linear
from workbench.engines.neural.attention import Attend, Rows, Shelf, Source
from workbench.engines.neural.dense import DenseShelf
from workbench.engines.neural.placement import moved

Weights = dict[str, Tensor]

_ENCODED = 600  # source pieces encoded together on a CPU, whose cache must hold their states
_ACTIVATIONS: tuple[Callable[[Tensor], Tensor], ...] = (  # by CTranslate2's numbers
    torch.relu_,
    partial(functional.gelu, approximate="tanh"),
    functional.silu,
    functional.gelu,
    lambda rows: rows * torch.sigmoid(1.702 * rows),
)


class _Block:
    """An attention or a feed-forward network, with its norm."""

    def __init__(self, weights: Weights, scope: str, heads: int, arithmetic: Arithmetic) -> None:
        def linear(name: str) -> Linear:
            key = f"{scope}/linear_{name}"
            weight, bias = weights[f"{key}/weight"], weights.get(f"{key}/bias")
            factors = torch.ones(len(weight), device=weight.device)
            if name == "0" and scope.endswith("attention"):
                queries = len(weight) // 3 if scope.endswith("self_attention") else len(weight)
                factors[:queries] = float(weights.get(f"{scope}/queries_scale", (heads / queries) ** 0.5))
            unit = factors / weights[f"{key}/weight_scale"]
            return arithmetic.linear(weight, unit, None if bias is None else bias * factors)

        names = ("0", "1", "2", "0_noact")
        self.linears = [linear(name) for name in names if f"{scope}/linear_{name}/weight" in weights]
        self.norm = _norm(weights, scope)


def _norm(weights: Weights, scope: str, kind: str = "layer_norm") -> Callable[[Tensor], Tensor]:
    gain, bias = (weights.get(f"{scope}/{kind}/{name}") for name in ("gamma", "beta"))
    if gain is None:
        return lambda rows: rows
    if bias is None:
        return partial(functional.rms_norm, normalized_shape=[len(gain)], weight=gain, eps=1e-6)
    return partial(functional.layer_norm, normalized_shape=[len(gain)], weight=gain, bias=bias)


class Stack:
    """The encoder's layers, or the decoder's."""

    def __init__(self, weights: Weights, side: str, arithmetic: Arithmetic) -> None:
        self._dtype = arithmetic.dtype
        self.heads = int(weights[f"{side}/num_heads"])
        fused = weights[f"{side}/layer_0/self_attention/linear_0/weight"]
        self.depth = len(fused) // 3 // self.heads
        self._norm_first = bool(weights[f"{side}/pre_norm"])
        self._activation = _ACTIVATIONS[int(weights[f"{side}/activation"])]
        self._first_norm = _norm(weights, side, "layernorm_embedding")
        self._last_norm = _norm(weights, side)
        layers = sum(key.startswith(side) and key.endswith("ffn/linear_0/weight") for key in weights)
        self.layers = [
            [
                _Block(weights, f"{side}/layer_{index}/{name}", self.heads, arithmetic)
                for name in ("self_attention", "attention", "ffn")
            ]
            for index in range(layers)
        ]
        table = "encoder/embeddings_0/weight" if side == "encoder" else "decoder/embeddings/weight"
        self._embeddings = weights[table]
        scale = weights[f"{side}/scale_embeddings"]  # a factor, or whether to use the usual one
        factor = float(scale) if scale.is_floating_point() else self._embeddings.shape[1] ** (int(scale) / 2)
        self._units = factor / weights[f"{table}_scale"][:, None]
        self._positions = weights.get(f"{side}/position_encodings/encodings")
        self._distances = _distances(weights, side)

    def embed(self, pieces: Tensor, positions: Tensor) -> Tensor:
        return self._first_norm(self.look_up(pieces, positions))

    def look_up(self, pieces: Tensor, positions: Tensor) -> Tensor:
        states = self._embeddings[pieces] * self._units[pieces]
        if self._positions is None:
            return states
        # A finished sentence runs on to the next tidying, perhaps past the last position.
        return states + self._positions[positions.clamp(max=len(self._positions) - 1)]

    def bias(self, apart: Tensor) -> Tensor | None:
        """For keys that lie so far after their queries: [H, ...]."""
        if self._distances is None:
            return None
        reach = self._distances.shape[1] // 2
        places = apart.clamp(-reach, reach).add_(reach).flatten().expand(self.heads, -1)
        return self._distances.to(self._dtype).gather(1, places).view(-1, *apart.shape)

    def mask(self, seen: Tensor) -> Tensor:
        """What is added to the attention of whole sentences, from which keys are `seen` [S, K or 1, K]."""
        hidden = torch.where(seen[:, None], 0, -math.inf).to(self._dtype)
        positions = torch.arange(seen.shape[2], device=seen.device)
        bias = self.bias(positions - positions[:, None])
        return hidden if bias is None else bias + hidden

    def by_head(self, states: Tensor) -> Tensor:
        return states.to(self._dtype).view(len(states), -1, self.depth)

    def __call__(self, states: Tensor, attend: Attend, attend_source: Attend | None = None) -> Tensor:
        for index, (own, cross, forward) in enumerate(self.layers):
            states = self._attend(own, states, partial(attend, index))
            if attend_source:
                states = self._attend(cross, states, partial(attend_source, index))
            normed = self._into(forward, states)
            inner = self._activation(forward.linears[0](normed))
            for gate in forward.linears[2:]:
                inner *= gate(normed)
            states = self._out(forward, states, forward.linears[1](inner))
        return self._last_norm(states)

    def _attend(self, block: _Block, states: Tensor, attend: Callable[[Tensor], Tensor]) -> Tensor:
        heard = attend(self.by_head(block.linears[0](self._into(block, states))))
        return self._out(block, states, block.linears[-1](heard))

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
        weights = moved(weights, arithmetic.device)
        self.arithmetic = arithmetic
        self._shelves: WeakSet[DenseShelf] = WeakSet()
        self._encoder = Stack(weights, "encoder", arithmetic)
        self.decoder = Stack(weights, "decoder", arithmetic)
        self._outputs = weights["decoder/projection/weight"]
        self._units = weights.get("decoder/scale_outputs", 1) / weights["decoder/projection/weight_scale"]
        self._bias = weights.get("decoder/projection/bias")

    def encode(self, sentences: list[list[int]], steady: bool = False) -> Source:
        """`steady`: give the same whatever the batch.

        Rounding to int8 magnifies the last digit of float32 attention, which varies with the padding.
        Attention in float64 leaves nothing to magnify.
        """
        lengths, filled, device = list(map(len, sentences)), 0, self.arithmetic.device
        shelf, slots = self.shelf(sum(lengths)), numpy.full((len(lengths), max(lengths)), -1)
        for batch in batches(lengths, _ENCODED if self.arithmetic.on_host else slots.size):
            first = filled
            for sentence in batch:
                slots[sentence, : lengths[sentence]] = range(filled, filled + lengths[sentence])
                filled += lengths[sentence]
            present = torch.from_numpy(slots[batch, : lengths[batch[0]]] >= 0)
            places = present.flatten().nonzero()[:, 0].to(device)
            rows = Rows(len(batch), places, (present.flatten().cumsum(0) - 1).to(device))
            pieces = torch.tensor(
                [piece for sentence in batch for piece in sentences[sentence]], device=device
            )
            mask = self._encoder.mask(present[:, None].to(device))
            attend = rows.among_themselves(mask.double() if steady and self.arithmetic.integer else mask)
            states = self._encoder(self._encoder.embed(pieces, places % present.shape[1]), attend)
            for layer, (_, cross, _) in enumerate(self.decoder.layers):
                shelf.put(layer, slice(first, filled), self.decoder.by_head(cross.linears[1](states)))
        return Source(shelf, torch.from_numpy(slots).to(device))

    def read(self, source: Source, pieces: Tensor) -> Tensor:
        """The decoder's state after each of the given pieces [S, W], all at once: [S * W, n]."""
        count, width = pieces.shape
        places = torch.arange(count * width, device=pieces.device)
        mask = self.decoder.mask(places[None, None, :width] <= places[None, :width, None])
        states = self.decoder.embed(pieces.clamp(min=0).flatten(), places % width)
        sentences = places // width if self.arithmetic.on_host else places[:count]
        return self.decoder(states, Rows(count).among_themselves(mask), source.attention(sentences))

    def shelf(self, slots: int) -> Shelf:
        decoder = self.decoder
        shape = len(decoder.layers), decoder.heads, decoder.depth, slots
        if self.arithmetic.on_host:
            return Shelf(self.arithmetic, *shape)
        self._shelves.add(shelf := DenseShelf(self.arithmetic, *shape))
        return shelf

    def make_room(self) -> bool:
        """Take the keys that are kept for forks off the GPU. Whether there were any."""
        return sum(shelf.set_aside() for shelf in self._shelves) > 0

    @property
    def piece_bytes(self) -> int:
        """About what a search takes for each source piece of each row: keys, and a share of its logits."""
        decoder = self.decoder
        keys = len(decoder.layers) * 2 * decoder.heads * decoder.depth * self.arithmetic.dtype.itemsize
        return 3 * keys + len(self._outputs)

    def output(self, pieces: Tensor | slice) -> Linear:
        """The layer that gives these pieces' logits."""
        bias = None if self._bias is None else self._bias[pieces]
        return self.arithmetic.linear(self._outputs[pieces], self._units[pieces], bias)
