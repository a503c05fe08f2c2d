"""Loose files as one book: line-parallel, or whole texts that are not aligned."""

import hashlib
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.book.structure import REFERENCE, SOURCE, Original
from workbench.errors import CopiaError
from workbench.formats import LINES, PLAIN_TEXT, book_from, format_of, read_original, reading
from workbench.jobs.comparing.volume import Origin, Units, Volume
from workbench.jobs.measuring.lines import Lines, evened, line_notes, lines_of
from workbench.progress import Job, Progress


@dataclass(frozen=True, slots=True)
class Files:
    """Which file is what in one book."""

    title: str
    source_language: str
    language: str
    source: Path | None
    references: tuple[Path, ...]
    systems: Mapping[str, Path]  # by name, in order

    def by_rendering(self) -> dict[str, Path]:
        source = {SOURCE: self.source} if self.source else {}
        return source | dict(zip(self.reference_names(), self.references, strict=True)) | dict(self.systems)

    def reference_names(self) -> tuple[str, ...]:
        return tuple(f"{REFERENCE} {n + 1}" if n else REFERENCE for n in range(len(self.references)))


def system_names(paths: Sequence[Path]) -> dict[str, Path]:
    """Each file under the shortest name that tells it from the others."""
    if twice := [path for path, count in Counter(map(os.path.realpath, paths)).items() if count > 1]:
        raise CopiaError(f"{Path(twice[0]).name} is named twice; name each system once.")
    for names in (
        [path.stem.removeprefix("sys.") if format_of(path.name) else path.name for path in paths],
        [path.name for path in paths],
        [path.absolute().parent.name for path in paths],
        [str(path) for path in paths],
    ):
        if len(set(names)) == len(names) and not any(map(_reserved, names)):
            return dict(zip(map(_storable, names), paths, strict=True))
    return {_storable(str(path.absolute())): path for path in paths}


def files_volume(files: Files, *, whole: bool | None) -> Job[Volume]:
    """With `whole` None, the files are line-parallel if most of them have one number of lines."""
    paths, originals, lines = files.by_rendering(), {}, {}
    for name, path in paths.items():
        yield Progress("Reading")
        originals[name] = read_original(path)
        if format_of(path.name) is LINES or (not whole and format_of(path.name) in (PLAIN_TEXT, None)):
            lines[name] = lines_of(originals[name])
            with reading(originals[name]):
                if not lines[name].filled():
                    raise CopiaError("it is empty; choose a file with text in it.")
    if whole is None:
        whole = 2 * _most_alike(list(lines.values())) <= len(paths)
    aligned = not whole and len(lines) == len(paths)
    texts: dict[str, Sequence[str]] = {}
    notes = []
    if not aligned:
        for name, original in originals.items():
            yield Progress("Reading")
            language = files.source_language if name == SOURCE else files.language
            texts[name] = _sentences(original, language)
        notes.append(
            "The texts are whole books, not aligned: what one omits or adds is counted as it stands."
        )
    else:
        named = list(paths.values())
        even = evened(list(zip(named, lines.values(), strict=True)), ", or compare them as whole books")
        texts = dict(zip(paths, map(tuple, even), strict=True))
        notes += map(
            _storable, line_notes(list(zip(named, even, strict=True)), scored=bool(files.references))
        )
    origins = tuple(
        Origin(name, _storable(str(paths[name])), f"sha256:{hashlib.sha256(original.data).hexdigest()}")
        for name, original in originals.items()
    )
    return Volume(
        _storable(files.title),
        files.source_language,
        files.language,
        texts,
        Units.LINES if aligned else Units.UNALIGNED,
        files.reference_names(),
        origins=origins,
        notes=tuple(notes),
    )


def _sentences(original: Original, language: str) -> tuple[str, ...]:
    if format_of(original.name) is LINES:
        return tuple(lines_of(original))
    return tuple(segment.text.plain for segment in book_from(original, language).segments())


def _most_alike(files: Sequence[Lines]) -> int:
    """How many of them can have one length, with or without the blank lines at their ends."""
    spans = [range(each.filled(), len(each) + 1) for each in files]
    return max((sum(one.start in other for other in spans) for one in spans), default=0)


def _reserved(name: str) -> bool:
    return name == SOURCE or name.rstrip("0123456789 ") == REFERENCE


def _storable(name: str) -> str:
    """A file's name may be in an encoding that is not the system's."""
    return name.encode(errors="replace").decode()
