"""Telling text that was first written in a language from text that was translated into it."""

from collections.abc import Sequence
from functools import cache
from math import tanh
from pathlib import Path
from typing import Protocol

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.paths import RESOURCES

SHIPPED = RESOURCES / "classifiers"
CARD = "card.json"  # in an encoder's folder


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


def probability(logit: float) -> float:
    return (1 + tanh(logit / 2)) / 2


def damaged(path: Path) -> CopiaError:
    return CopiaError(f"{path} is no classifier, or is damaged; give one that `copia train classifier` made.")


@cache
def _shipped(language: str) -> Classifier | None:
    path = SHIPPED / f"{language}.npz"
    return _load(path) if path.is_file() else None


def _load(path: Path) -> Classifier:
    if not path.exists():
        raise CopiaError(f"There is no classifier {path}; check its name and folder.")
    if (path / CARD).is_file():
        from workbench.tailoring.classifier import encoder

        return encoder.load(path)
    from workbench.tailoring.classifier import fast

    return fast.load(path)
