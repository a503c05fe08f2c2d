"""The fast classifier: a weight for each hashed n-gram, summed over the sentence."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.tailoring.classifier import damaged, probability
from workbench.tailoring.classifier.card import Card
from workbench.tailoring.classifier.ngrams import ngrams

_FORMAT = 1  # changes with the way that n-grams are hashed
_BATCH = 5000  # sentences


class FastClassifier:
    """Nothing is divided by length, so changing a word moves the log-odds alike in any sentence."""

    def __init__(
        self, language: str, keys: NDArray[np.uint32], weights: NDArray[np.float16], bias: float = 0.0
    ) -> None:
        """`keys` ascend."""
        self.language = language
        self.name = f"fast-{language}-{zlib.crc32(keys.tobytes() + weights.tobytes()):08x}"
        self._keys, self._weights, self._bias = keys, weights, bias

    def with_bias(self, bias: float) -> "FastClassifier":
        return FastClassifier(self.language, self._keys, self._weights, bias)

    def logits(self, texts: Sequence[str]) -> list[float]:
        logits: list[float] = []
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            found = ngrams(batch, self.language)
            places = np.searchsorted(self._keys, found.keys).clip(max=len(self._keys) - 1)
            weights = self._weights[places] * (self._keys[places] == found.keys)
            logits += map(float, self._bias + np.bincount(found.sentences, weights, len(batch)))
        return logits

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        return list(map(probability, self.logits(texts)))

    def save(self, path: Path, card: Card) -> None:
        with path.open("wb") as file:  # given a name, NumPy would add its own suffix
            np.savez_compressed(
                file,
                format=_FORMAT,
                language=self.language,
                keys=self._keys,
                weights=self._weights,
                bias=self._bias,
                card=card.json(),
            )


def load(path: Path) -> FastClassifier:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            if int(stored["format"]) != _FORMAT:
                raise CopiaError(f"Another version of Copia made the classifier {path}; train it again.")
            language, keys, weights = str(stored["language"]), stored["keys"], stored["weights"]
            bias = float(stored["bias"])
        language_name(language)
    except CopiaError:
        raise
    except Exception as error:  # NumPy passes on whatever zipfile, zlib and its own parser raise.
        raise damaged(path) from error
    shaped = (keys.dtype, weights.dtype, keys.ndim, keys.shape) == (np.uint32, np.float16, 1, weights.shape)
    if not (shaped and keys.size and np.isfinite(weights + bias).all() and (keys[:-1] < keys[1:]).all()):
        raise damaged(path)
    return FastClassifier(language, keys, weights, bias)
