"""Ploeger et al.'s classifier: a BERT-style encoder with a two-way head, kept as transformers saves it."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from logging import ERROR
from pathlib import Path
from typing import Any

import regex
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from workbench.book.languages import language_name
from workbench.devices import CPU, choose_device
from workbench.devices.memory import is_out_of_memory, shrinking, too_little_memory
from workbench.errors import CopiaError
from workbench.progress import finish
from workbench.tailoring.classifier import CARD, damaged, probability
from workbench.tailoring.classifier.card import Card
from workbench.tailoring.classifier.spelling import normalised

_MOST_PIECES = 128  # of a sentence that are read
_SHORTEST, _LONGEST = 32, 4 * _MOST_PIECES  # characters that a sentence counts as in a batch
_CPU_BATCH, _GPU_BATCH = 4_000, 60_000  # characters, with padding
_LABELS = {0: "translated", 1: "original"}
_SAFELY: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


class EncoderClassifier:
    def __init__(self, language: str, name: str, model: Any, tokenizer: Any) -> None:
        self.language, self.name, self.model = language, name, model
        self._tokenizer = tokenizer

    def log_odds(self, texts: Sequence[str]) -> torch.Tensor:
        """[texts], from one batch, with gradients."""
        batch = self._tokenizer(
            normalised(texts, self.language),
            padding=True,
            truncation=True,
            # RoBERTa's first two positions are not for text.
            max_length=min(_MOST_PIECES, self.model.config.max_position_embeddings - 2),
            return_tensors="pt",
        )
        both: torch.Tensor = self.model(**batch.to(self.model.device)).logits  # [texts, 2]
        return both[:, 1] - both[:, 0]

    def logits(self, texts: Sequence[str]) -> list[float]:
        self.model.eval()
        distinct = list(dict.fromkeys(texts))
        lengths = {index: min(max(len(text), _SHORTEST), _LONGEST) for index, text in enumerate(distinct)}
        budget = _CPU_BATCH if self.model.device.type == CPU else _GPU_BATCH
        with torch.inference_mode():
            scored = shrinking(
                lambda batch: self.log_odds([distinct[k] for k in batch]).tolist(), lengths, budget
            )
            found = {distinct[index]: logit for index, logit in scored}
        if len(found) < len(distinct):
            raise too_little_memory()
        return [found[text] for text in texts]

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        return list(map(probability, self.logits(texts)))

    def save(self, folder: Path, card: Card) -> None:
        with _quietly():
            self.model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)
        (folder / CARD).write_text(card.json(), encoding="utf-8")


@contextmanager
def _quietly() -> Iterator[None]:
    """Without transformers' progress bars, and its report that a new head is new."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity(ERROR)
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]


def _open(folder: Path, **head: Any) -> tuple[Any, Any, set[str]]:
    """The model, its tokenizer, and the weights that the folder lacks."""
    with _quietly():
        model, loading = AutoModelForSequenceClassification.from_pretrained(
            folder, weights_only=True, dtype=torch.float32, output_loading_info=True, **_SAFELY, **head
        )
        tokenizer = AutoTokenizer.from_pretrained(folder, **_SAFELY)
    # Given no vocabulary file, transformers makes a tokenizer that reads every word as unknown.
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("it has no vocabulary")
    if model.config.is_encoder_decoder or tokenizer.mask_token is None:
        raise ValueError(f"its model type is {model.config.model_type}")
    return model, tokenizer, set(loading["missing_keys"])


def _placed(model: Any) -> Any:
    try:
        return model.to(finish(choose_device()).kind)
    except RuntimeError as error:
        if is_out_of_memory(error):
            raise too_little_memory() from error
        raise


def pretrained(folder: Path, name: str, language: str, seed: int) -> EncoderClassifier:
    """An encoder with a new head, ready to be fine-tuned."""
    torch.manual_seed(seed)
    try:
        labels = {"id2label": _LABELS, "label2id": {label: index for index, label in _LABELS.items()}}
        model, tokenizer, missing = _open(folder, ignore_mismatched_sizes=True, **labels)
        if any("embeddings" in key for key in missing):
            raise ValueError("its weights are another model's")
    except Exception as error:  # Each of the formats that transformers reads fails in its own way.
        cause = regex.split(r"\.\s|\n", str(error))[0].rstrip(".")
        raise CopiaError(
            f"Copia cannot fine-tune {name} ({cause}); give a BERT-style encoder as transformers saves it."
        ) from error
    return EncoderClassifier(language, name, _placed(model), tokenizer)


def load(folder: Path) -> EncoderClassifier:
    try:
        language = json.loads((folder / CARD).read_bytes())["language"]
        language_name(language)
        model, tokenizer, missing = _open(folder)
    except Exception as error:
        raise damaged(folder) from error
    if missing or not all(weights.isfinite().all() for weights in model.parameters()):
        raise damaged(folder)
    # Any change to the encoder moves the head with it.
    *_, head, _ = model.parameters()
    digest = zlib.crc32(head.detach().cpu().numpy().tobytes())
    return EncoderClassifier(language, f"encoder-{language}-{digest:08x}", _placed(model), tokenizer)
