"""Runs in fairseq's environment, where Copia cannot be imported.

It is `fairseq-preprocess` and `fairseq-train`, with what they lack to carry on after a kill.
"""

import argparse
import json
import logging
import multiprocessing
import os
import shutil
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy
import torch
from fairseq import checkpoint_utils, options, utils
from fairseq.dataclass.utils import convert_namespace_to_omegaconf
from fairseq.distributed import utils as distributed
from fairseq.file_io import PathManager
from fairseq_cli import preprocess, train

_SAVING = {False: 100, True: 1000}  # updates between two checkpoints, by whether a GPU makes them
_TELLING = 0.5  # seconds between two reports of progress
_PATIENCE = "copia_patience"  # in a checkpoint: the best score, and the validations since

logging.basicConfig(format="%(asctime)s | %(message)s", level=logging.INFO, stream=sys.stdout, force=True)
if hasattr(torch.serialization, "add_safe_globals"):  # fairseq is older than torch's guarded loading
    _dtypes = [type(numpy.dtype(kind)) for kind in ("int64", "float32", "float64")]  # of BLEU's counts
    _arrays: list[Any] = [numpy.ndarray, numpy.zeros(0).__reduce__()[0], numpy.dtype, *_dtypes]
    torch.serialization.add_safe_globals([argparse.Namespace, *_arrays])


class _Finished(Exception):
    """The checkpoint is the last. Left alone, fairseq would train on from it."""


class _Run:
    """One process's training. It stands in for two of fairseq's functions, and calls them."""

    def __init__(self, answered: Path) -> None:
        self._answered, self._told = answered, 0.0
        self._load, self._validate_and_save = checkpoint_utils.load_checkpoint, train.validate_and_save
        self._patience = vars(train.should_stop_early)  # which fairseq forgets at a restart
        self._trainer: Any = None

    def load(self, cfg: Any, trainer: Any, **settings: Any) -> Any:
        state, epochs = self._load(cfg, trainer, **settings)
        self._trainer, save = trainer, trainer.save_checkpoint
        trainer.save_checkpoint = lambda name, extra: save(name, {**extra, _PATIENCE: dict(self._patience)})
        self._patience.update((state or {}).get(_PATIENCE, {}))
        self.tell()
        if 0 < cfg.patience <= self._patience.get("num_runs", 0):
            raise _Finished
        if 0 < trainer.cfg.optimization.max_update <= trainer.get_num_updates():
            raise _Finished
        return state, epochs

    def after_update(self, cfg: Any, trainer: Any, task: Any, epochs: Any, *rest: Any) -> Any:
        updates = trainer.get_num_updates()
        # With little data, three epochs pass before the learning rate has risen and BLEU has left zero.
        warming = updates < getattr(cfg.lr_scheduler, "warmup_updates", 0)
        if warming or (cfg.optimization.max_update and not self._patience.get("best")):
            self._patience.clear()
        if time.monotonic() - self._told > _TELLING:
            self.tell()
        scores, should_stop = self._validate_and_save(cfg, trainer, task, epochs, *rest)
        # fairseq's own saving within an epoch validates too, and so would use up the patience.
        if scores[0] is None and not should_stop and updates % _SAVING[trainer.cuda] == 0:
            checkpoint_utils.save_checkpoint(cfg.checkpoint, trainer, epochs, None)
        return scores, should_stop

    def tell(self) -> None:
        cfg, self._told = self._trainer.cfg, time.monotonic()
        if cfg.distributed_training.device_id and not cfg.distributed_training.distributed_no_spawn:
            return  # one process speaks for the machine
        best = getattr(checkpoint_utils.save_checkpoint, "best", None)
        answer = {
            "updates": self._trainer.get_num_updates(),
            "most": cfg.optimization.max_update,
            "cuda": self._trainer.cuda,
            "bleu": best if cfg.checkpoint.best_checkpoint_metric == "bleu" else None,
        }
        with self._answered.open("a", encoding="utf-8") as answers:
            answers.write(json.dumps(answer) + "\n")


def main(asked: Path, answered: Path) -> None:
    threading.Thread(target=_end_with_copia, daemon=True).start()
    request = json.loads(asked.read_bytes())
    work = Path(request["work"])
    os.dup2(os.open(work / "fairseq.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666), 1)
    sides = [f"--source-lang={request['sides'][0]}", f"--target-lang={request['sides'][1]}"]
    data = work / "data-bin"
    sys.argv = [
        "fairseq-train",
        str(data),
        *sides,
        f"--save-dir={work / 'checkpoints'}",
        *request["arguments"],
    ]
    arguments = options.parse_args_and_arch(options.get_training_parser())
    if (saved := Path(arguments.save_dir)) != work / "checkpoints":
        # fairseq carries on from whatever it finds there: an earlier generation, or another run's model.
        arguments.save_dir = str(saved / f"copia-{(work / 'lesson.sha256').read_text()[:12]}")
    if not data.exists():
        _binarize(work, sides).rename(data)
    distributed.call_main(convert_namespace_to_omegaconf(arguments), _train, answered=answered)
    _export(Path(arguments.save_dir), work / "model.pt")


def _binarize(work: Path, sides: list[str]) -> Path:
    partial = work / "data-bin.partial"
    shutil.rmtree(partial, ignore_errors=True)
    places = [f"--trainpref={work / 'train'}", f"--validpref={work / 'valid'}", f"--destdir={partial}"]
    preprocess.main(options.get_preprocessing_parser().parse_args([*sides, *places, "--joined-dictionary"]))
    return partial


def _train(cfg: Any, answered: Path) -> None:
    """In each of the processes that fairseq starts."""
    run = _Run(answered)
    checkpoint_utils.load_checkpoint, train.validate_and_save = run.load, run.after_update
    PathManager.copy = _copy_whole
    told = train.get_valid_stats  # which has no BLEU for a model that writes nothing yet
    train.get_valid_stats = lambda cfg, by, stats, *rest: told(cfg, by, {"bleu": 0.0, **stats}, *rest)
    utils.split_paths = lambda path: [path]  # a folder's name may have a colon in it
    with suppress(_Finished):
        train.main(cfg)
    run.tell()


def _copy_whole(source: str, copy: str, overwrite: bool) -> Path:
    """fairseq copies its best checkpoint straight over its last, which a kill would leave cut off."""
    return Path(shutil.copyfile(source, f"{copy}.tmp")).replace(copy)


def _export(checkpoints: Path, model: Path) -> None:
    """The best checkpoint, less the two thirds that only training needs."""
    best = checkpoints / "checkpoint_best.pt"
    if not (best.exists() or (best := best.with_name("checkpoint_last.pt")).exists()):
        raise FileNotFoundError(f"{checkpoints} has no checkpoint, and all machines must share --save-dir")
    state = torch.load(best, map_location="cpu")
    state.pop("last_optimizer_state", None)
    state["extra_state"].pop("metrics", None)
    torch.save(state, model)


def _end_with_copia() -> None:
    os.read(0, 1)  # returns when Copia's end of the pipe closes, however it died
    for child in multiprocessing.active_children():
        child.kill()
    os._exit(1)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
