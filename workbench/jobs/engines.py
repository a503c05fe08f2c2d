"""Which engine a model's name picks, and the other machines that this user lets a book go to."""

from collections.abc import Iterator, Sequence
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import regex

from workbench.book.structure import Book
from workbench.engines import models
from workbench.engines.interface import Engine, Offer, Request, TextEngine
from workbench.engines.models import Model
from workbench.engines.search import Search
from workbench.engines.text_process import Ask, Brief, TextModel, TextProcess
from workbench.errors import CopiaError
from workbench.paths import data_folder
from workbench.plugins import hookimpl
from workbench.plugins.calling import blaming
from workbench.plugins.loading import installed
from workbench.progress import Job, Progress

NEURAL = "neural"

_KEYED = regex.compile(r"(?s)(\w{2,})(?::(.*))?")  # one letter is a drive
_TRIALS, _TRIAL = 5, range(15, 300)  # the most sentences that an engine is tried on, and their lengths


@hookimpl
def copia_engines() -> list[Engine]:
    return [Engine(NEURAL, "Neural models", None, obtain=models.obtain)]


def engines() -> Iterator[tuple[str, Engine]]:
    """Each with its plugin's name. The built-in one comes first, before any plugin is loaded."""
    return installed().each("copia_engines", Engine, built_in=copia_engines)


def text_engines() -> list[Engine]:
    return [engine for _, engine in engines() if engine.open]


def text_model(name: str | None) -> TextModel | None:
    """None for a neural model's name. Nothing is started or contacted."""
    plugin, engine, rest = _picked(name)
    if not engine.open:
        return None
    with blaming(plugin):
        host = engine.host(rest or "") if engine.host else ""
    full = f"{engine.key}:{rest}" if rest else engine.key
    return TextModel(full, host, partial(_opened, full))


def obtain(name: str | None, source: str, target: str, *, typed: bool = True) -> Job[Model | TextModel]:
    """A name is `typed` by the user, or else read from a project, which anybody may have made."""
    if model := text_model(name):
        models.check_pair(source, target)
        if typed and not is_allowed(model):
            _hosts().parent.mkdir(parents=True, exist_ok=True)
            with _hosts().open("a", encoding="utf-8") as file:
                file.write(f"{model.host}\n")
        if model.host and is_allowed(model):
            yield Progress(f"Looking for {model.name}", notice=leaving_notice(model.name))
        return model
    _, engine, rest = _picked(name)
    if not engine.obtain:
        raise CopiaError(f"The engine {engine.key} has no way to translate; update its plugin.")
    return (yield from engine.obtain(rest, source, target))


def leaving_notice(name: str) -> str:
    """What to tell the user first, if this model is on another machine. A faulty name sends nothing."""
    with suppress(CopiaError):
        if (model := text_model(name)) and model.host:
            return f"The book will leave this machine: its text goes to {model.host}."
    return ""


def is_allowed(model: TextModel) -> bool:
    return not model.host or (_hosts().exists() and model.host in _hosts().read_text("utf-8").splitlines())


def started(model: TextModel, source: str, target: str) -> TextProcess:
    """The only way from a book to a text engine."""
    if not is_allowed(model):
        raise CopiaError(
            f"This project would send the book to {model.host}, which you have never named, so nothing "
            "was sent; to allow it, type the model's name yourself, after --model or in Translate again with."
        )
    return TextProcess(model, source, target)


def try_out(model: Model | TextModel, source: str, target: str, replaced: Book | None = None) -> Job[None]:
    """Refuse an engine that cannot start, before a project is made or given a new run for it.

    To take the place of a book's earlier translation, it must also translate one of a few sentences.
    """
    if not isinstance(model, TextModel):
        return
    texts = [each.text for each in replaced.segments() if len(each.text.plain) in _TRIAL] if replaced else []
    asks = [Ask((text,), 0) for text in texts[:: len(texts) // _TRIALS + 1]]
    with started(model, source, target) as process:
        for batch in [[ask] for ask in asks] or [[]]:
            answer = process.translate(batch, Brief(), Search(candidates=1))
            while not wait([answer], timeout=0.1).done:
                yield Progress(f"Starting {model.name}")
            if all(answer.result()):
                return
    raise CopiaError(
        f"{model.name} gave no usable translation of the sentences that it was tried on, so the project "
        "stays as it was; choose another model."
    )


def _hosts() -> Path:
    return data_folder() / "hosts.txt"


def _picked(name: str | None) -> tuple[str, Engine, str | None]:
    """The plugin's name, its engine, and the engine's own name for the model."""
    if keyed := _KEYED.fullmatch((name or "").strip()):
        for plugin, engine in engines():
            if engine.key == keyed[1].lower():
                return plugin, engine, (keyed[2] or "").strip() or None
        if keyed[2] is not None and not Path(keyed[0]).is_dir():
            keys = ", ".join(f"{e.key}:{e.example}" if e.example else e.key for _, e in engines())
            raise CopiaError(f"There is no engine {keyed[1]}; install its plugin, or choose from {keys}.")
    return *next(engines()), name


@dataclass(frozen=True, slots=True)
class _Blamed:
    plugin: str
    engine: TextEngine

    def translate(self, requests: Sequence[Request], count: int, seed: int) -> list[list[Offer]]:
        with blaming(self.plugin):
            return self.engine.translate(requests, count, seed)


def _opened(name: str, source: str, target: str) -> TextEngine:
    plugin, engine, rest = _picked(name)
    assert engine.open
    with blaming(plugin):
        return _Blamed(plugin, engine.open(rest or "", source, target))
