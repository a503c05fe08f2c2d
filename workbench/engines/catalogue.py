"""The models that Copia knows of, in order of merit, from `resources/models.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from workbench.paths import RESOURCES


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    sources: tuple[str, ...]
    targets: tuple[str, ...]
    licence: str
    download_size: int  # bytes, rounded

    def translates(self, source: str, target: str) -> bool:
        return source != target and source in self.sources and target in self.targets


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "models.toml").read_text(encoding="utf-8"))


def _languages(listed: str) -> tuple[str, ...]:
    return tuple(_tables()["groups"].get(listed, listed).split())


def entries() -> list[Entry]:
    return [
        Entry(
            row["name"],
            _languages(row["from"]),
            _languages(row["to"]),
            row["licence"],
            row["megabytes"] * 10**6,
        )
        for row in _tables()["model"]
    ]


def encoder() -> Entry:
    """The model that alignment uses. It translates nothing."""
    row = _tables()["encoder"]
    return Entry(row["name"], (), (), row["licence"], row["megabytes"] * 10**6)


def encoder_layers() -> int:
    return int(_tables()["encoder"]["layers"])


def entries_for(source: str, target: str) -> list[Entry]:
    return [entry for entry in entries() if entry.translates(source, target)]


def entry_named(typed: str) -> Entry | None:
    """The entry for a name in any letter case, with or without its publisher."""
    for entry in (*entries(), encoder()):
        name = entry.name.casefold()
        if typed.casefold() in (name, name.partition("/")[2]):
            return entry
    return None


def opus_codes(language: str) -> list[str]:
    """What Opus-MT models call a language, the likeliest first: `nl`, `nld`."""
    return [language, *_tables()["tags"].get(language, "").split()]
