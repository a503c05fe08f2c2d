"""A pretrained encoder to fine-tune, from a folder or the hub."""

import re
from pathlib import Path

from workbench.book.languages import rules
from workbench.engines import hub
from workbench.engines.checkpoint import Checkpoint
from workbench.errors import CopiaError
from workbench.progress import Job, Progress
from workbench.tailoring.classifier.encoder import EncoderClassifier, pretrained

_SETTINGS_AND_VOCABULARY = re.compile(r"[\w.-]+\.(json|txt|model)")


def obtain_pretrained(name: str | None, language: str, workshop: Path, seed: int) -> Job[EncoderClassifier]:
    """What is downloaded goes into `workshop`, and includes no code."""
    name = name or str(rules("encoders", language)["encoder"])
    folder = Path(name).expanduser()
    if not folder.is_dir():
        yield Progress(f"Downloading {name}")
        folder = workshop / "pretrained"
        try:
            repository = hub.look_up(name)
            weights = Checkpoint(name, folder).weight_files(repository.files)
            repository.download(
                {*weights, *filter(_SETTINGS_AND_VOCABULARY.fullmatch, repository.files)}, folder
            )
        except hub.Refused as refusal:
            raise CopiaError(
                f"The model hub refused {name}; name another encoder, or a folder, with --encoder."
            ) from refusal
    return pretrained(folder, name, language, seed)
