"""A converted model's numbers, read from CTranslate2's `model.bin`, so that one cached file serves both."""

import struct
from pathlib import Path
from typing import Any

import numpy
import torch

from workbench.errors import CopiaError

_VERSION = 6
_TYPES = ("float32", "int8", "int16", "int32", "float16")  # in the order of their numbers in the file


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
