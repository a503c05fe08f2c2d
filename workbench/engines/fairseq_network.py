"""A fairseq transformer as a CTranslate2 specification. What that cannot express is refused."""

import math
import re
from pathlib import Path
from typing import Any

import torch
from ctranslate2.specs import Activation, TransformerDecoderSpec, TransformerEncoderSpec, TransformerSpec

from workbench.engines.checkpoint import FAIRSEQ, SENTENCEPIECE
from workbench.engines.fairseq_checkpoint import FairseqCheckpoint, read_checkpoint
from workbench.engines.fairseq_folder import SPECIALS, Dictionary, FairseqFolder, refusal
from workbench.engines.vocabulary import END, UNKNOWN, UNUSED
from workbench.errors import CopiaError

_ARCHITECTURES = re.compile(
    r"transformer(_tiny|_iwslt_de_en|_align|_wmt_en_de(_big(_t2t|_align)?)?|_vaswani_wmt_en_(de|fr)_big)?"
)
_ACTIVATIONS = {
    "relu": Activation.RELU,
    "gelu": Activation.GELU,
    "gelu_accurate": Activation.GELUTanh,
    "gelu_fast": Activation.GELUTanh,
}
# These change the network, or its input, and leave no weight that would show it.
_UNSUPPORTED = ("no_token_positional_embeddings", "no_cross_attention", "cross_self_attention")
_BOOKKEEPING = (".version", "._float_tensor")
_FIRST_POSITION = 2  # fairseq counts on from the index of its padding


def fairseq_spec(source: Path, folder: Path) -> Any:
    """The model in `source`, in float32. Its SentencePiece models are written into `folder`."""
    checkpoint, files = read_checkpoint(source), FairseqFolder(source)
    spec = _Network(source, checkpoint).spec()
    sizes = spec.encoder.embeddings[0].weight.shape[0], spec.decoder.embeddings.weight.shape[0]
    joined = bool(checkpoint.options.get("share_all_embeddings"))
    dictionaries = files.dictionaries(checkpoint.languages, sizes, joined)
    for name, model in zip(
        SENTENCEPIECE[FAIRSEQ], files.splitters(checkpoint.languages, dictionaries), strict=True
    ):
        (folder / name).write_bytes(model)
    spec.register_source_vocabulary(_pieces(dictionaries[0]))
    spec.register_target_vocabulary(_pieces(dictionaries[1]))
    spec.config.unk_token = UNKNOWN
    spec.config.eos_token = spec.config.bos_token = spec.config.decoder_start_token = END
    return spec


def _pieces(dictionary: Dictionary) -> list[str]:
    """A piece that a later line overwrites stands for no text, and nor does fairseq's padding."""
    pieces = [*SPECIALS, *(piece for piece, _ in dictionary)]
    # fairseq goes on using the first four rows for its special pieces, whatever the file says.
    rows = {piece: row for row, piece in enumerate(pieces)} | {
        piece: row for row, piece in enumerate(SPECIALS)
    }
    return [
        piece if rows[piece] == row and not re.fullmatch(r"madeupword\d+", piece) else f"{UNUSED}{row}>"
        for row, piece in enumerate(pieces)
    ]


