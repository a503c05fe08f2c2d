"""A batch's hypotheses, as one tree of pieces for each sentence.

A piece's keys are written once, and a hypothesis attends to its ancestors through a mask. So a step
copies no keys when beams change places, and hypotheses that begin alike share their beginning.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from workbench.engines.neural.attention import Rows, Source
from workbench.engines.neural.network import Network

STRIDE = 6  # steps between two tidyings, which are the only times that the host waits for a GPU
_FOLD = 16  # logits that one maximum stands for, in the first round of finding the likeliest


class Outputs:
    """The pieces that a batch may write: the shortlist, and for each sentence its own source's."""

    def __init__(self, network: Network, listed: Tensor, own: Sequence[frozenset[int]]) -> None:
        extra = sorted(frozenset().union(*own))
        extra += [-1] * (-(len(listed) + len(extra)) % _FOLD)
        self.pieces = torch.cat([listed, listed.new_tensor(extra).clamp(min=0)])
        barred = [[0 if piece in pieces else -math.inf for piece in extra] for pieces in own]
        self._barred = torch.tensor(barred, dtype=torch.float32, device=listed.device)
        self._listed = len(listed)
        self._layer = network.output(self.pieces)

    def __call__(self, states: Tensor, sentences: Tensor) -> Tensor:
        logits = self._layer(states).float()
        logits[:, self._listed :] += self._barred[sentences]
        return torch.log_softmax(logits, 1, out=logits)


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
        count, device = len(source.mask), source.mask.device
        self.sentences = torch.arange(count, device=device)  # those still here, as first numbered
        self._columns = torch.arange(width, device=device)
        self._step = self._filled = 0
        room = STRIDE * width
        self._keys = [keys.new_empty(count, keys.shape[1], room, keys.shape[3]) for keys in source.keys]
        self._positions = self.sentences.new_zeros(count, room)  # [S, K]: each key's place in its sentence
        self._seen = torch.zeros(count, width, 0, dtype=torch.bool, device=device)  # [S, W, K]: ancestors
        self._twins = self.sentences.new_zeros(count, width)  # [S, W]: the first row with the same pieces

    def grow(self, parents: Tensor, pieces: Tensor, alive: Tensor) -> tuple[Tensor, Rows]:
        """Add a piece to each row's parent, all [S, W]. Gives the next piece's log-probabilities: [R, V]."""
        width, decoder = len(self._columns), self._network.decoder
        names = torch.where(alive, pieces * width + self._twins.gather(1, parents), -1)
        self._twins = (names[:, :, None] == names[:, None, :]).byte().argmax(2)
        inherited = self._seen.gather(1, parents[:, :, None].expand_as(self._seen))
        self._seen = torch.cat([inherited, self._twins[:, :, None] == self._columns], 2)
        start, end = self._filled, self._filled + width
        self._positions[:, start:end] = self._step
        position = self._positions[:1, start : start + 1]
        self._step, self._filled = self._step + 1, end

        def remember(layer: int, keys: Tensor) -> Tensor:
            self._keys[layer][:, :, start:end] = keys
            return self._keys[layer][:, :, :end]

        rows = self._rows(alive)
        mask = decoder.mask(self._seen, position, self._positions[:, :end])
        states = decoder.embed(rows.pick(pieces.flatten()), position[0])
        states = decoder(states, rows.among_themselves(mask, remember), rows.towards(self._source))
        return self.outputs(states, rows.pick(self.sentences.repeat_interleave(width))), rows

    def _rows(self, alive: Tensor) -> Rows:
        """On a CPU, finished rows and twins are left out. On a GPU, counting them would cost a wait."""
        if not self._network.arithmetic.on_host:
            return Rows(len(alive))
        needed = alive & (self._twins == self._columns)
        ranks = (needed.flatten().cumsum(0) - 1).clamp_(min=0).view_as(needed)
        return Rows(len(alive), needed.flatten().nonzero()[:, 0], ranks.gather(1, self._twins).flatten())

    def tidy(self, kept: Tensor, parents: Tensor, alive: Tensor) -> None:
        """Keep these sentences, and the keys that their living rows descend from; make room to go on."""
        if len(kept) < len(self.sentences):
            self.sentences, self._source = self.sentences[kept], self._source.only(kept)
        seen, self._twins = self._seen[kept], self._twins[kept]
        inherited = seen.gather(1, parents[kept, :, None].expand_as(seen))
        used = (inherited & alive[kept, :, None]).any(1)
        self._filled = int(used.sum(1).max())
        order = used.byte().argsort(dim=1, descending=True, stable=True)[:, : self._filled]
        self._seen = seen.gather(2, order[:, None].expand(-1, seen.shape[1], -1))
        order = torch.nn.functional.pad(order, (0, STRIDE * len(self._columns)))
        self._positions = self._positions[kept].gather(1, order)
        _, heads, room, depth = self._keys[0].shape
        lanes = kept[:, None] * heads + torch.arange(heads, device=kept.device)
        places = (lanes[:, :, None] * room + order[:, None]).flatten()
        for layer, keys in enumerate(self._keys):
            self._keys[layer] = keys.view(-1, depth).index_select(0, places).view(len(kept), heads, -1, depth)
