"""BLEU, chrF and TER, which are sacrebleu's, as counts for each unit and a formula of their sums."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Scorer:
    """Keeps to the two methods by which sacrebleu's own significance tests split a score."""

    def __init__(self, key: str, language: str = "") -> None:
        from sacrebleu.metrics import BLEU, CHRF, TER

        self._metric: Any
        if key == "bleu":
            # Japanese and Korean would need MeCab. `force` only silences a warning about tokenised text.
            tokeniser = {"zh": "zh", "ja": "char"}.get(language, "13a")
            self._metric = BLEU(tokenize=tokeniser, force=True)
        else:
            self._metric = {"chrf": CHRF, "ter": TER}[key]()
        self._metric.num_refs = 1

    @property
    def signature(self) -> str:
        return str(self._metric.get_signature())

    def counts(self, texts: Sequence[str], references: Sequence[str]) -> NDArray[np.float64]:
        return np.array(self._metric._extract_corpus_statistics(texts, [references]), float)

    def score(self, sums: NDArray[np.float64]) -> float:
        return float(self._metric._compute_score_from_stats(sums.tolist()).score)
