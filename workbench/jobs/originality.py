"""A project's classifier, and how like original text it finds the candidates."""

import threading
from collections.abc import Iterable
from pathlib import Path

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.jobs.aim import SHIPPED, Aim
from workbench.progress import Job, Progress
from workbench.tailoring.classifier import Classifier, classifier_for
from workbench.tailoring.classifier.apart import ClassifierApart

_BATCH = 256  # texts; an encoder takes a few seconds over them

encoders_apart = threading.Event()  # set by a program that must stay responsive


def own_file(aim: Aim) -> Path | None:
    path = Path(aim.classifier) if aim.classifier else None
    if path and not path.exists():
        raise CopiaError(
            f"There is no classifier at {path}; choose another, or Copia's own (--classifier {SHIPPED})."
        )
    return path


def classifier_of(aim: Aim, language: str) -> Classifier | None:
    """The user's own, or else the shipped one, if the language has one."""
    path = own_file(aim)
    if path and path.is_dir() and encoders_apart.is_set():
        return ClassifierApart(language, path)
    return classifier_for(language, path)


def needed_classifier(aim: Aim, language: str) -> Classifier:
    if (classifier := classifier_of(aim, language)) is None:
        raise CopiaError(
            f"Copia has no classifier of original {language_name(language)} to rank by; make one with "
            "`copia train classifier` and give it as --classifier PATH, or use --method steered."
        )
    return classifier


def originality(classifier: Classifier, texts: Iterable[str]) -> Job[dict[str, float]]:
    """Each text's probability of being original."""
    distinct, found = list(dict.fromkeys(texts)), dict[str, float]()
    for start in range(0, len(distinct), _BATCH):
        yield Progress("Classifying", start, len(distinct), "candidates")
        batch = distinct[start : start + _BATCH]
        found.update(zip(batch, classifier.probabilities(batch), strict=True))
    return found
