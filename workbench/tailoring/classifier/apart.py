"""An encoder in a process of its own: importing torch would hold up every other thread for seconds."""

import weakref
from collections.abc import Sequence
from functools import partial
from operator import attrgetter, methodcaller
from pathlib import Path

from workbench.apart import Apart
from workbench.devices import on_device, preference
from workbench.progress import Job, finish
from workbench.tailoring.classifier import Classifier, classifier_for, probability

FAILED = "The classifier failed ({}); choose it again, or another."


class ClassifierApart:
    """The process ends when nothing refers to this any more."""

    def __init__(self, language: str, path: Path) -> None:
        self._process = Apart(partial(_loaded, language, path, preference()), FAILED)
        close = weakref.finalize(self, self._process.close)
        self.language = language
        try:
            self.name: str = self._process.ask(attrgetter("name")).result()
        except BaseException:
            close()
            raise

    def logits(self, texts: Sequence[str]) -> list[float]:
        return list(self._process.ask(methodcaller("logits", texts)).result())

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        return list(map(probability, self.logits(texts)))


def _loaded(language: str, path: Path, device: str) -> Classifier | None:
    def load() -> Job[Classifier | None]:
        yield from ()
        return classifier_for(language, path)

    return finish(on_device(device, load()))
