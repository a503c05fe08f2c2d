"""A converted model's numbers, read from CTranslate2's `model.bin`, so that one cached file serves both."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy
import torch

from workbench.errors import CopiaError

_VERSION = 6
_TYPES = ("float32", "int8", "int16", "int32", "float16")  # in the order of their numbers in the file


@dataclass(frozen=True, slots=True)
class Converted:
    weights: dict[str, torch.Tensor]  # by CTranslate2's names
    sources: list[str]  # pieces, in the order of their embeddings
    targets: list[str]
    unknown: str
    start: str
    end: str

    @property
    def overflows(self) -> bool:
        """Whether float16 cannot hold its states, as with T5."""
        return "decoder/layer_0/self_attention/relative_attention_bias" in self.weights


def read_converted(folder: Path) -> Converted:
    def listing(side: str) -> list[str]:
        paths = (folder / f"{name}_vocabulary.json" for name in (side, "shared"))
        return list(json.loads(next(filter(Path.exists, paths)).read_bytes()))

    config = json.loads((folder / "config.json").read_bytes())
    tokens = (config[key] for key in ("unk_token", "decoder_start_token", "eos_token"))
    return Converted(read_weights(folder / "model.bin"), listing("source"), listing("target"), *tokens)


def read_weights(path: Path) -> dict[str, torch.Tensor]:
    """By CTranslate2's names. Tied weights are one tensor."""
    with path.open("rb") as stream:

        def numbers(layout: str) -> tuple[Any, ...]:
            return struct.unpack(f"<{layout}", stream.read(struct.calcsize(f"<{layout}")))

        def name() -> str:
            return stream.read(*numbers("H"))[:-1].decode()

        if numbers("I") != (_VERSION,):
            raise CopiaError(f"This search cannot read {path}; use beam search, or update Copia.")
        name()
        _revision, count = numbers("II")
        weights = {}
        for _ in range(count):
            key, shape = name(), numbers("I" * numbers("B")[0])
            kind, size = numbers("BI")
            data = numpy.fromfile(stream, numpy.uint8, size)
            weights[key] = torch.from_numpy(data.view(_TYPES[kind]).reshape(shape))
        for _ in range(*numbers("I")):
            alias, key = name(), name()
            weights[alias] = weights[key]
            if f"{key}_scale" in weights:
                weights[f"{alias}_scale"] = weights[f"{key}_scale"]
    return weights
