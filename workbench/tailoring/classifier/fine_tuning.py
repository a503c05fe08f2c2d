"""Fine-tuning an encoder with Ploeger et al.'s optimiser, learning rate and early stopping."""

import random
from collections.abc import Sequence
from copy import deepcopy

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from workbench.errors import CopiaError
from workbench.progress import Job, Progress
from workbench.tailoring.classifier.encoder import EncoderClassifier
from workbench.tailoring.classifier.examples import Example

_PATIENCE = 3  # passes with no better validation loss
_LARGEST_STEP = 1024  # sentences: the paper's 8 batches of 128
_FEWEST_STEPS = 500  # a pass; a shelf of a few books would otherwise get a handful of updates
_BATCH = 16
_SORTED_TOGETHER = 50 * _BATCH  # so that a batch is mostly text, not padding
_SCORED_TOGETHER = 256


def fine_tune(
    classifier: EncoderClassifier,
    training: Sequence[Example],
    validation: Sequence[Example],
    *,
    epochs: int,
    learning_rate: float,
    seed: int,
) -> Job[None]:
    """Leaves the classifier as it was after the pass with the least validation loss."""
    model, shuffler = classifier.model, random.Random(seed)
    optimiser = torch.optim.Adam(model.parameters(), learning_rate, fused=True)
    accumulated = max(1, min(_LARGEST_STEP, len(training) // _FEWEST_STEPS) // _BATCH)
    least, best_epoch, best = float("inf"), 0, None
    for epoch in range(1, epochs + 1):
        model.train()
        batches, done = _batches(training, shuffler), 0
        for start in range(0, len(batches), accumulated):
            for batch in batches[start : start + accumulated]:
                (_loss(classifier.log_odds([each.text for each in batch]), batch) / accumulated).backward()  # type: ignore[no-untyped-call]
                done += len(batch)
                yield Progress(f"Fine-tuning, pass {epoch}", done, len(training), "sentences")
            optimiser.step()
            optimiser.zero_grad()
        logits = yield from logits_of(classifier, validation, "Validating")
        if (loss := float(_loss(torch.tensor(logits), validation))) < least:
            least, best_epoch, best = loss, epoch, deepcopy(model.state_dict())
        elif epoch - best_epoch >= _PATIENCE:
            break
    if best is None:
        raise CopiaError("Fine-tuning diverged; try a lower --learning-rate.")
    model.load_state_dict(best)


def logits_of(classifier: EncoderClassifier, examples: Sequence[Example], stage: str) -> Job[list[float]]:
    logits: list[float] = []
    for start in range(0, len(examples), _SCORED_TOGETHER):
        logits += classifier.logits([each.text for each in examples[start : start + _SCORED_TOGETHER]])
        yield Progress(stage, len(logits), len(examples), "sentences")
    return logits


def _loss(logits: torch.Tensor, examples: Sequence[Example]) -> torch.Tensor:
    return binary_cross_entropy_with_logits(logits, logits.new_tensor([each.original for each in examples]))


def _batches(examples: Sequence[Example], shuffler: random.Random) -> list[list[Example]]:
    shuffled = shuffler.sample(examples, len(examples))
    batches = []
    for start in range(0, len(shuffled), _SORTED_TOGETHER):
        pool = sorted(shuffled[start : start + _SORTED_TOGETHER], key=lambda each: len(each.text))
        batches += [pool[first : first + _BATCH] for first in range(0, len(pool), _BATCH)]
    shuffler.shuffle(batches)
    return batches
