"""A checkpoint in, a CTranslate2 int8 model out. Importing this imports torch."""

import shutil
from pathlib import Path
from typing import Any

import sentencepiece
import torch
import transformers
from ctranslate2.converters.transformers import BartLoader, BertLoader, M2M100Loader, T5Loader

from workbench.engines import catalogue
from workbench.engines.checkpoint import ENCODER, FAIRSEQ, SENTENCEPIECE, TOKENIZER, Checkpoint, unsupported
from workbench.engines.fairseq_network import fairseq_spec
from workbench.engines.vocabulary import END, UNKNOWN, UNUSED

_NEVER = -1e4  # a logit that no search picks, and that half precision still holds


def convert(checkpoint: Checkpoint, folder: Path) -> None:
    """Write the model and its tokeniser's files into `folder`."""
    if checkpoint.family == FAIRSEQ:
        _save(fairseq_spec(checkpoint.folder, folder), folder)
    else:
        (_convert_encoder if checkpoint.family == ENCODER else _convert_translator)(checkpoint, folder)


def _convert_encoder(checkpoint: Checkpoint, folder: Path) -> None:
    with torch.no_grad():
        model = load_checked(checkpoint, transformers.AutoModel, num_hidden_layers=catalogue.encoder_layers())
        spec = BertLoader().get_model_spec(model)
    # The encoder is given numbers, so its pieces need no names, and short ones load faster.
    spec.register_vocabulary([f"{index:x}" for index in range(model.config.vocab_size)])
    spec.config.unk_token, spec.config.layer_norm_epsilon = "0", model.config.layer_norm_eps
    _save(spec, folder)
    shutil.copyfile(checkpoint.folder / TOKENIZER, folder / TOKENIZER)


def _convert_translator(checkpoint: Checkpoint, folder: Path) -> None:
    with torch.no_grad():
        model = load_checked(checkpoint, transformers.AutoModelForSeq2SeqLM)
        spec = _SPECS[checkpoint.family](model)
    source, target = piece_listings(checkpoint)
    source = _filled(source, model.get_encoder().embed_tokens.weight.shape[0])
    target = _filled(target, model.lm_head.weight.shape[0])
    spec.register_source_vocabulary(source)
    spec.register_target_vocabulary(target)
    spec.config.unk_token, spec.config.eos_token = UNKNOWN, END
    spec.config.decoder_start_token = target[getattr(model.config, "decoder_start_token_id", None) or 0]
    spec.config.bos_token = spec.config.decoder_start_token
    _save(spec, folder)
    for file in set(SENTENCEPIECE[checkpoint.family]):
        sentencepiece.SentencePieceProcessor(model_file=str(checkpoint.folder / file))  # raises if damaged
        shutil.copyfile(checkpoint.folder / file, folder / file)


def _save(spec: Any, folder: Path) -> None:
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def load_checked(checkpoint: Checkpoint, kind: Any, **settings: int) -> Any:
    model, report = kind.from_pretrained(
        checkpoint.folder,
        dtype=torch.float32,
        local_files_only=True,
        trust_remote_code=False,
        weights_only=True,
        output_loading_info=True,
        **settings,
    )
    # transformers fills a missing layer with random numbers, and only warns.
    if any(".layer" in key or ".block." in key for key in report["missing_keys"]):
        raise unsupported(checkpoint.name, "its weights lack layers that its config.json names")
    return model


def _marian_spec(model: Any) -> Any:
    """Marian is BART without two normalisations.

    CTranslate2's own Marian loader cuts `<pad>` out and starts decoding from zeros. That is wrong for a
    fine-tuned model, whose `<pad>` embedding has moved, and fails on separate vocabularies.
    """
    model.config.normalize_before = model.config.normalize_embedding = False
    model.final_logits_bias[0, model.config.decoder_start_token_id] = _NEVER
    return BartLoader().get_model_spec(model)


_SPECS = {"marian": _marian_spec, "m2m100": M2M100Loader().get_model_spec, "t5": T5Loader().get_model_spec}


def piece_listings(checkpoint: Checkpoint) -> tuple[list[str], list[str]]:
    """The source's and the target's pieces, in the order of their embeddings."""
    if checkpoint.family == "t5":
        spiece = sentencepiece.SentencePieceProcessor(model_file=str(checkpoint.folder / "spiece.model"))
        pieces = [spiece.id_to_piece(index) for index in range(spiece.get_piece_size())]
        return pieces, pieces
    pieces = _by_index(checkpoint.table("vocab.json"))
    if checkpoint.family == "m2m100":
        pieces += [f"__{language}__" for language in checkpoint.m2m100_languages()]
    elif checkpoint.table("tokenizer_config.json").get("separate_vocabs"):
        return pieces, _by_index(checkpoint.table("target_vocab.json"))
    return pieces, pieces


def _by_index(indices: dict[str, int]) -> list[str]:
    pieces = {index: piece for piece, index in indices.items()}
    return [pieces.get(index, f"{UNUSED}{index}>") for index in range(max(pieces) + 1)]


def _filled(pieces: list[str], size: int) -> list[str]:
    """Embedding tables are rounded up, with rows that stand for no text."""
    return pieces + [f"{UNUSED}{index}>" for index in range(len(pieces), size)]
