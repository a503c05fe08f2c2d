"""The trainer that fine-tunes a pretrained model, in a process that cancelling kills."""

from concurrent.futures import wait
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import Any

from workbench.apart import Apart
from workbench.devices import Placed, choose_device, on_device
from workbench.engines.building import HEARTBEAT
from workbench.errors import CopiaError
from workbench.progress import Job, Progress
from workbench.training.lesson import FINE_TUNING, Lesson, Trained, Trainer
from workbench.training.tuning_plan import Standing

_FAILED = "Fine-tuning failed ({}); try again to carry on."


def fine_tune(lesson: Lesson, folder: Path) -> Job[Trained]:
    """A model that ends worse than its base is refused, unless `max_updates` cut the run short."""
    if lesson.base is None:
        raise CopiaError("Fine-tuning needs a model to start from; name one with --base.")
    if lesson.settings.arguments:
        raise CopiaError("Fine-tuning takes no arguments for fairseq; leave them out, or leave out --base.")
    device = yield from on_device(lesson.device, choose_device())
    yield Placed(f"Starting on the {device.name}", device=device)
    with Apart(partial(_pupil, lesson, folder, device.kind), _FAILED) as child:
        standing: Standing
        standing, notice = yield from _asked(child, "begin", Progress("Trying the base model"))
        yield Progress("Trying the base model", notice=notice)
        while not standing.finished:
            progress = Progress("Fine-tuning", standing.updates, lesson.max_updates or 0, "updates")
            standing = yield from _asked(child, "step", progress)
            if standing.validated == standing.updates:
                yield Progress(progress.stage, standing.updates, progress.total, "updates", _told(standing))
        if standing.best_bleu < standing.base_bleu:
            worse = (
                "The fine-tuned model does worse than its base on the validation pairs "
                f"(BLEU {standing.best_bleu:.1f} against {standing.base_bleu:.1f})"
            )
            if lesson.max_updates is None:
                raise CopiaError(f"{worse}; keep to the base, or train on more of your translations.")
            yield Progress("Saving the model", notice=f"{worse}; keep to the base, or allow more updates.")
        prompt = yield from _asked(child, "leave", Progress("Saving the model"))
    return Trained(standing.updates, standing.best_bleu, prompt, standing.base_bleu)


FINE_TUNER = Trainer(FINE_TUNING, "Fine-tune a pretrained model", fine_tune)


def _told(standing: Standing) -> str:
    return (
        f"After {standing.updates:,} updates, the best BLEU on the validation pairs is "
        f"{standing.best_bleu:.1f}; the base model has {standing.base_bleu:.1f}."
    )


def _asked(child: Apart, method: str, progress: Progress) -> Job[Any]:
    answer = child.ask(methodcaller(method))
    yield progress
    while wait([answer], HEARTBEAT).not_done:
        yield progress
    return answer.result()


def _pupil(lesson: Lesson, folder: Path, device: str) -> object:
    from workbench.jobs.training.pupil import Pupil  # only the child needs torch

    return Pupil(lesson, folder, device)
