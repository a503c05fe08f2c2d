"""Finding books in folders: one folder a book, one file a rendering."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from workbench.book.languages import language_code, language_names
from workbench.errors import CopiaError
from workbench.formats import LINES, format_of
from workbench.jobs.comparing.files import Files, system_names
from workbench.project.store import SUFFIX

_REFERENCE = re.compile(r"(ref(erence)?|human)([-_. ]?[a-z0-9])?")
_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying|notes?)\b.*")
_PAIR = re.compile(r"([a-z]{2,3})[-_]([a-z]{2,3})")


def in_order(paths: Iterator[Path]) -> list[Path]:
    """By name, with numbers as numbers, so that gen2 stands before gen10."""

    def key(path: Path) -> list[str | int]:
        return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", path.name.lower()))]

    return sorted((path for path in paths if not path.name.startswith((".", "~$"))), key=key)


def books_in(folder: Path, source_language: str, language: str) -> list[Path | Files]:
    """The folder itself if it is a book's, or else its projects and the books in its folders."""
    if book := _book(folder, source_language, language):
        return [book]
    found: list[Path | Files] = []
    for path in _listed(folder):
        if path.suffix.lower() == SUFFIX:
            found.append(path)
        elif path.is_dir() and (book := _book(path, source_language, language)):
            found.append(book)
    if not found:
        raise CopiaError(
            f"{folder} holds no book; give a folder of projects, or of books that each have a folder "
            "with files such as en.txt and nl.txt, or source.txt and reference.txt."
        )
    return found


def _listed(folder: Path) -> list[Path]:
    try:
        return in_order(folder.iterdir())
    except OSError as error:
        raise CopiaError(f"{folder} cannot be read ({error.strerror}); check its permissions.") from error


def _book(folder: Path, source_language: str, language: str) -> Files | None:
    paths = [path for path in _listed(folder) if _is_text(path)]
    stems = {path: path.stem.lower() for path in paths}
    if not any(
        stem == "source" or stem in language_names() or _REFERENCE.fullmatch(stem) for stem in stems.values()
    ):
        return None
    source_language, language = _languages(folder, source_language, language, set(stems.values()))
    sources = [path for path in paths if stems[path] in ("source", source_language)]
    references = [path for path in paths if stems[path] == language or _REFERENCE.fullmatch(stems[path])]
    references.sort(key=lambda path: stems[path] != language)
    if len(sources) > 1:
        raise CopiaError(f"{folder} has two sources, {sources[0].name} and {sources[1].name}; keep one.")
    others = [path for path in paths if path not in (*sources, *references)]
    # Where outputs are marked as such, as WMT's are, the rest is about the test set.
    systems = [path for path in others if path.name.startswith("sys.")] or [
        path for path in others if stems[path] not in language_names()
    ]
    if sources and not source_language:
        raise CopiaError(f"The language of {sources[0]} is not known; give it with --from.")
    if not references and not systems:
        raise CopiaError(f"{folder} has no translation into {language}; add one, or move the folder away.")
    source = sources[0] if sources else None
    name = folder.resolve().name
    return Files(name, source_language, language, source, tuple(references), system_names(systems))


def _is_text(path: Path) -> bool:
    kind = format_of(path.name)
    readable = kind is not None and (kind.holds_books or kind is LINES)
    return readable and path.is_file() and not _PAPERWORK.fullmatch(path.stem.lower())


def _languages(folder: Path, source: str, target: str, stems: set[str]) -> tuple[str, str]:
    """Those given, or else from a folder named like en-nl, or else the other of two files' names."""
    for name in (folder.resolve().name, folder.resolve().parent.name):
        if pair := _PAIR.fullmatch(name.lower()):
            with suppress(CopiaError):
                named = language_code(pair[1]), language_code(pair[2])
                if source in ("", named[0]) and target in ("", named[1]):
                    return named
    others = (stems & language_names().keys()) - {source, target}
    if bool(source) != bool(target) and len(others) == 1:
        return source or min(others), target or min(others)
    if not target:
        raise CopiaError(f"The languages in {folder} are not known; give them with --from and --to.")
    return source, target
