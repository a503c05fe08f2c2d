"""Where a language's data is: in the user's own folder, or else fetched, or else on the system."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.language_data.catalogue import Kind, Resource, freedict_pair, resources_for
from workbench.paths import data_folder

_DICTD = ("/usr/share/dictd", "/usr/local/share/dictd")
_HUNSPELL = ("/usr/share/hunspell", "/usr/local/share/hunspell", "/usr/share/myspell", "/Library/Spelling")


class Missing(CopiaError):
    """Says how to get the data. Measures that do not need it can still run."""


@dataclass(frozen=True, slots=True)
class Pipeline:
    name: str
    version: str
    language: str
    folder: Path
    digest: str  # of its description, which has its scores


def own_dictionaries() -> Path:
    return data_folder() / "dictionaries"


def own_pipelines() -> Path:
    return data_folder() / "pipelines"


def pipeline_for(language: str, folder: Path | None = None) -> Pipeline:
    """The one in a given folder, or else the first that is found."""
    found = next(_pipelines(language, [folder] if folder else _pipeline_folders(language)), None)
    if found:
        return found
    name = language_name(language)
    if folder:
        raise Missing(f"{folder} holds no spaCy pipeline for {name}; choose the folder with its config.cfg.")
    raise Missing(
        f"Tagging {name} needs a spaCy pipeline; {_fetch_or(Kind.PIPELINE, language)}"
        f"put one's folder in {own_pipelines()}."
    )


def dictionary_for(source: str, target: str, folder: Path | None = None) -> Path:
    """A FreeDict dictionary's .index file."""
    found = next(_indexes(source, target, [folder] if folder else _dictionary_folders(source, target)), None)
    if found:
        return found
    pair, files = f"{language_name(source)} to {language_name(target)}", freedict_pair(source, target)
    if folder:
        raise Missing(f"{folder} holds no {files}.index; unpack FreeDict's {pair} dictd archive there.")
    raise Missing(
        f"The synonym measures need a dictionary from {pair}; {_fetch_or(Kind.DICTIONARY, source, target)}"
        f"unpack FreeDict's {files} dictd archive in {own_dictionaries()}, or give a list of your own."
    )


def spelling_dictionaries(language: str) -> list[Path]:
    """The .dic files for a language. Of each folder's, the home country's is first."""
    found: dict[str, Path] = {}
    system = os.environ["DICPATH"].split(os.pathsep) if "DICPATH" in os.environ else _HUNSPELL
    for folder in (own_dictionaries(), *_fetched(Kind.SPELLING, language), *map(Path, filter(None, system))):
        files = [p for p in folder.glob("*.dic") if re.split("[_-]", p.stem.lower())[0] == language]
        home = (language, f"{language}_{language}")
        for path in sorted(files, key=lambda path: (path.stem.lower()[:5] not in home, path.stem)):
            if path.with_suffix(".aff").is_file():
                found.setdefault(path.stem, path)
    return list(found.values())


def how_to_get_spelling(language: str) -> str:
    return (
        f"To have {language_name(language)} spelling checked, {_fetch_or(Kind.SPELLING, language)}"
        f"put a Hunspell dictionary's .dic and .aff files in {own_dictionaries()}."
    )


def found_copy(resource: Resource) -> Path | None:
    """The folder in which the catalogue's resource is found, however it came there."""
    language, *_ = languages = resource.languages
    if resource.kind is Kind.PIPELINE:
        pipelines = _pipelines(language, _pipeline_folders(language))
        return next((each.folder for each in pipelines if each.name == resource.name), None)
    if resource.kind is Kind.DICTIONARY:
        files = _indexes(language, languages[1], _dictionary_folders(language, languages[1]))
    else:
        variety = resource.name.removeprefix("hunspell-").replace("-", "_")
        files = (path for path in spelling_dictionaries(language) if path.stem.lower().startswith(variety))
    return next((path.parent for path in files), None)


def _fetched(kind: Kind, *languages: str) -> list[Path]:
    return [resource.folder for resource in resources_for(kind, *languages)]


def _fetch_or(kind: Kind, *languages: str) -> str:
    return "".join(
        f"run `copia models fetch {each.name}`, or " for each in resources_for(kind, *languages)[:1]
    )


def _pipeline_folders(language: str) -> list[Path]:
    # Installed pipelines are Python packages, but their data loads without their code.
    installed = (
        folder for place in sys.path if place for folder in sorted(Path(place).glob(f"{language}_core_*"))
    )
    return [own_pipelines(), *_fetched(Kind.PIPELINE, language), *installed]


def _pipelines(language: str, folders: Iterable[Path]) -> Iterator[Pipeline]:
    for config in _within(folders, "config.cfg", depth=3):
        try:
            description = config.with_name("meta.json").read_bytes()
            meta, digest = json.loads(description), hashlib.sha256(description).hexdigest()
            name = f"{meta['lang']}_{meta['name']}"
            found = Pipeline(name, meta["version"], meta["lang"], config.parent, digest)
        except (OSError, ValueError, KeyError, TypeError):
            continue
        if found.language == language:
            yield found


def _dictionary_folders(source: str, target: str) -> list[Path]:
    return [own_dictionaries(), *_fetched(Kind.DICTIONARY, source, target), *map(Path, _DICTD)]


def _indexes(source: str, target: str, folders: Iterable[Path]) -> Iterator[Path]:
    return _within(folders, f"*{freedict_pair(source, target)}.index", depth=2)


def _within(folders: Iterable[Path], pattern: str, depth: int) -> Iterator[Path]:
    """As deep as unpacking a publisher's archive may put it."""
    for folder in folders:
        for level in range(depth + 1):
            yield from sorted(folder.glob("*/" * level + pattern))
