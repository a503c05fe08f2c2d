"""A batch's hypotheses, as one tree of pieces for each sentence.

A piece's keys are written once, and a hypothesis lists the slots of its ancestors. So a step
copies no keys when beams change places, and hypotheses that begin alike share their beginning.
"""

import math
from collections.abc import Sequence

import numpy
import torch
from torch import Tensor

from workbench.engines.neural.attention import Rows, Source
from workbench.engines.neural.network import Network

STRIDE = 6  # steps between two tidyings, which are the only times that the host waits for a GPU
_FOLD = 16  # logits that one maximum stands for, in the first round of finding the likeliest
_SPARE = 32 * _FOLD  # outputs come in multiples of this, so that batches can share compiled kernels


class Shortlist:
    """The pieces that any sentence may write, and their output layer."""

    def __init__(self, network: Network, pieces: frozenset[int]) -> None:
        self.members = pieces
        self.pieces = torch.tensor(sorted(pieces), device=network.arithmetic.device)
        self.layer = network.output(self.pieces)


class Outputs:
    """The pieces that a batch may write: the shortlist, and for each sentence its own source's."""

    def __init__(self, network: Network, listed: Shortlist, sources: Sequence[Sequence[int]]) -> None:
        own = [frozenset(source) - listed.members for source in sources]
        columns = {piece: column for column, piece in enumerate(sorted(frozenset().union(*own)))}
        spare = -(len(listed.pieces) + len(columns)) % _SPARE
        extra = listed.pieces.new_tensor([*columns, *[0] * spare])
        barred = numpy.full((len(own), len(extra)), -math.inf, numpy.float32)
        for row, pieces in zip(barred, own, strict=True):
            row[[columns[piece] for piece in pieces]] = 0
        self.pieces, self._barred = (
            torch.cat([listed.pieces, extra]),
            torch.from_numpy(barred).to(extra.device),
        )
        self._listed, self._extra = listed.layer, network.output(extra) if len(extra) else None

    def __call__(self, states: Tensor, sentences: Tensor) -> Tensor:
        logits = self._listed(states).float()
        if self._extra:
            logits = torch.cat([logits, self._extra(states) + self._barred[sentences]], 1)
        return torch.log_softmax(logits, 1, out=logits) if logits.is_cpu else logits.log_softmax(1)


def likeliest(odds: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """`odds.topk(count)`, several times as fast: the best lie in the folds that have the best maxima."""
    folds = odds.shape[1] // _FOLD
    if 2 * count > folds:
        values, columns = odds.topk(min(count, odds.shape[1]))
        return values, columns
    best = torch.unflatten(odds, 1, (_FOLD, folds)).amax(1).topk(count, sorted=False).indices
    columns = (best[:, None] + folds * torch.arange(_FOLD, device=odds.device)[:, None]).flatten(1)
    values, places = odds.gather(1, columns).topk(count)
    return values, columns.gather(1, places)


class Tree:
    def __init__(self, network: Network, source: Source, outputs: Outputs, width: int) -> None:
        self._network, self._source, self.outputs = network, source, outputs
        count, device = len(source.slots), source.slots.device
        self.sentences = torch.arange(count, device=device)  # those still here, as first numbered
        self._columns = torch.arange(width, device=device)
        # Between two tidyings a row writes one run of STRIDE slots.
        self._runs = torch.arange(count * width, device=device).view(count, width)
        self._reserved = count * width  # runs
        self._keys = network.shelf(2 * self._reserved * STRIDE)
        self._slots = self.sentences.new_zeros(count, width, 0)  # [S, W, steps]: of a row's ancestors
        self._twins = self.sentences.new_zeros(count, width)  # [S, W]: the first row with the same pieces

    def grow(self, parents: Tensor, pieces: Tensor, alive: Tensor) -> tuple[Tensor, Rows]:
        """Add a piece to each row's parent, all [S, W]. Gives the next piece's log-probabilities: [R, V]."""
        width, decoder = len(self._columns), self._network.decoder
        names = torch.where(alive, pieces * width + self._twins.gather(1, parents), -1)
        self._twins = (names[:, :, None] == names[:, None, :]).byte().argmax(2)
        step = self._slots.shape[2]
        newest = self._runs.gather(1, self._twins) * STRIDE + step % STRIDE
        self._slots = torch.cat([self._inherited(parents), newest[:, :, None]], 2)
        rows = self._rows(alive)
        slots, sentences = (
            rows.pick(self._slots.flatten(0, 1)),
            rows.pick(self.sentences.repeat_interleave(width)),
        )
        apart = torch.arange(-step, 1, device=slots.device)
        own = self._keys.attention(slots, decoder.bias(apart.expand_as(slots)), slots[:, -1])
        states = decoder.embed(rows.pick(pieces.flatten()), -apart[:1])
        source = self._source.attention(sentences if self._network.arithmetic.on_host else self.sentences)
        return self.outputs(decoder(states, own, source), sentences), rows

    def _inherited(self, parents: Tensor) -> Tensor:
        return self._slots.gather(1, parents[:, :, None].expand_as(self._slots))

    def _rows(self, alive: Tensor) -> Rows:
        """On a CPU, finished rows and twins are left out. On a GPU, counting them would cost a wait."""
        if not self._network.arithmetic.on_host:
            return Rows(len(alive))
        needed = alive & (self._twins == self._columns)
        ranks = (needed.flatten().cumsum(0) - 1).clamp_(min=0).view_as(needed)
        return Rows(len(alive), needed.flatten().nonzero()[:, 0], ranks.gather(1, self._twins).flatten())

    def tidy(self, kept: Tensor, parents: Tensor, alive: Tensor) -> None:
        """Keep these sentences, and the keys that their living rows descend from; make room to go on."""
        self.sentences, self._slots, self._twins = self.sentences[kept], self._slots[kept], self._twins[kept]
        wanted = self._twins.numel()
        free = alive.new_ones(self._reserved + wanted)
        free[self._inherited(parents[kept])[alive[kept]] // STRIDE] = False
        self._runs = free.nonzero()[:wanted].view_as(self._twins)
        self._reserved = max(self._reserved, int(self._runs[-1, -1]) + 1)
        self._keys.reserve(self._reserved * STRIDE)
