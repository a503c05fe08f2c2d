"""A fairseq checkpoint, read without fairseq and without running any of it. Importing this imports torch."""

import argparse
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from workbench.engines.fairseq_folder import FairseqFolder, refusal

_LONGEST = 1024  # pieces, which is also fairseq's default
# `--eval-bleu` leaves its n-gram counts in a checkpoint as numpy arrays. numpy is never asked to build them.
_COUNTS = (
    "numpy.ndarray",
    "numpy.dtype",
    "numpy.core.multiarray._reconstruct",
    "numpy._core.multiarray._reconstruct",
)


class _Skipped:
    """Stands for something in a checkpoint that is not needed, and keeps nothing of it."""

    def __init__(self, *_: object) -> None: ...

    def __setstate__(self, _: object) -> None: ...


@dataclass(frozen=True, slots=True)
class FairseqCheckpoint:
    weights: dict[str, torch.Tensor]
    options: dict[str, Any]  # by the names of fairseq-train's, such as `encoder_attention_heads`
    languages: tuple[str, str]  # as its data files are called; empty where nothing says

    @property
    def max_pieces(self) -> int:
        limits = (self.options.get(f"max_{side}_positions") for side in ("source", "target"))
        return min([_LONGEST, *(limit for limit in limits if isinstance(limit, int))])


def read_checkpoint(folder: Path) -> FairseqCheckpoint:
    files = FairseqFolder(folder)
    path = files.checkpoint()
    state = _table(_load(folder, path))
    if not (_table(state.get("model")) and (state.get("cfg") or state.get("args"))):
        reason = f"{path.name} has no `model` with `cfg` or `args`"
        raise refusal(folder, reason, "give a checkpoint as fairseq-train saves it")
    if state.get("cfg"):
        cfg = _table(state["cfg"])
        task, model = _flat(cfg.get("task")), _flat(cfg.get("model"))
        options = _flat(cfg.get("tokenizer")) | task | model
        options |= {"task": task.get("_name") or options.get("task")}
        options |= {"arch": model.get("arch") or model.get("_name")}
        options |= {"tokenizer": _table(cfg.get("tokenizer")).get("_name") or options.get("tokenizer")}
    else:
        options = _flat(state["args"])
    stated = str(options.get("source_lang") or ""), str(options.get("target_lang") or "")
    languages = stated if all(stated) else files.binarized_pair() or stated
    return FairseqCheckpoint(dict(state["model"]), options, languages)


def _load(folder: Path, path: Path) -> Any:
    mapped = zipfile.is_zipfile(path)  # so that the optimiser's state is never read
    try:
        with torch.serialization.safe_globals([argparse.Namespace, *((_Skipped, name) for name in _COUNTS)]):
            return torch.load(path, map_location="cpu", weights_only=True, mmap=mapped)
    except Exception as error:  # torch's unpickler lets through whatever a stray byte raises
        if needed := re.search(r"GLOBAL (\S+)", str(error)):
            reason = f"{path.name} needs {needed[1]}, and loading more than weights and options can run code"
            way_out = "if you trust it, save it again as docs/fairseq.md shows"
            raise refusal(folder, reason, way_out) from error
        reason = f"{path.name} is cut off, or holds something other than weights and options"
        raise refusal(folder, reason, "copy it again") from error


def _table(settings: Any) -> Mapping[str, Any]:
    if isinstance(settings, argparse.Namespace):
        return vars(settings)
    return settings if isinstance(settings, Mapping) else {}


def _flat(settings: Any) -> dict[str, Any]:
    """Hydra's `encoder.layers` is the command line's `encoder_layers`. What is unset is left out."""
    table = _table(settings)
    nested = {
        f"{side}_{name}": value
        for side in ("encoder", "decoder")
        for name, value in _table(table.get(side)).items()
    }
    return {name: value for name, value in (nested | dict(table)).items() if value is not None}
