"""Runs in COMET's environment, where Copia cannot be imported."""

import hashlib
import json
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path

from comet import load_from_checkpoint
from huggingface_hub import snapshot_download

_AT_ONCE = 128  # units between two reports of progress


def main(asked: Path, answered: Path) -> None:
    request = json.loads(asked.read_bytes())
    name, units = request["model"], request["units"]
    if Path(name).is_absolute():
        checkpoint = Path(name)
        name = checkpoint.parents[1].name
    else:
        # COMET's own download_model reports a lost connection as a model that it does not support.
        checkpoint = Path(snapshot_download(name), "checkpoints", "model.ckpt")
    model = load_from_checkpoint(str(checkpoint))
    with answered.open("a", encoding="utf-8", buffering=1) as answers:
        signature = f"model:{name}-{_digest(checkpoint)}|unbabel-comet:{version('unbabel-comet')}"
        print(json.dumps(signature), file=answers)
        for start in range(0, len(units), _AT_ONCE):
            for score in model.predict(units[start : start + _AT_ONCE], gpus=0, progress_bar=False).scores:
                print(json.dumps(score), file=answers)


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for block in iter(partial(file.read, 1 << 20), b""):
            digest.update(block)
    return digest.hexdigest()[:12]


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
