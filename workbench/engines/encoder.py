"""The sentence encoder: a vector for each piece of each sentence, alike across languages."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.apart import Apart
from workbench.devices import CPU
from workbench.engines import catalogue, models
from workbench.engines.checkpoint import TOKENIZER
from workbench.engines.ctranslate import cores
from workbench.engines.decoder import batches
from workbench.engines.models import Model
from workbench.progress import Job

_BATCH_PIECES = 384
_LONGEST = 4000  # characters of a sentence that are read, which is more than the model has room for
_FAILED = "The sentence encoder failed on the GPU ({}); choose the CPU."

States = list[NDArray[np.float32]]  # for each sentence, [pieces, width]


def obtain_encoder(device: str = CPU) -> Job["Encoder"]:
    return Encoder((yield from models.fetch(catalogue.encoder().name)), device)


def _embedder(folder: Path, device: str) -> object:
    from workbench.engines.neural.embedder import Embedder  # only the child loads torch

    return Embedder(folder, device)


class Encoder:
    """On CTranslate2, or for a GPU on torch in a process of its own, which `close` ends."""

    def __init__(self, model: Model, device: str = CPU) -> None:
        from tokenizers import Tokenizer

        self._apart = None if device == CPU else Apart(partial(_embedder, model.folder, device), _FAILED)
        with ThreadPoolExecutor(1) as beside:
            loading = None if self._apart else beside.submit(_load, model.folder)
            self._tokenizer = Tokenizer.from_file(str(model.folder / TOKENIZER))
        self._model: Any = loading and loading.result()
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(model.max_pieces)

    def embed(self, sentences: Sequence[str]) -> States:
        """A sentence with no text has one piece, which stands for none."""
        pieces = [self._tokenizer.encode(sentence[:_LONGEST]).ids for sentence in sentences]
        states = (
            self._apart.ask(methodcaller("states", pieces)).result() if self._apart else self._run(pieces)
        )
        return [each[1 : max(2, len(each) - 1)] for each in states]

    def close(self) -> None:
        if self._apart:
            self._apart.close()

    def _run(self, pieces: list[list[int]]) -> States:
        def run(batch: list[int]) -> dict[int, NDArray[np.float32]]:
            states = np.asarray(self._model.forward_batch([pieces[k] for k in batch]).last_hidden_state)
            return {k: states[row, : len(pieces[k])].copy() for row, k in enumerate(batch)}

        vectors: dict[int, NDArray[np.float32]] = {}
        with ThreadPoolExecutor(cores()) as workers:
            for done in workers.map(run, batches(list(map(len, pieces)), _BATCH_PIECES)):
                vectors |= done
        return [vectors[index] for index in range(len(pieces))]


def _load(folder: Path) -> object:
    import ctranslate2

    return ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=cores(), intra_threads=1)
