"""Downloading and converting, in a child process that can be killed at any moment."""

import errno
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from workbench.engines import cache, hub
from workbench.engines.checkpoint import CONFIG, Checkpoint, direction_for, unsupported
from workbench.errors import CopiaError
from workbench.progress import Job, Progress

HEARTBEAT = 0.1  # seconds between two chances to cancel
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS)

Report = Progress | Path | Exception  # from the child: a new stage, the finished folder, or why there is none


@dataclass(frozen=True, slots=True)
class Order:
    name: str
    folder_digest: str | None  # None for a model on the hub
    pair: tuple[str, str] | None  # checked before the weights are downloaded
    workshop: Path  # an empty folder, which the caller clears away


def build(order: Order) -> Job[Path]:
    """Returns the sealed model's folder, inside the workshop."""
    reports: queue.SimpleQueue[Report] = queue.SimpleQueue()
    progress = Progress(f"Looking for {order.name}")
    # Not multiprocessing, whose spawn would run the caller's script a second time.
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # The libraries' bars and warnings would tear the caller's display.
        env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"},
        start_new_session=True,  # Ctrl+C is for the caller, which then kills the child.
    ) as child:
        assert child.stdin and child.stdout
        listener = threading.Thread(target=_listen, args=(child.stdout, reports, order.name), daemon=True)
        listener.start()
        try:
            os.write(child.stdin.fileno(), pickle.dumps(order))
            while True:
                with suppress(queue.Empty):
                    report = reports.get(timeout=HEARTBEAT)
                    if isinstance(report, Exception):
                        raise report
                    if isinstance(report, Path):
                        return report
                    progress = report
                if progress.unit == "bytes":
                    progress = replace(progress, done=min(cache.size(order.workshop), progress.total))
                yield progress
        finally:
            child.kill()
            child.wait()
            listener.join()


def _listen(pipe: IO[bytes], reports: queue.SimpleQueue[Report], name: str) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            reports.put(pickle.load(pipe))
    reports.put(
        CopiaError(
            f"Preparing {name} stopped unexpectedly, perhaps for lack of memory; "
            "close other programs and try again."
        )
    )


def _work() -> None:
    order = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_caller, daemon=True).start()
    pipe = os.dup(1)
    os.dup2(2, 1)  # What a library prints must not reach the pipe.

    def tell(report: Report) -> None:
        os.write(pipe, pickle.dumps(report))

    try:
        tell(_prepare(order, tell))
    except CopiaError as error:
        tell(error)
    except Exception as error:  # torch, safetensors and transformers each have their own for a bad file.
        if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
            tell(error)
        else:
            detail = " ".join(str(error).split()).partition(". ")[0][:120].rstrip(".")
            tell(unsupported(order.name, f"converting it failed ({type(error).__name__}: {detail})"))


def _end_with_caller() -> None:
    os.read(0, 1)  # returns when the caller's end of the pipe closes, however it died
    os._exit(1)


def _prepare(order: Order, tell: Callable[[Report], None]) -> Path:
    if order.folder_digest:
        checkpoint, revision = Checkpoint(order.name, Path(order.name)), order.folder_digest
        _check_pair(checkpoint, order)
    else:
        checkpoint = Checkpoint(order.name, order.workshop / "download")
        revision = _download(checkpoint, order, tell)
    tell(Progress(f"Converting {order.name}"))
    from workbench.engines.conversion import convert

    folder = order.workshop / "converted"
    folder.mkdir()
    convert(checkpoint, folder)
    directions, max_pieces = checkpoint.directions(), checkpoint.max_pieces()
    cache.seal(cache.Model(order.name, revision, checkpoint.family, folder, directions, max_pieces))
    return folder


def _download(checkpoint: Checkpoint, order: Order, tell: Callable[[Report], None]) -> str:
    """The small files first, since they may show that the weights are not worth fetching."""
    repository = hub.look_up(order.name)
    repository.download({CONFIG}.intersection(repository.files), checkpoint.folder)
    vocabularies = checkpoint.vocabulary_files(repository.files)
    weights = checkpoint.weight_files(repository.files)
    total = repository.size([CONFIG, *vocabularies, *weights])
    tell(Progress(f"Downloading {order.name}", total=total, unit="bytes"))
    repository.download(vocabularies, checkpoint.folder)
    _check_pair(checkpoint, order)
    repository.download(weights, checkpoint.folder)
    return repository.revision


def _check_pair(checkpoint: Checkpoint, order: Order) -> None:
    if order.pair:
        direction_for(order.name, checkpoint.directions(), *order.pair)


if __name__ == "__main__":
    _work()
