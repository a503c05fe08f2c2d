"""What fine-tuning does next: its batches, when it validates and when it stops."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

BATCH_PIECES = 1024  # on the longer side, padding included
_RAREST, _COMMONEST = 250, 25  # updates between two validations


@dataclass(frozen=True, slots=True)
class Example:
    source: tuple[int, ...]
    target: tuple[int, ...]

    @property
    def length(self) -> int:
        return max(len(self.source), len(self.target))


@dataclass(frozen=True, slots=True)
class Course:
    fingerprint: str  # of all that saved work must share with this run
    language: str  # of the targets
    device: str
    seed: int
    learning_rate: float
    label_smoothing: float
    sentences: int | None  # the most in a batch
    max_pieces: int
    patience: int
    max_updates: int | None

    def interval(self, epoch: int) -> int:
        """Twice an epoch, within bounds: a small corpus is soon learnt by heart."""
        return max(_COMMONEST, min(epoch // 2, _RAREST))


@dataclass(frozen=True, slots=True)
class Standing:
    interval: int
    patience: int
    limit: int | None
    base_bleu: float
    updates: int = 0
    validated: int = 0  # the update at which it last was
    best_bleu: float = -1.0
    best_update: int = 0
    stale: int = 0  # validations since the best

    @property
    def validates(self) -> bool:
        return self.validated < self.updates and (self.updates % self.interval == 0 or self._at_limit)

    @property
    def finished(self) -> bool:
        return self.validated == self.updates > 0 and (self._at_limit or self.stale >= self.patience)

    @property
    def _at_limit(self) -> bool:
        return self.limit is not None and self.updates >= self.limit

    def scored(self, bleu: float) -> "Standing":
        """A tie spends patience, but its weights are kept: a few pairs cannot show all that was learnt."""
        later = replace(self, validated=self.updates, stale=0 if bleu > self.best_bleu else self.stale + 1)
        return later if bleu < self.best_bleu else replace(later, best_bleu=bleu, best_update=self.updates)


def batches(examples: Sequence[Example], sentences: int | None, chance: random.Random) -> list[list[Example]]:
    """Examples of like length together, in random order. Their number does not depend on chance."""
    found: list[list[Example]] = [[]]
    for example in sorted(chance.sample(examples, len(examples)), key=lambda each: each.length):
        count = len(found[-1])
        if count and ((count + 1) * example.length > BATCH_PIECES or count == sentences):
            found.append([])
        found[-1].append(example)
    chance.shuffle(found)
    return found
