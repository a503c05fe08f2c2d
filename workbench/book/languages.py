"""Languages by code, and the rules that `resources/languages` holds for each."""

import tomllib
from functools import cache
from typing import Any

from workbench.errors import CopiaError
from workbench.paths import RESOURCES


@cache
def _tables(topic: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "languages" / f"{topic}.toml").read_text(encoding="utf-8"))


def language_names() -> dict[str, str]:
    return dict(_tables("names"))


def language_name(code: str) -> str:
    return str(_tables("names")[code])


def language_code(typed: str) -> str:
    """The code for what people type: `de`, `DE`, `de-AT`, `de_DE` or `German`."""
    wanted = typed.strip().casefold()
    primary = wanted.replace("_", "-").partition("-")[0]
    for code, name in _tables("names").items():
        if primary == code or wanted == name.casefold():
            return code
    raise CopiaError(f"Copia knows no language {typed!r}; give a code such as en, de, fr, nl or es.")


def rules(topic: str, language: str) -> dict[str, Any]:
    """A language's table in `<topic>.toml`, laid over that file's `[default]` table."""
    tables = _tables(topic)
    return {**tables["default"], **tables.get(language, {})}
