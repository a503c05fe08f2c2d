"""The decoder that Copia translates with: CTranslate2, and torch for the searches that it lacks."""

import threading
from collections.abc import Sequence
from pathlib import Path

from workbench.engines.cache import Model
from workbench.engines.ctranslate import CTranslateDecoder
from workbench.engines.decoder import Decoder, Exploration, Hypothesis, Pieces
from workbench.engines.search import BEAM, WIDE, Search
from workbench.engines.shortlist import shortlist
from workbench.engines.vocabulary import Vocabulary


def decoder_on(device: str, model: Model, vocabulary: Vocabulary) -> Decoder:
    """`device` is cpu, cuda or mps. On a GPU every call goes to torch."""
    if device == "cpu":
        return Decoders(model, vocabulary)
    return _torch_decoder(model.folder, vocabulary, device)


class Decoders(CTranslateDecoder):
    def __init__(self, model: Model, vocabulary: Vocabulary) -> None:
        super().__init__(model.folder, vocabulary)
        self._folder = model.folder
        self._loading = threading.Lock()
        self._torch: Decoder | None = None

    def decode(self, sentences: Sequence[Pieces], search: Search) -> list[tuple[Hypothesis, ...]]:
        if search.kind in (BEAM, WIDE):
            return super().decode(sentences, search)
        return self._on_torch().decode(sentences, search)

    def explore(self, sentences: Sequence[Pieces], given: Sequence[Pieces] = ()) -> Exploration:
        return self._on_torch().explore(sentences, given)

    def _on_torch(self) -> Decoder:
        with self._loading:
            self._torch = self._torch or _torch_decoder(self._folder, self._vocabulary, "cpu")
        return self._torch


def _torch_decoder(folder: Path, vocabulary: Vocabulary, device: str) -> Decoder:
    from workbench.engines.neural.decoder import TorchDecoder

    always = shortlist(folder, vocabulary).decode().partition("\n")[0].removeprefix("\t")
    listed = always.split(" ") if always else []
    return TorchDecoder(folder, vocabulary.max_pieces, vocabulary.target_start, listed, device)
