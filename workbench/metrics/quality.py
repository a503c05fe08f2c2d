"""BLEU, chrF and TER, which are sacrebleu's, and Aiken and Wong's accuracy."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Scorer:
    """A score as counts for each unit and a formula of their sums.

    It keeps to the two methods by which sacrebleu's own significance tests split a score.
    """

    def __init__(self, key: str, language: str = "") -> None:
        from sacrebleu import BLEU, CHRF, TER

        self.key = key
        self._whole: Any
        if key == "bleu":
            # sacrebleu's own choice for Japanese needs MeCab. `force` only silences a warning.
            tokeniser = {"zh": "zh", "ja": "char"}.get(language, "13a")
            self._whole = BLEU(tokenize=tokeniser, force=True)
            self._single = BLEU(tokenize=tokeniser, effective_order=True)
        else:
            self._whole = self._single = {"chrf": CHRF, "ter": TER}[key]()
        self.width: int = self.counts(["a"], ["a"]).shape[1]
        self.signature = str(self._whole.get_signature())

    def counts(self, texts: Sequence[str], references: Sequence[str]) -> NDArray[np.float64]:
        return np.array(self._whole._extract_corpus_statistics(texts, [references]), float)

    def score(self, sums: NDArray[np.float64]) -> float | None:
        return _score(self._whole, sums)

    def unit_scores(self, rows: NDArray[np.float64]) -> list[float | None]:
        """As `sacrebleu --sentence-level` gives them."""
        return [_score(self._single, row) for row in rows]


def _score(metric: Any, counts: NDArray[np.float64]) -> float | None:
    # Each metric's second count is the reference's length.
    return float(metric._compute_score_from_stats(counts.tolist()).score) if counts[1] else None


def accuracy(words: Sequence[str], reference: Sequence[str]) -> float | None:
    """1 − (d + s + i) / max(r, c), where d + s + i is the words missing or extra, whichever are more."""
    if not reference:
        return None
    return (Counter(words) & Counter(reference)).total() / max(len(words), len(reference))


def extra_words(words: Sequence[str], reference: Sequence[str]) -> tuple[str, ...]:
    return tuple(Counter(words) - Counter(reference))
