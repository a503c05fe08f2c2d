"""Telling text that was first written in a language from text that was translated into it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.paths import RESOURCES

SHIPPED = RESOURCES / "classifiers"


class Classifier(Protocol):
    name: str  # for a run's record: it differs whenever the weights do
    language: str

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        """For each sentence, the probability that it is original text."""

    def logits(self, texts: Sequence[str]) -> list[float]:
        """The same as log-odds, which do not saturate and can be added to a log-probability."""


def classifier_for(language: str, path: Path | None = None) -> Classifier | None:
    """The trained classifier at `path`, of either kind; or else the shipped one, if the language has one."""
    if path is None:
        return _shipped(language)
    classifier = _load(path)
    if classifier.language != language:
        raise CopiaError(
            f"{path.name} is a classifier for {language_name(classifier.language)}, not "
            f"{language_name(language)}; train one with `copia train classifier --lang {language}`."
        )
    return classifier


@cache
def _shipped(language: str) -> Classifier | None:
    path = SHIPPED / f"{language}.npz"
    return _load(path) if path.is_file() else None


def _load(path: Path) -> Classifier:
    from workbench.tailoring.classifier import fast

    return fast.load(path)
