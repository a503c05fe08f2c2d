"""Sentence pairs from the projects, memories, tables and line-parallel files that a user names."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.book.languages import language_name
from workbench.book.link import WEAK
from workbench.book.structure import DRAFT, REFERENCE, Book, ParagraphKind, Rendering
from workbench.errors import CopiaError
from workbench.formats import XLIFF, format_of, read_original, units_from
from workbench.jobs.new import names_project
from workbench.jobs.provenance import reference_is_model_written
from workbench.jobs.training import columns
from workbench.progress import Job, Progress
from workbench.project.store import SUFFIX, open_project
from workbench.training.card import Source
from workbench.training.folder import files_under
from workbench.training.lesson import ORIGINAL, Pair
from workbench.training.preparing import normalised_pairs

_STAGE = "Reading"
_TRAINING = re.compile(r"train(ing)?(?![a-z])", re.I)
_HELD_OUT = re.compile(r"(test|tst|newstest|dev|devtest|newsdev|val|valid|validation)(?![a-z])", re.I)


@dataclass(frozen=True, slots=True)
class Corpus:
    pairs: tuple[Pair, ...]  # normalised; tagged ORIGINAL where a file shows that the target came first
    sources: tuple[Source, ...]
    dropped: Counter[str]


def read_corpus(places: Sequence[Path], source: str, target: str, role: str = "data") -> Job[Corpus]:
    given: list[Path] = []
    for place in places:
        within = _files(place, source, target)
        if held := _held_out(within):
            if role == "test":
                raise CopiaError(f"{place} holds training data too; give --test the test set's own files.")
            names = ", ".join(path.name for path in held)
            yield Progress(_STAGE, notice=f"Left out {names} in {place}, as kept for testing.")
        given += (path for path in within if path not in held)
    parts = list(_parts(given, source, target))
    pairs: list[Pair] = []
    sources, dropped = [], Counter[str]()
    for done, files in enumerate(parts):
        yield Progress(_STAGE, done, len(parts), "files")
        name = " + ".join(path.name for path in files)
        if len(files) == 2:
            found = yield from columns.line_pairs(*files, source, target)
        elif names_project(files[0]):
            found = yield from _project_pairs(files[0], source, target, dropped)
        elif _holds_units(files[0]):
            found = _unit_pairs(files[0], source, target, dropped)
        else:
            found = yield from columns.table_pairs(files[0], source, target)
        found = normalised_pairs((p for p in found if p.source.strip() or p.target.strip()), source, target)
        if not any(pair.source and pair.target for pair in found):
            raise CopiaError(f"{name} has no sentence with a translation; leave it out, or check the file.")
        pairs += found
        sources.append(source_of(name, role, [f"{pair.source}\t{pair.target}" for pair in found]))
    return Corpus(tuple(pairs), tuple(sources), dropped)


def source_of(name: str, role: str, lines: Sequence[str]) -> Source:
    digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()
    return Source(name.encode(errors="replace").decode(), role, len(lines), digest)


def _holds_units(path: Path) -> bool:
    known = format_of(path.name)
    return bool(known and known.holds_units)


def _held_out(files: Sequence[Path]) -> list[Path]:
    """The test and validation sets of a folder that has a training set."""
    parted = any(_TRAINING.match(path.name) for path in files)
    return [path for path in files if parted and _HELD_OUT.match(path.name)]


def _parts(files: Sequence[Path], source: str, target: str) -> Iterator[tuple[Path, ...]]:
    """Each file that holds both languages, and each two that hold one apiece."""
    halves = []
    for path in dict.fromkeys(files):
        if names_project(path) or _holds_units(path) or columns.is_table(path):
            yield (path,)
        else:
            halves.append(path)
    yield from columns.coupled(halves, source, target)


def _files(place: Path, source: str, target: str) -> list[Path]:
    """A file itself; or what has the languages among a folder's files, or among those with a prefix."""
    if place.is_file():
        return [place]
    if not place.is_dir():
        beside = sorted(place.parent.iterdir()) if place.parent.is_dir() else []
        stem = place.name.rstrip("._-")
        found = [p for p in beside if (side := columns.side_of(p, source, target)) and side.prefix == stem]
        if not found:
            raise CopiaError(
                f"There is no file {place}, nor {place}.{source} and {place}.{target}; check its name."
            )
        return found
    found = [
        path
        for path in files_under(place)
        if path.suffix.lower() in (SUFFIX, *columns.TABLES)
        or _holds_units(path)
        or ((side := columns.side_of(path, source, target)) and side.prefix != "dict")  # which is fairseq's
    ]
    if not found:
        raise CopiaError(
            f"{place} has no project, TMX, XLIFF, table or files named like train.{source} and "
            f"train.{target}; choose another folder."
        )
    return found


