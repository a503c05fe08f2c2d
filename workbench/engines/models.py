"""A name or a language pair in, a converted model out; and what the cache holds."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import filelock

from workbench.book.languages import language_name
from workbench.engines import cache, catalogue
from workbench.engines.building import HEARTBEAT, Order, build
from workbench.engines.cache import Model
from workbench.engines.checkpoint import Checkpoint, direction_for, wrong_pair
from workbench.engines.hub import Refused
from workbench.errors import CopiaError
from workbench.progress import Job, Progress

__all__ = ["Listing", "Model", "fetch", "listings", "obtain", "remove"]

_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Listing:
    name: str
    sources: tuple[str, ...]  # empty where the model does not say
    targets: tuple[str, ...]
    licence: str  # empty outside the catalogue
    size: int  # bytes: on disk if cached, else to download
    cached: bool


def obtain(name: str | None, source: str, target: str) -> Job[Model]:
    """The named model, or else the catalogue's best for the pair, one in the cache before any other."""
    check_pair(source, target)
    if name is None:
        return (yield from _best(source, target))
    name = _full_name(name)
    entry = catalogue.entry_named(name)
    if entry and not entry.translates(source, target):
        raise wrong_pair(name, source, target)
    return (yield from _provide(name, (source, target)))


def check_pair(source: str, target: str) -> None:
    if source == target:
        raise CopiaError(f"Both languages are {language_name(source)}; choose two different ones.")


def fetch(name: str) -> Job[Model]:
    """The named model, whatever it translates."""
    return (yield from _provide(_full_name(name), None))


def listings(source: str | None = None, target: str | None = None) -> list[Listing]:
    """The catalogue in order of merit, then other cached models; a language left out means any."""
    cached = {model.name: model for model in cache.cached_models()}
    rows = []
    for entry in (*catalogue.entries(), catalogue.encoder()):
        model = cached.pop(entry.name, None)
        size = cache.size(model.folder) if model else entry.download_size
        rows.append(Listing(entry.name, entry.sources, entry.targets, entry.licence, size, bool(model)))
    for model in cached.values():
        sources = tuple(dict.fromkeys(code for way in model.directions for code in way.sources))
        targets = tuple(dict.fromkeys(code for way in model.directions for code in way.targets))
        rows.append(Listing(model.name, sources, targets, "", cache.size(model.folder), True))
    return [
        row
        for row in rows
        if (not source or source in (row.sources or [source]))
        and (not target or target in (row.targets or [target]))
        and (not source or source != target)
        and not ((source or target) and row.name == catalogue.encoder().name)
    ]


def remove(name: str) -> Job[int]:
    """Delete a model's converted copy, never a folder that it came from. Returns the bytes freed."""
    place = cache.place(_full_name(name))
    folders = (place, _workshop(place), place.with_suffix(".pretrained"))
    if not any(folder.exists() for folder in folders):
        raise CopiaError(f"{name} is not in the cache; `copia models` shows what is.")
    with _file_faults():
        lock = yield from _lock(place, name)
        try:
            freed = sum(map(cache.size, folders))
            for folder in folders:
                cache.discard(folder)
        finally:
            lock.release()
    return freed


def _best(source: str, target: str) -> Job[Model]:
    pair = f"{language_name(source)} into {language_name(target)}"
    names = [entry.name for entry in catalogue.entries_for(source, target)]
    if not names:
        raise CopiaError(
            f"The catalogue has no model for {pair}; name one on the hub, or a folder, with --model."
        )
    first = names[0]
    names.sort(key=lambda name: not cache.place(name).exists())
    if names[0] != first:
        notice = f"Using {names[0]}, which is in the cache; `copia models fetch {first}` gets a better model."
        yield Progress(f"Looking for {names[0]}", notice=notice)
    for name, fallback in zip(names, [*names[1:], None], strict=True):
        try:
            return (yield from _provide(name, (source, target)))
        except Refused:
            if fallback:
                notice = f"The model hub refused {name}, so Copia tries {fallback} instead."
                yield Progress(f"Looking for {fallback}", notice=notice)
    raise CopiaError(
        f"The model hub refused every model for {pair} ({', '.join(names)}); "
        "try again later, or give a folder that holds one with --model."
    )


def _full_name(typed: str) -> str:
    """A catalogue name as the catalogue spells it, another hub name as typed, or an absolute path."""
    typed = typed.strip()
    if not typed:
        raise CopiaError("The model's name is empty; give a name from `copia models`, or a folder.")
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises for an unknown user)
    if os.path.isdir(path) or not _HUB_NAME.fullmatch(typed):  # noqa: PTH112 (and for an overlong name)
        return str(path.resolve())
    entry = catalogue.entry_named(typed)
    return entry.name if entry else typed


def _provide(name: str, pair: tuple[str, str] | None) -> Job[Model]:
    with _file_faults():
        digest = (yield from _folder_digest(Path(name))) if Path(name).is_absolute() else None
        order = Order(name, digest, pair, _workshop(cache.place(name)))
        model = (yield from _cached(order)) or (yield from _build_once(order))
    if pair:
        direction_for(name, model.directions, *pair)
    return model


def _folder_digest(folder: Path) -> Job[str]:
    if not folder.is_dir():
        raise CopiaError(
            f"There is no folder {folder}; give a model's folder, or a name from `copia models`."
        )
    return (yield from cache.digest(Checkpoint(str(folder), folder).files()))


def _cached(order: Order) -> Job[Model | None]:
    model = yield from cache.read_intact(cache.place(order.name))
    return model if model and order.folder_digest in (None, model.revision) else None


def _build_once(order: Order) -> Job[Model]:
    place = cache.place(order.name)
    lock = yield from _lock(place, order.name)
    try:
        if model := (yield from _cached(order)):  # Another Copia built it while this one waited.
            return model
        if place.exists():
            fault = "out of date" if order.folder_digest else "damaged"
            notice = f"The cached copy of {order.name} is {fault}, so Copia makes it again."
            yield Progress(f"Looking for {order.name}", notice=notice)
        cache.discard(order.workshop)  # what a killed run left
        order.workshop.mkdir(parents=True)
        converted = yield from build(order)
        cache.discard(place)
        converted.rename(place)
        model = cache.read(place)
        assert model
        return model
    finally:
        cache.discard(order.workshop)
        lock.release()


def _workshop(place: Path) -> Path:
    return place.with_suffix(".unfinished")


def _lock(place: Path, name: str) -> Job[filelock.BaseFileLock]:
    place.parent.mkdir(parents=True, exist_ok=True)
    # A job may be resumed, or closed, by another thread than the one that began it.
    lock = filelock.FileLock(place.with_suffix(".lock"), thread_local=False)
    while True:
        try:
            lock.acquire(timeout=HEARTBEAT)
        except filelock.Timeout:
            yield Progress(f"Waiting for another Copia that is fetching {name}")
        else:
            return lock


@contextmanager
def _file_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CopiaError(
            f"Copia could not use {error.filename or 'its model cache'} ({error.strerror}); check the "
            "permissions and the free space, or set COPIA_CACHE to another folder."
        ) from error
