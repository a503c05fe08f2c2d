"""A translation model with its weights as transformers saves them, which converting does not keep."""

import os
from concurrent.futures import wait
from functools import partial
from operator import methodcaller
from pathlib import Path

from workbench.apart import Apart
from workbench.engines import cache, catalogue, hub
from workbench.engines.building import HEARTBEAT
from workbench.engines.checkpoint import CONFIG, Checkpoint
from workbench.errors import CopiaError
from workbench.progress import Job, Progress

_WHOLE = "copia-revision.txt"  # written last
_FAMILIES = ("marian", "m2m100", "t5")


def obtain_base(name: str) -> Job[Path]:
    """The folder itself, or a model from the hub, which is downloaded once and without any code."""
    name = name.strip()
    if name and os.path.isdir(typed := os.path.expanduser(name)):  # noqa: PTH111, PTH112 (Path's own raise)
        folder = Path(typed).resolve()
        _files(Checkpoint(name, folder), [file.name for file in folder.iterdir()])
        return folder
    name = entry.name if (entry := catalogue.entry_named(name)) else name
    folder = cache.place(name).with_suffix(".pretrained")
    if (folder / _WHOLE).is_file():
        return folder
    failed = "Downloading the model failed ({}); check the free space and try again."
    with Apart(partial(_Download, Checkpoint(name, folder)), failed) as child:
        sized, fetched = child.ask(methodcaller("size")), child.ask(methodcaller("fetch"))
        while wait([sized], HEARTBEAT).not_done:
            yield Progress(f"Looking for {name}")
        total = sized.result()
        while wait([fetched], HEARTBEAT).not_done:
            yield Progress(f"Downloading {name}", min(cache.size(folder), total), total, "bytes")
        fetched.result()
    return folder


def _files(checkpoint: Checkpoint, present: list[str]) -> list[str]:
    if CONFIG not in present or checkpoint.family not in _FAMILIES:
        raise CopiaError(
            f"Copia cannot fine-tune {checkpoint.name}; "
            "give a Marian, M2M100 or T5 model as transformers saves it."
        )
    return [*checkpoint.vocabulary_files(present), *checkpoint.weight_files(present)]


class _Download:
    def __init__(self, checkpoint: Checkpoint) -> None:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        self._folder = checkpoint.folder
        self._repository = hub.look_up(checkpoint.name)
        self._repository.download({CONFIG}.intersection(self._repository.files), self._folder)
        self._files = _files(checkpoint, list(self._repository.files))

    def size(self) -> int:
        return self._repository.size(self._files)

    def fetch(self) -> None:
        self._repository.download(self._files, self._folder)
        (self._folder / _WHOLE).write_text(self._repository.revision, encoding="utf-8")
