"""Language tags as translation tools write them."""

from collections.abc import Iterable
from functools import lru_cache

from babel.core import get_global

from workbench.book.languages import language_name
from workbench.errors import CopiaError

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


@lru_cache(maxsize=1024)
def primary(tag: str) -> str:
    """One code for `de`, `DE-at`, `de_DE`, `deu` and `ger`."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    code = str(get_global("language_aliases").get(code, code)).partition("_")[0]
    return "no" if code == "nb" else code


def same_language(tag: str, language: str) -> bool:
    return primary(tag) == primary(language)


def lacking(language: str, tags: Iterable[str]) -> CopiaError:
    """The error for a file that has text in the languages `tags` only."""
    found = ", ".join(sorted({primary(tag) for tag in tags} - {""}))
    if not found:
        return CopiaError("it has no text marked with a language; export it again from its program.")
    return CopiaError(
        f"it has no {language_name(language)} text (it has {found}); check the languages or the file."
    )
