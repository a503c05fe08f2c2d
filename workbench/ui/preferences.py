"""What the window remembers between one opening and the next. It holds no text of any book."""

import json
from typing import Any

from PySide6.QtCore import QSettings

from workbench.paths import data_folder


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Any) -> Any:
    """What was remembered under a key, if it is of the default's type."""
    try:
        value = json.loads(str(_settings().value(key, "")))
    except ValueError:
        return default
    return value if isinstance(value, type(default)) else default


def remember(key: str, value: Any) -> None:
    _settings().setValue(key, json.dumps(value))
