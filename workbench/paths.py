"""Where Copia's own data and the user's caches live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent

# A wheel carries the resources inside the package; a checkout keeps them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def cache_folder() -> Path:
    """For what can be fetched or built again, such as converted models."""
    return Path(os.environ.get("COPIA_CACHE") or platformdirs.user_cache_path("copia", appauthor=False))


def data_folder() -> Path:
    """For what the user would miss, such as settings and the sample's project."""
    return Path(os.environ.get("COPIA_DATA") or platformdirs.user_data_path("copia", appauthor=False))
