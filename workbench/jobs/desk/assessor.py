"""The open project's classifier, for questions about one sentence's candidates."""

import threading
from collections.abc import Sequence
from functools import partial

from workbench.apart import Apart
from workbench.errors import CopiaError
from workbench.jobs.aim import Aim
from workbench.jobs.originality import classifier_of, needed_classifier, own_file
from workbench.tailoring.classifier import Classifier
from workbench.tailoring.classifier.apart import FAILED


def _probabilities(texts: Sequence[str], classifier: Classifier) -> list[float]:
    return classifier.probabilities(texts)


class Assessor:
    """One thread asks, and any may close it. The user's own may be an encoder, so it runs apart."""

    def __init__(self) -> None:
        self._process: Apart | None = None
        self._path: str | None = None
        self._lock, self._closed = threading.Lock(), False

    def probabilities(self, aim: Aim, language: str, texts: Sequence[str]) -> list[float]:
        """That each text is original. Empty where the language has no classifier."""
        if aim.classifier is None:
            self._stop()
            shipped = classifier_of(aim, language)
            return shipped.probabilities(texts) if shipped else []
        if self._path != aim.classifier:
            self._stop()
        own_file(aim)
        with self._lock:
            if self._closed:
                return []
            if not self._process:
                self._process = Apart(partial(needed_classifier, aim, language), FAILED)
                self._path = aim.classifier
            answer = self._process.ask(partial(_probabilities, texts))
        try:
            return list(answer.result())
        except CopiaError:
            self._stop()  # one that failed to load would go on failing
            raise

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.close()
