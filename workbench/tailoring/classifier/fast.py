"""The fast classifier: a weight for each hashed n-gram, summed over the sentence."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.errors import CopiaError
from workbench.tailoring.classifier.ngrams import ngrams


class FastClassifier:
    def __init__(self, language: str, keys: NDArray[np.uint32], weights: NDArray[np.float16]) -> None:
        self.language = language
        self.name = f"fast-{language}-{zlib.crc32(keys.tobytes() + weights.tobytes()):08x}"
        self._keys, self._weights = keys, weights

    def logits(self, texts: Sequence[str]) -> list[float]:
        if not texts:
            return []
        found = ngrams(texts, self.language)
        places = np.searchsorted(self._keys, found.keys).clip(max=len(self._keys) - 1)
        weights = self._weights[places] * (self._keys[places] == found.keys)
        return list(map(float, np.bincount(found.sentences, weights, len(texts))))

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        return list(map(float, (1 + np.tanh(np.array(self.logits(texts)) / 2)) / 2))


def load(path: Path) -> FastClassifier:
    try:
        with np.load(path, allow_pickle=False) as stored:
            return FastClassifier(str(stored["language"]), stored["keys"], stored["weights"])
    except Exception as error:
        raise CopiaError(f"{path} is not a classifier, or is damaged; train it again.") from error
