"""The language data that Copia can fetch, from `resources/language-data.toml`."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from workbench.paths import RESOURCES, cache_folder


class Kind(StrEnum):
    PIPELINE = "pipeline"  # spaCy's
    DICTIONARY = "dictionary"  # FreeDict's
    SPELLING = "spelling"  # Hunspell's


@dataclass(frozen=True, slots=True)
class Resource:
    name: str
    kind: Kind
    languages: tuple[str, ...]  # a dictionary has two, in its direction
    licence: str
    download_size: int  # bytes, rounded
    addresses: tuple[str, ...]

    @property
    def folder(self) -> Path:
        """Where it is once it has been fetched."""
        return cache_folder().absolute() / "language-data" / self.name


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "language-data.toml").read_text(encoding="utf-8"))


def resources() -> list[Resource]:
    return [
        Resource(
            name,
            kind,
            tuple(row["languages"].split()),
            row["licence"],
            row["megabytes"] * 10**6,
            tuple(address.format(name=name, **row) for address in _tables()["addresses"][kind]),
        )
        for kind in Kind
        for name, row in _tables()[kind].items()
    ]


def resources_for(kind: Kind, *languages: str) -> list[Resource]:
    return [each for each in resources() if (each.kind, each.languages) == (kind, languages)]


def resource_named(typed: str) -> Resource | None:
    """In any letter case, with hyphens or underscores."""
    by_name = {each.name.replace("_", "-"): each for each in resources()}
    return by_name.get(typed.strip().casefold().replace("_", "-"))


def freedict_pair(source: str, target: str) -> str:
    """As FreeDict names its files: `eng-deu`."""
    return "-".join(_tables()["freedict"].get(code, code) for code in (source, target))
