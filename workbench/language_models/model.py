"""A GPT-2 that says how surprising each word, or each tag, of a sentence is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from transformers import GPT2Config, GPT2LMHeadModel

from workbench.language_models.card import WEIGHTS, damaged
from workbench.progress import Job, Progress

CONTEXT = 128  # pieces
BOUNDARY = 0  # the piece that stands before and after a sentence
_BATCH = 1024  # pieces, padding included

Sentence = Sequence[str]  # its words, or its tags


@dataclass(frozen=True, slots=True)
class Window:
    """As much of a sentence as the model sees at once."""

    sentence: int
    pieces: list[int]
    owners: list[int]  # the word that each of the last pieces belongs to; the pieces before are only context


class LanguageModel:
    def __init__(self, network: GPT2LMHeadModel, tokenizer: Tokenizer) -> None:
        self.network = network
        self._tokenizer = tokenizer

    @classmethod
    def load(cls, folder: Path) -> "LanguageModel":
        try:
            network = GPT2LMHeadModel(GPT2Config.from_json_file(folder / "config.json"))
            network.transformer.load_state_dict(load_file(folder / WEIGHTS))
            return cls(network, Tokenizer.from_file(str(folder / "tokenizer.json")))
        except Exception as error:  # tokenizers raises nothing narrower
            raise damaged(folder) from error

    def save(self, folder: Path) -> None:
        self.network.config.to_json_file(folder / "config.json")
        # The output layer is the embeddings. A second entry of metadata would be written in a random order.
        save_file(self.network.transformer.state_dict(), folder / WEIGHTS, {"format": "pt"})
        self._tokenizer.save(str(folder / "tokenizer.json"))

    def windows(self, sentences: Sequence[Sentence]) -> list[Window]:
        """Each piece is scored once. Beyond the first window, it has half a window of context or more."""
        spelt = {word: self._tokenizer.encode(word).ids for word in {w for each in sentences for w in each}}
        windows = []
        for number, sentence in enumerate(sentences):
            pieces = [BOUNDARY, *(piece for word in sentence for piece in spelt[word]), BOUNDARY]
            owners = [*(at for at, word in enumerate(sentence) for _ in spelt[word]), len(sentence)]
            start = scored = 0
            while scored < len(owners):
                end = start + CONTEXT
                windows.append(Window(number, pieces[start : end + 1], owners[scored:end]))
                start, scored = start + CONTEXT // 2, end
        return windows

    def losses(self, batch: Sequence[Window]) -> torch.Tensor:
        """The surprisal of each scored piece in nats, window after window."""
        longest = max(len(window.pieces) for window in batch)
        # Padding comes last, where causal attention hides it from every real piece.
        pieces = torch.tensor([w.pieces + [BOUNDARY] * (longest - len(w.pieces)) for w in batch])
        scored = torch.zeros_like(pieces, dtype=torch.bool)
        for row, window in enumerate(batch):
            scored[row, len(window.pieces) - len(window.owners) : len(window.pieces)] = True
        read = pieces[:, :-1]
        states = self.network.transformer(read, attention_mask=torch.ones_like(read), use_cache=False)
        logits = self.network.lm_head(states.last_hidden_state[scored[:, 1:]])  # (scored pieces, vocabulary)
        return torch.nn.functional.cross_entropy(logits, pieces[scored], reduction="none")

    def surprisals(self, sentences: Sequence[Sentence], progress: Progress) -> Job[list[NDArray[np.float64]]]:
        """For each sentence, in nats: each word's, and last that of the sentence's end."""
        self.network.train(False)
        found = [np.zeros(len(sentence) + 1) for sentence in sentences]
        for batch in batches(self.windows(sentences)):
            yield progress
            with torch.inference_mode():
                losses = self.losses(batch).split([len(window.owners) for window in batch])  # type: ignore[no-untyped-call]
            for window, loss in zip(batch, losses, strict=True):
                np.add.at(found[window.sentence], window.owners, loss.numpy())
        return found


def batches(windows: Sequence[Window]) -> Iterator[list[Window]]:
    """Windows of like length together, so that little is padding."""
    batch: list[Window] = []
    for window in sorted(windows, key=lambda window: len(window.pieces)):
        if (len(batch) + 1) * len(window.pieces) > _BATCH:
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch
