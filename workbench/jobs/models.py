"""Listing, fetching and removing models and language data, with languages as people type them."""

from dataclasses import dataclass
from pathlib import Path

from workbench.book.languages import language_code
from workbench.engines import cache, models
from workbench.engines.models import Listing, Model
from workbench.errors import CopiaError
from workbench.jobs.engines import text_model
from workbench.language_data import catalogue, fetching
from workbench.language_data.catalogue import Kind, Resource
from workbench.language_data.finding import found_copy
from workbench.progress import Job

__all__ = [
    "DataListing",
    "Listing",
    "Model",
    "fetch_model",
    "list_language_data",
    "list_models",
    "remove_model",
]

_USES = {Kind.PIPELINE: "tagging", Kind.DICTIONARY: "synonyms", Kind.SPELLING: "spelling"}


@dataclass(frozen=True, slots=True)
class DataListing:
    name: str
    use: str  # completes "for ..."
    languages: tuple[str, ...]  # a dictionary has two, in its direction
    licence: str
    size: int  # bytes: on disk if cached, else to download
    cached: bool
    installed: bool  # on the system or in the user's own folder


@dataclass(frozen=True, slots=True)
class FetchedData:
    name: str
    folder: Path


def list_models(source: str | None = None, target: str | None = None) -> list[Listing]:
    """In order of merit. A language left out means any."""
    return models.listings(source and language_code(source), target and language_code(target))


def list_language_data(source: str | None = None, target: str | None = None) -> list[DataListing]:
    """What serves either language, or with both given, those two alone."""
    asked = {language_code(typed) for typed in (source, target) if typed}
    suits = asked.issuperset if len(asked) > 1 else asked.issubset
    return [_listing(resource) for resource in catalogue.resources() if suits(resource.languages)]


def fetch_model(
    name: str | None = None, source: str | None = None, target: str | None = None
) -> Job[Model | FetchedData]:
    """Put in the cache the named model or language data, or the model that translating the pair would use."""
    if resource := catalogue.resource_named(name or ""):
        return FetchedData(resource.name, (yield from fetching.fetch(resource)))
    if model := text_model(name):
        raise CopiaError(f"{model.name} is run by another program, so Copia has nothing to fetch for it.")
    if source and target:
        return (yield from models.obtain(name, language_code(source), language_code(target)))
    if name is None or source or target:
        raise CopiaError(
            "Give a model's name, or both languages, as in `copia models fetch --from en --to de`."
        )
    return (yield from models.fetch(name))


def remove_model(name: str) -> Job[int]:
    """Returns the bytes freed."""
    if resource := catalogue.resource_named(name):
        freed = cache.size(resource.folder)
        fetching.remove(resource)
        return freed
    return (yield from models.remove(name))


def _listing(resource: Resource) -> DataListing:
    cached = resource.folder.exists()
    return DataListing(
        resource.name,
        _USES[resource.kind],
        resource.languages,
        resource.licence,
        cache.size(resource.folder) if cached else resource.download_size,
        cached,
        not cached and found_copy(resource) is not None,
    )
