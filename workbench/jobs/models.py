"""Listing, fetching and removing translation models, with languages as people type them."""

from workbench.book.languages import language_code
from workbench.engines import models
from workbench.engines.models import Listing, Model
from workbench.errors import CopiaError
from workbench.progress import Job

__all__ = ["Listing", "Model", "fetch_model", "list_models", "remove_model"]


def list_models(source: str | None = None, target: str | None = None) -> list[Listing]:
    """In order of merit. A language left out means any."""
    return models.listings(source and language_code(source), target and language_code(target))


def fetch_model(name: str | None = None, source: str | None = None, target: str | None = None) -> Job[Model]:
    """Put a model in the cache: the named one, or the one that translating the pair would use."""
    if source and target:
        return (yield from models.obtain(name, language_code(source), language_code(target)))
    if name is None or source or target:
        raise CopiaError(
            "Give a model's name, or both languages, as in `copia models fetch --from en --to de`."
        )
    return (yield from models.fetch(name))


def remove_model(name: str) -> Job[int]:
    """Returns the bytes freed."""
    return models.remove(name)
