"""Downloading and converting, in a child process that can be killed at any moment."""

import errno
import multiprocessing
import os
import signal
import threading
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path

from workbench.engines import cache, hub
from workbench.engines.checkpoint import CONFIG, Checkpoint, direction_for, unsupported
from workbench.errors import CopiaError
from workbench.progress import Job, Progress

HEARTBEAT = 0.1  # seconds between two chances to cancel
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS)


@dataclass(frozen=True, slots=True)
class Order:
    name: str
    folder_digest: str | None  # None for a model on the hub
    pair: tuple[str, str] | None  # checked before the weights are downloaded
    workshop: Path  # an empty folder, which the caller clears away


def build(order: Order) -> Job[Path]:
    """Returns the sealed model's folder, inside the workshop."""
    context = multiprocessing.get_context("spawn")
    reports, child_end = context.Pipe(duplex=False)
    child = context.Process(target=_work, args=(order, child_end), daemon=True)
    child.start()
    child_end.close()
    progress = Progress(f"Looking for {order.name}")
    try:
        while True:
            if reports.poll(HEARTBEAT):
                match reports.recv():
                    case Progress() as progress:
                        pass
                    case Path() as folder:
                        return folder
                    case error:
                        raise error
            if progress.unit == "bytes":
                progress = replace(progress, done=min(cache.size(order.workshop), progress.total))
            yield progress
    except (EOFError, BrokenPipeError):
        raise CopiaError(
            f"Preparing {order.name} stopped unexpectedly, perhaps for lack of memory; "
            "close other programs and try again."
        ) from None
    finally:
        child.kill()
        child.join()
        reports.close()


def _work(order: Order, reports: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The libraries' own bars and warnings would tear the caller's progress display.
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        reports.send(_prepare(order, reports))
    except CopiaError as error:
        reports.send(error)
    except Exception as error:  # torch, safetensors and transformers each have their own for a bad file.
        if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
            reports.send(error)
        else:
            detail = " ".join(str(error).split()).partition(". ")[0][:120].rstrip(".")
            reports.send(unsupported(order.name, f"converting it failed ({type(error).__name__}: {detail})"))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _prepare(order: Order, reports: Connection) -> Path:
    if order.folder_digest:
        checkpoint, revision = Checkpoint(order.name, Path(order.name)), order.folder_digest
        _check_pair(checkpoint, order)
    else:
        checkpoint = Checkpoint(order.name, order.workshop / "download")
        revision = _download(checkpoint, order, reports)
    reports.send(Progress(f"Converting {order.name}"))
    from workbench.engines.conversion import convert

    folder = order.workshop / "converted"
    folder.mkdir()
    convert(checkpoint, folder)
    directions, max_pieces = checkpoint.directions(), checkpoint.max_pieces()
    cache.seal(cache.Model(order.name, revision, checkpoint.family, folder, directions, max_pieces))
    return folder


def _download(checkpoint: Checkpoint, order: Order, reports: Connection) -> str:
    """The small files first, since they may show that the weights are not worth fetching."""
    repository = hub.look_up(order.name)
    repository.download({CONFIG}.intersection(repository.files), checkpoint.folder)
    vocabularies = checkpoint.vocabulary_files(repository.files)
    weights = checkpoint.weight_files(repository.files)
    total = repository.size([CONFIG, *vocabularies, *weights])
    reports.send(Progress(f"Downloading {order.name}", total=total, unit="bytes"))
    repository.download(vocabularies, checkpoint.folder)
    _check_pair(checkpoint, order)
    repository.download(weights, checkpoint.folder)
    return repository.revision


def _check_pair(checkpoint: Checkpoint, order: Order) -> None:
    if order.pair:
        direction_for(order.name, checkpoint.directions(), *order.pair)
