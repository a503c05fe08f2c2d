"""The sentence encoder: a vector for each piece of each sentence, alike across languages."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from workbench.engines import catalogue, models
from workbench.engines.checkpoint import TOKENIZER
from workbench.engines.ctranslate import cores
from workbench.engines.decoder import batches
from workbench.engines.models import Model
from workbench.progress import Job

_BATCH_PIECES = 384
_LONGEST = 4000  # characters of a sentence that are read, which is more than the model has room for


def obtain_encoder() -> Job["Encoder"]:
    return Encoder((yield from models.fetch(catalogue.encoder().name)))


class Encoder:
    def __init__(self, model: Model) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        with ThreadPoolExecutor(1) as beside:
            loading = beside.submit(
                ctranslate2.Encoder,
                str(model.folder),
                compute_type="int8",
                inter_threads=cores(),
                intra_threads=1,
            )
            self._tokenizer = Tokenizer.from_file(str(model.folder / TOKENIZER))
        self._model = loading.result()
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(model.max_pieces)

    def embed(self, sentences: Sequence[str]) -> list[NDArray[np.float32]]:
        """For each sentence, [pieces, width]. One with no text has one piece, which stands for none."""
        pieces = [self._tokenizer.encode(sentence[:_LONGEST]).ids for sentence in sentences]

        def run(batch: list[int]) -> dict[int, NDArray[np.float32]]:
            states = np.asarray(self._model.forward_batch([pieces[k] for k in batch]).last_hidden_state)
            return {k: states[row, 1 : max(2, len(pieces[k]) - 1)].copy() for row, k in enumerate(batch)}

        vectors: dict[int, NDArray[np.float32]] = {}
        with ThreadPoolExecutor(cores()) as workers:
            for done in workers.map(run, batches(list(map(len, pieces)), _BATCH_PIECES)):
                vectors |= done
        return [vectors[index] for index in range(len(pieces))]