class _Network:
    """Takes each weight out of the checkpoint as it is placed, so that one with no place is noticed."""

    def __init__(self, folder: Path, checkpoint: FairseqCheckpoint) -> None:
        self._folder, self._options, self._length = folder, checkpoint.options, checkpoint.max_pieces
        self._left = {key: each for key, each in checkpoint.weights.items() if not key.endswith(_BOOKKEEPING)}

    def spec(self) -> Any:
        self._check_options()
        encoder = self._stack("encoder", TransformerEncoderSpec)
        decoder = self._stack("decoder", TransformerDecoderSpec)
        decoder.projection.weight = self._take("decoder.output_projection.weight")
        if self._left:
            raise self._refusal(f"it has a layer that Copia does not run ({min(self._left)})")
        return TransformerSpec(encoder, decoder)

    def _check_options(self) -> None:
        options = self._options
        if not _ARCHITECTURES.fullmatch(str(options.get("arch"))):
            raise self._refusal(f"its architecture is {options.get('arch')}")
        for name, allowed in (
            ("task", ["translation"]),
            ("activation_fn", _ACTIVATIONS),
            ("tokenizer", ["space"]),
        ):
            if options.get(name) and options[name] not in allowed:
                raise self._refusal(f"it was trained with --{name.replace('_', '-')} {options[name]}")
        for name in filter(options.get, _UNSUPPORTED):
            raise self._refusal(f"it was trained with --{name.replace('_', '-')}")

    def _stack(self, side: str, kind: Any) -> Any:
        if not (heads := self._options.get(f"{side}_attention_heads")):
            raise self._refusal(f"it does not record --{side}-attention-heads")
        layers = {key.split(".")[2] for key in self._left if key.startswith(f"{side}.layers.")}
        stack = kind(
            len(layers),
            heads,
            pre_norm=bool(self._options.get(f"{side}_normalize_before")),
            no_final_norm=f"{side}.layer_norm.weight" not in self._left,
            activation=_ACTIVATIONS[self._options.get("activation_fn", "relu")],
            layernorm_embedding=f"{side}.layernorm_embedding.weight" in self._left,
        )
        table = stack.embeddings[0] if side == "encoder" else stack.embeddings
        table.weight = self._take(f"{side}.embed_tokens.weight")
        stack.scale_embeddings = not self._options.get("no_scale_embedding")
        if self._options.get(f"{side}_learned_pos"):
            positions = self._take(f"{side}.embed_positions.weight")
        else:
            positions = _sinusoids(_FIRST_POSITION + self._length, table.weight.shape[1])
        stack.position_encodings.encodings = positions[_FIRST_POSITION:]
        for name in ("layer_norm", "layernorm_embedding"):
            if hasattr(stack, name):
                self._norm(getattr(stack, name), f"{side}.{name}")
        for index, layer in enumerate(stack.layer):
            scope = f"{side}.layers.{index}"
            self._attention(layer.self_attention, f"{scope}.self_attn", "q k v", "out")
            if side == "decoder":
                self._attention(layer.attention, f"{scope}.encoder_attn", "q", "k v", "out")
            self._norm(layer.ffn.layer_norm, f"{scope}.final_layer_norm")
            self._linear(layer.ffn.linear_0, [f"{scope}.fc1"])
            self._linear(layer.ffn.linear_1, [f"{scope}.fc2"])
        return stack

    def _attention(self, attention: Any, scope: str, *fused: str) -> None:
        self._norm(attention.layer_norm, f"{scope}_layer_norm")
        for linear, names in zip(attention.linear, fused, strict=True):
            self._linear(linear, [f"{scope}.{name}_proj" for name in names.split()])

    def _linear(self, linear: Any, scopes: list[str]) -> None:
        linear.weight = self._take(*(f"{scope}.weight" for scope in scopes))
        linear.bias = self._take(*(f"{scope}.bias" for scope in scopes))

    def _norm(self, norm: Any, scope: str) -> None:
        norm.gamma, norm.beta = self._take(f"{scope}.weight"), self._take(f"{scope}.bias")

    def _take(self, *keys: str) -> Any:
        """A copy, since rounding to int8 is done in place and tied weights share their memory."""
        for key in keys:
            if key not in self._left:
                raise self._refusal(f"its weights lack {key}")
        weights = torch.cat([self._left.pop(key).detach().float() for key in keys])
        if not weights.isfinite().all():
            raise refusal(
                self._folder, f"its training diverged ({keys[0]} is not finite)", "give an earlier checkpoint"
            )
        return weights.numpy()

    def _refusal(self, reason: str) -> CopiaError:
        return refusal(self._folder, reason, "docs/fairseq.md lists the transformers that Copia runs")


def _sinusoids(count: int, width: int) -> Any:
    """Sines and then cosines, at wavelengths that end at exactly 10,000: not quite Vaswani et al.'s."""
    rates = (torch.arange(width // 2) * -(math.log(10_000) / (width // 2 - 1))).exp()
    angles = torch.arange(count)[:, None] * rates
    return torch.cat([angles.sin(), angles.cos(), torch.zeros(count, width % 2)], 1).numpy()
