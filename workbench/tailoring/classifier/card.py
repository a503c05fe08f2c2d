"""What a classifier learnt from, and how it did on works that it had not seen."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from workbench.tailoring.classifier.examples import Example


@dataclass(frozen=True, slots=True)
class Scores:
    """Original text is the positive class."""

    accuracy: float
    precision: float
    recall: float
    f1: float


PAPER = Scores(0.859, 0.906, 0.802, 0.850)  # Ploeger et al.'s BERTje, on Dutch books and their round trips


def scores(examples: Sequence[Example], logits: Sequence[float]) -> Scores:
    counts = Counter((each.original, logit > 0) for each, logit in zip(examples, logits, strict=True))
    found, missed, mistaken = counts[True, True], counts[True, False], counts[False, True]
    return Scores(
        accuracy=1 - (missed + mistaken) / len(examples),
        precision=found / max(1, found + mistaken),
        recall=found / max(1, found + missed),
        f1=2 * found / max(1, 2 * found + missed + mistaken),
    )


@dataclass(frozen=True, slots=True)
class Source:
    description: str  # such as "round trips through English"
    works: tuple[str, ...]
    words: int


@dataclass(frozen=True, slots=True)
class Card:
    language: str
    kind: str
    sources: tuple[Source, ...]
    seed: int
    tested_on: int  # sentences, half of them original
    scores: Scores

    def json(self) -> str:
        return json.dumps(asdict(self), indent=2)
