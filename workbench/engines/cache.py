"""Converted models on disk. A folder is a model once its manifest is in it and it has its final name."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from workbench.engines.checkpoint import Direction
from workbench.paths import cache_folder
from workbench.progress import Job, Progress, finish

_MANIFEST = "copia.json"
_BLOCK = 8 * 2**20  # bytes read between two chances to cancel


@dataclass(frozen=True, slots=True)
class Model:
    name: str  # on the hub, or an absolute folder
    revision: str  # the hub's commit, or a digest of the folder's files
    family: str  # "marian", "m2m100", "t5", "fairseq" or "encoder"
    folder: Path  # the CTranslate2 int8 model and its SentencePiece files
    directions: tuple[Direction, ...]
    max_pieces: int


def place(name: str) -> Path:
    """Where a model is kept. The digest parts names that differ only in case or in their path."""
    readable = re.sub(r"[^A-Za-z0-9_-]+", "-", Path(name).name)[:60]
    digest = hashlib.sha256(name.encode(errors="surrogateescape")).hexdigest()[:12]
    return cache_folder().absolute() / "models" / f"{readable}-{digest}"


def seal(model: Model) -> None:
    """Write the manifest of a finished conversion."""
    manifest = asdict(model) | {"digest": finish(_contents(model.folder))}
    del manifest["folder"]
    (model.folder / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def read(folder: Path) -> Model | None:
    """The model that a folder's manifest describes, its files unchecked."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        directions = tuple(
            Direction(tuple(row["sources"]), tuple(row["targets"]), row["prompt"], row.get("tag", ""))
            for row in manifest["directions"]
        )
        return Model(
            manifest["name"],
            manifest["revision"],
            manifest["family"],
            folder,
            directions,
            manifest["max_pieces"],
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None


def read_intact(folder: Path) -> Job[Model | None]:
    """The model in a folder, if every byte is as it was written: a damaged one can crash CTranslate2."""
    model = read(folder)
    if model is None:
        return None
    sealed = json.loads((folder / _MANIFEST).read_bytes()).get("digest")
    return model if sealed == (yield from _contents(folder)) else None


def cached_models() -> list[Model]:
    folders = sorted((cache_folder().absolute() / "models").glob("*/"))
    return [model for folder in folders if (model := read(folder))]


def size(folder: Path) -> int:
    """Bytes under a folder, in which a download may be renaming files."""
    total = 0
    for path in folder.rglob("*"):
        try:
            total += path.stat().st_size if path.is_file() else 0
        except FileNotFoundError:
            continue
    return total


def discard(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


def digest(files: Iterable[Path]) -> Job[str]:
    summary, block = hashlib.sha256(), memoryview(bytearray(_BLOCK))
    for file in sorted(files):
        summary.update(file.name.encode())
        with file.open("rb") as stream:
            while count := stream.readinto(block):
                summary.update(block[:count])
                yield Progress("Checking the model")
    return summary.hexdigest()


def _contents(folder: Path) -> Job[str]:
    # By pattern, because file managers leave files of their own in any folder that they show.
    patterns = ("model.bin", "config.json", "*vocabulary.json", "tokenizer.json", "*.spm", "*.model")
    return digest(file for pattern in patterns for file in folder.glob(pattern))