def _project_pairs(path: Path, source: str, target: str, dropped: Counter[str]) -> Job[list[Pair]]:
    """The confirmed draft, and the reference where it is well aligned. Never the machine's own text."""
    with open_project(path) as project:
        languages = project.source_language, project.target_language
        if set(languages) != {source, target}:
            own, wanted = (" and ".join(map(language_name, each)) for each in (languages, (source, target)))
            raise CopiaError(
                f"{path.name} is in {own}, not {wanted}; check --from and --to, or leave it out."
            )
        book, confirmed = project.book(), project.drafts.confirmed()
        drafted = _spans(book, project.renderings.get(DRAFT))
        pairs = [pair for first, pair in drafted if first in confirmed]
        alignment = project.alignments.get(REFERENCE)
        weak = {n for k in (alignment.links if alignment else ()) if k.confidence < WEAK for n in k.sources}
        for first, pair in _spans(book, project.renderings.get(REFERENCE)):
            if first in weak:
                dropped["weakly aligned"] += 1
            else:
                pairs.append(pair)
        model_written = reference_is_model_written(project)
    if not pairs:
        raise CopiaError(
            f"{path.name} has no reference and no confirmed draft to learn from; confirm its sentences, or "
            f"add your translation with `copia import {path.name} FILE --as reference`."
        )
    if model_written:
        yield Progress(_STAGE, notice=f"The reference in {path.name} was written by a model.")
    return pairs if languages[0] == source else [Pair(p.target, p.source, ORIGINAL) for p in pairs]


def _spans(book: Book, texts: Rendering) -> list[tuple[int, Pair]]:
    """Each text by its first segment. The empty ones after it were translated together with it."""
    spans: list[tuple[int, Pair]] = []
    runs_on = False
    for paragraph in book.paragraphs():
        for segment in paragraph.segments:
            text = texts.get(segment.id)
            if text is None or paragraph.kind is ParagraphKind.VERBATIM:
                runs_on = False
            elif text.plain:
                spans.append((segment.id, Pair(segment.text.plain, text.plain)))
                runs_on = True
            elif runs_on:
                first, pair = spans[-1]
                spans[-1] = first, replace(pair, source=f"{pair.source} {segment.text.plain}")
    return spans


def _unit_pairs(path: Path, source: str, target: str, dropped: Counter[str]) -> list[Pair]:
    """In a file that marks any unit as confirmed, the others are drafts or a machine's."""
    original, turned = read_original(path), False
    try:
        units = units_from(original, source, target) or []
    except CopiaError as error:
        if format_of(path.name) is not XLIFF:
            raise
        try:
            units, turned = units_from(original, target, source) or [], True
        except CopiaError:
            raise error from None
    sides = [(unit.source.plain, unit.target.plain, unit.confirmed) for unit in units if unit.target]
    settled = [each for each in sides if each[2]] or sides
    dropped["unconfirmed"] += len(sides) - len(settled)
    return [Pair(other, own, ORIGINAL) if turned else Pair(own, other) for own, other, _ in settled]
