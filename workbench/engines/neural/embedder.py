"""The sentence encoder's cached weights on torch, for a GPU."""

import json
from pathlib import Path

import numpy
import torch
from numpy.typing import NDArray
from torch.nn import functional

from workbench.devices.memory import shrinking, too_little_memory
from workbench.engines.neural.arithmetic import Arithmetic
from workbench.engines.neural.attention import Rows
from workbench.engines.neural.network import Stack
from workbench.engines.neural.placement import arithmetic_on, moved
from workbench.engines.neural.weights import read_weights

_BATCH_PIECES = 16_000


class Embedder:
    """BERT: the translators' encoder, with a token type and a norm added to its embeddings."""

    def __init__(self, folder: Path, device: str | Arithmetic) -> None:
        arithmetic = arithmetic_on(device, overflows=False)
        weights = moved(read_weights(folder / "model.bin"), arithmetic.device)
        self._stack, self._device = Stack(weights, "encoder", arithmetic), arithmetic.device
        self._type = (
            weights["encoder/embeddings_1/weight"][0] / weights["encoder/embeddings_1/weight_scale"][0]
        )
        self._gain, self._bias = (
            weights[f"encoder/layernorm_embedding/{name}"] for name in ("gamma", "beta")
        )
        self._epsilon = json.loads((folder / "config.json").read_bytes())["layer_norm_epsilon"]

    def states(self, sentences: list[list[int]]) -> list[NDArray[numpy.float32]]:
        """For each sentence, [pieces, width]."""
        lengths = dict(enumerate(map(len, sentences)))
        found = dict(
            shrinking(lambda batch: self._run([sentences[k] for k in batch]), lengths, _BATCH_PIECES)
        )
        if len(found) < len(sentences):
            raise too_little_memory()
        return [found[index] for index in lengths]

    @torch.inference_mode()
    def _run(self, batch: list[list[int]]) -> list[NDArray[numpy.float32]]:
        width = max(map(len, batch))
        pieces = torch.tensor([each + [-1] * (width - len(each)) for each in batch], device=self._device)
        positions = torch.arange(width, device=self._device)
        states = (self._stack.look_up(pieces.clamp(min=0), positions) + self._type).flatten(0, 1)
        states = functional.layer_norm(states, self._gain.shape, self._gain, self._bias, self._epsilon)
        attend = Rows(len(batch)).among_themselves(self._stack.mask(pieces[:, None] >= 0))
        padded = self._stack(states, attend).view(len(batch), width, -1).cpu().numpy()
        return [row[: len(each)] for row, each in zip(padded, batch, strict=True)]
