"""What a user names for comparing, read into volumes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.book.languages import language_code
from workbench.book.structure import REFERENCE, SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing.files import Files, files_volume, system_names
from workbench.jobs.comparing.folders import books_in
from workbench.jobs.comparing.projects import project_volume
from workbench.jobs.comparing.volume import Volume
from workbench.progress import Job
from workbench.project.store import SUFFIX


@dataclass(frozen=True, slots=True)
class Inputs:
    paths: tuple[Path, ...]  # projects and folders; or loose files, one a system
    source: Path | None = None  # for loose files
    references: tuple[Path, ...] = ()
    source_language: str = ""
    language: str = ""
    systems: tuple[str, ...] = ()  # which, and in what order; with none, all
    whole: bool = False  # the files are whole books, and not line-parallel

    def files(self) -> list[Path]:
        """Every file that would be read."""
        books = _books(self)
        return [p for b in books for p in ([b] if isinstance(b, Path) else b.by_rendering().values())]


def read_volumes(inputs: Inputs) -> Job[list[Volume]]:
    volumes = []
    books = _books(inputs)
    undecided = None if any(path.is_dir() for path in inputs.paths) else False
    for book in books:
        if isinstance(book, Path):
            volumes.append((yield from project_volume(book, inputs.systems)))
        else:
            volumes.append(
                (yield from files_volume(_chosen(book, inputs.systems), whole=inputs.whole or undecided))
            )
    return volumes


def distinctly_titled(volumes: Sequence[Volume]) -> list[Volume]:
    counts, seen = Counter(volume.title for volume in volumes), Counter[str]()
    titled = []
    for volume in volumes:
        title = volume.title
        if counts[title] > 1:
            title += f" ({volume.project.stem if volume.project else volume.language})"
        seen[title] += 1
        titled.append(replace(volume, title=title + f" {seen[title]}" * (seen[title] > 1)))
    return titled


def _books(inputs: Inputs) -> list[Path | Files]:
    source, target = (code and language_code(code) for code in (inputs.source_language, inputs.language))
    for path in (*inputs.paths, *inputs.references, *filter(None, [inputs.source])):
        if not path.exists():
            raise CopiaError(f"There is no file or folder {path}; check its name.")
    loose = [path for path in inputs.paths if not path.is_dir() and path.suffix.lower() != SUFFIX]
    if len(loose) == len(inputs.paths):
        return [_loose(inputs, source, target)]
    if loose or inputs.source or inputs.references:
        stray = (*loose, *inputs.references, inputs.source)[0]
        raise CopiaError(
            f"{stray} is a loose file among projects or folders; import it into the project, "
            "put it in the book's folder, or compare only loose files."
        )
    books = [
        book
        for path in inputs.paths
        for book in (books_in(path, source, target) if path.is_dir() else [path])
    ]
    keys = [(b if isinstance(b, Path) else next(iter(b.by_rendering().values()))).resolve() for b in books]
    if twice := [key for key, count in Counter(keys).items() if count > 1]:
        raise CopiaError(f"{twice[0]} would be counted twice; name each book once.")
    return books


def _loose(inputs: Inputs, source: str, target: str) -> Files:
    if not inputs.paths and not inputs.references:
        raise CopiaError("There is nothing to compare; name a project, a folder or translated files.")
    if not target:
        raise CopiaError("The translations' language is not known; give it with --to, as in --to de.")
    if inputs.source and not source:
        raise CopiaError("The source's language is not known; give it with --from, as in --from en.")
    title = (inputs.source or (*inputs.references, *inputs.paths)[0]).stem
    return Files(title, source, target, inputs.source, inputs.references, system_names(inputs.paths))


def _chosen(files: Files, named: Sequence[str]) -> Files:
    names = [name for name in named if name not in (SOURCE, REFERENCE)]
    for name in names:
        if name not in files.systems:
            others = f"choose among {', '.join(files.systems)}" if files.systems else "add a file for it"
            raise CopiaError(f"{files.title} has no system {name!r}; {others}.")
    return replace(files, systems={name: files.systems[name] for name in names}) if named else files
