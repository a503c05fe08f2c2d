"""Training from scratch with real fairseq, which needs an older Python than Copia's."""

import hashlib
import json
import shutil
from concurrent.futures import wait
from functools import partial
from pathlib import Path
from typing import Any

from workbench.apart import Apart
from workbench.devices import AUTO, CUDA, MPS, NO_DRIVER, device_named, preference
from workbench.errors import CopiaError
from workbench.plugins import hookimpl
from workbench.plugins.environment import CondaEnvironment, Environment
from workbench.progress import Job, Progress
from workbench.saving import saved_whole
from workbench.training.lesson import FAIRSEQ, WORK, Lesson, Trained, Trainer
from workbench.training.pieces import joint_vocabulary

_PACKAGES = ("python=3.10", "fairseq=0.12.3")
_ON_CPU = CondaEnvironment("fairseq", "fairseq", (*_PACKAGES, "pytorch=*=cpu*"))
_ON_CUDA = CondaEnvironment("fairseq", "fairseq", (*_PACKAGES, "pytorch=*=cuda*"), "-cuda")
# By the driver, since fairseq has its own torch and Copia's may be a CPU-only build.
_HAS_DRIVER = bool(shutil.which("nvidia-smi"))
ENVIRONMENT = _ON_CUDA if _HAS_DRIVER else _ON_CPU

_PIECES = "sentencepiece.model"
_WARMUP = 4000
_POLL = 0.1  # seconds between two chances to cancel
_AT_ONCE = 5000  # pairs that are split between two chances to cancel


@hookimpl
def copia_trainers() -> list[Trainer]:
    return [Trainer(FAIRSEQ, "fairseq, from scratch", _train)]


def _train(lesson: Lesson, folder: Path) -> Job[Trained]:
    if lesson.base:
        raise CopiaError("fairseq trains from scratch; leave out --base, or choose another trainer.")
    if not (lesson.train and lesson.valid):
        raise CopiaError("fairseq needs pairs both to train and to validate on; give more text.")
    on_cuda = _wants_cuda(lesson)
    environment: Environment = _ON_CUDA if on_cuda or _ON_CUDA.is_made() else _ON_CPU
    yield from environment.provide()
    work = folder.absolute() / WORK / FAIRSEQ
    sides = lesson.source_language, lesson.target_language
    sides = sides if sides[0] != sides[1] else ("src", "tgt")
    try:
        yield from _split(lesson, work, sides)
    except OSError as error:
        raise CopiaError(f"{work} cannot be written ({error.strerror}); choose another folder.") from error
    request = {
        "work": str(work),
        "sides": sides,
        "arguments": [*_arguments(lesson), *([] if on_cuda else ["--cpu"]), *lesson.settings.arguments],
    }

    def progress(answers: list[Any]) -> Progress:
        if not answers:
            return Progress("Starting fairseq")
        nonlocal on_cuda
        last, notice = answers[-1], ""
        if on_cuda and not last["cuda"]:
            on_cuda = False
            notice = f"fairseq trains on the CPU, since the torch of {environment.python()} finds no GPU."
        return Progress("Training", last["updates"], last["most"], "updates", notice)

    way_out = f"check the options that were handed to it, and {work / 'fairseq.log'}"
    answers = yield from environment.follow(Path(__file__).with_name("runner.py"), request, progress, way_out)
    for name, made in (("dict.txt", f"data-bin/dict.{sides[0]}.txt"), (_PIECES, _PIECES)):
        with saved_whole(folder / name, replace=True) as file:
            shutil.copyfile(work / made, file)
    (work / "model.pt").replace(folder / "model.pt")
    return Trained(answers[-1]["updates"], answers[-1]["bleu"])


def _wants_cuda(lesson: Lesson) -> bool:
    asked = preference() if device_named(lesson.device) == AUTO else device_named(lesson.device)
    if asked == MPS:
        raise CopiaError("fairseq cannot train on mps; choose the CPU, or fine-tune a model with --base.")
    if asked == CUDA and not _HAS_DRIVER:
        raise CopiaError(f"fairseq cannot use cuda because {NO_DRIVER}; install one, or choose the CPU.")
    return _HAS_DRIVER and asked in (AUTO, CUDA)


def _arguments(lesson: Lesson) -> list[str]:
    """Ploeger et al.'s settings; where their paper is silent, those of fairseq's example for IWSLT."""
    settings, most = lesson.settings, lesson.max_updates
    options = {
        "arch": "transformer_iwslt_de_en",
        "optimizer": "adam",
        "lr": settings.learning_rate or 5e-4,
        "criterion": "label_smoothed_cross_entropy",
        "label-smoothing": settings.label_smoothing,
        "batch-size": settings.batch_size or 64,
        "patience": settings.patience,
        "best-checkpoint-metric": "bleu",
        "adam-betas": "(0.9, 0.98)",
        "lr-scheduler": "inverse_sqrt",
        "warmup-updates": min(_WARMUP, most // 10 + 1) if most else _WARMUP,
        "dropout": 0.3,
        "weight-decay": 1e-4,
        "eval-bleu-args": json.dumps({"beam": 5, "max_len_a": 1.2, "max_len_b": 10}),
        "eval-bleu-remove-bpe": "sentencepiece",
        "max-update": most or 0,
        "seed": lesson.seed % 2**31,
        "required-batch-size-multiple": 1,
        "num-workers": 0,
        "log-format": "simple",
    }
    switches = (
        "eval-bleu",
        "maximize-best-checkpoint-metric",
        "share-decoder-input-output-embed",
        "skip-invalid-size-inputs-valid-test",
        "no-epoch-checkpoints",
        "load-checkpoint-on-all-dp-ranks",  # torch's guarded loading refuses what one rank would send another
    )
    return [*(f"--{name}={value}" for name, value in options.items()), *(f"--{name}" for name in switches)]


def _split(lesson: Lesson, work: Path, sides: tuple[str, str]) -> Job[None]:
    """Write the pairs as pieces, unless an earlier run did."""
    import sentencepiece

    stage, receipt, digest = "Making the vocabulary", work / "lesson.sha256", hashlib.sha256()
    yield Progress(stage)
    for part in (sides, lesson.settings.vocabulary_size, lesson.seed, *lesson.train, None, *lesson.valid):
        digest.update(ascii(part).encode())
    if receipt.exists():
        if receipt.read_bytes() != digest.hexdigest().encode():
            raise CopiaError(
                f"{work} holds training on other data, or with another seed; choose a new folder."
            )
        return
    work.mkdir(parents=True, exist_ok=True)
    # Apart, since SentencePiece takes minutes over a large corpus and cannot be interrupted.
    with Apart(partial(joint_vocabulary, lesson), "The vocabulary could not be made: {}.") as maker:
        made = maker.ask(bytes)
        while not wait([made], _POLL).done:
            yield Progress(stage)
        (work / _PIECES).write_bytes(model := made.result())
    splitter = sentencepiece.SentencePieceProcessor(model_proto=model)
    for name, pairs in (("train", lesson.train), ("valid", lesson.valid)):
        with (
            (work / f"{name}.{sides[0]}").open("wb") as sources,
            (work / f"{name}.{sides[1]}").open("wb") as targets,
        ):
            for index, pair in enumerate(pairs):
                for side, text in ((sources, pair.tagged_source), (targets, pair.target)):
                    side.write(" ".join(splitter.encode(text, out_type=str)).encode() + b"\n")
                if index % _AT_ONCE == 0:
                    yield Progress(stage)
    with saved_whole(receipt, replace=True) as file:
        file.write_bytes(digest.hexdigest().encode())
