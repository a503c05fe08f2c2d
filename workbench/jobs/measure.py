"""The measures of a loose file, or of a project's renderings."""

from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from workbench.book.languages import language_code
from workbench.errors import CopiaError
from workbench.formats import LINES, PLAIN_TEXT, book_from, format_of, read_original
from workbench.formats.decoding import decode
from workbench.jobs.measuring import (
    PROFILES,
    QUICK,
    Figure,
    Need,
    Profile,
    Sample,
    Settings,
    measured,
    measures_named,
    profiled,
)
from workbench.jobs.measuring.lines import is_text, line_notes, parallel_lines
from workbench.metrics.lexical import signature
from workbench.progress import Job, Progress
from workbench.project.connection import is_project
from workbench.project.store import SUFFIX

_TEXT_FILES = (".txt", ".md")
_LARGEST_BOOK = 16_000_000  # bytes; a longer text file is a corpus


@dataclass(frozen=True, slots=True)
class Request:
    language: str = ""  # of loose files; a project knows its own
    measures: Sequence[str] = ()  # keys of measures or profiles, families, or `all`
    settings: Settings = field(default_factory=Settings)
    source: Path | None = None
    source_language: str = ""
    reference: Path | None = None
    lines: bool = False  # implied by a source or a reference
    renderings: Sequence[str] = ()

    def wanted(self) -> list[str]:
        """With none named: the quick ones, and those that a source or a reference is given for."""
        named = [key.strip().lower().replace("-", "_") for key in self.measures if key.strip()]
        of_source = ["synonyms", "untranslated"] if self.source else []
        return named or [*QUICK, *of_source, *(["bleu", "chrf"] if self.reference else [])]


@dataclass(frozen=True, slots=True)
class Measurement:
    path: Path
    rendering: str  # empty for a loose file
    figures: Mapping[str, Figure]  # with nothing to recount, so that no text is kept in memory
    profiles: Mapping[str, Profile]
    reference_profiles: Mapping[str, Profile]
    signature: str  # of the quick measures, and of how the file was read
    notes: tuple[str, ...]  # sentences

    @property
    def results(self) -> dict[str, Figure | Profile]:
        return {**self.figures, **self.profiles}

    def ratios(self, key: str) -> dict[str, float | None]:
        """A profile over the reference's. Empty where there is no reference."""
        theirs = self.reference_profiles.get(key)
        return self.profiles[key].relative_to(theirs) if theirs else {}


@dataclass(frozen=True, slots=True)
class _Text:
    sample: Sample
    extent: str  # book, file, lines or project
    notes: tuple[str, ...] = ()


def measure(path: Path, request: Request) -> Job[list[Measurement]]:
    """One for a loose file, and one for each of a project's renderings."""
    keys, settings = request.wanted(), request.settings
    profile_keys = [key for key in PROFILES if key in keys or "all" in keys]
    keys = [each.key for each in measures_named(key for key in keys if key not in PROFILES)]
    yield Progress("Reading")
    project = path.suffix.lower() == SUFFIX or (path.is_file() and is_project(path))
    texts = (yield from _renderings(path, request)) if project else [_loose(path, request)]
    found = []
    for text in texts:
        sample, theirs = text.sample, dict[str, Profile]()
        figures = yield from measured(sample, keys, settings)
        if sample.reference is not None:
            theirs = yield from profiled(
                Sample("", sample.language, sample.reference), profile_keys, settings
            )
        found.append(
            Measurement(
                path,
                sample.name if project else "",
                {key: Figure(each.value, each.signature, each.missing) for key, each in figures.items()},
                (yield from profiled(sample, profile_keys, settings)),
                theirs,
                f"{signature(settings.tokeniser, settings.batch)}|text:{text.extent}",
                (*text.notes, *_batch_notes(len(sample.texts), settings.batch)),
            )
        )
    return found


def _batch_notes(units: int, batch: int | None) -> list[str]:
    if not batch or not units % batch:
        return []
    if units < batch:
        return [f"its {units:,} sentences are fewer than a batch, and count as one."]
    return [
        f"the last {units % batch:,} of {units:,} sentences fill no batch, and are left out of the means."
    ]


def _renderings(path: Path, request: Request) -> Job[list[_Text]]:
    from workbench.jobs.comparing.projects import project_volume

    if request.source or request.reference:
        raise CopiaError(
            f"{path.name} has its own source and reference; measure it without --source and --reference."
        )
    volume = yield from project_volume(path, request.renderings)
    for name in request.renderings:
        if name not in volume.texts:
            raise CopiaError(f"{path.name} has no {name}; choose among {', '.join(volume.texts)}.")
    names = dict.fromkeys(request.renderings or volume.texts)
    return [_Text(volume.sample(name), "project", volume.notes) for name in names]


def _loose(path: Path, request: Request) -> _Text:
    if request.renderings:
        raise CopiaError(f"{path.name} is no project, and has no renderings; measure it without --rendering.")
    if not request.language and _depends_on_language(request.wanted()):
        raise CopiaError(
            f"These measures need the language of {path.name}; give it with --lang, as in --lang de."
        )
    language = language_code(request.language or "en")
    source_language = request.source_language and language_code(request.source_language)
    corpus = is_text(path) and path.is_file() and path.stat().st_size > _LARGEST_BOOK
    if request.lines or request.source or request.reference or corpus or format_of(path.name) is LINES:
        text = _lines(path, language, request)
    else:
        text = _book(path, language, request.settings)
    return replace(text, sample=replace(text.sample, source_language=source_language))


def _depends_on_language(keys: Sequence[str]) -> bool:
    """Another language's tagger, dictionary or model would give figures that look right."""
    needs = {
        need for each in measures_named(key for key in keys if key not in PROFILES) for need in each.needs
    }
    return bool(needs - {Need.SOURCE, Need.REFERENCE}) or any(key.startswith("pos_") for key in keys)


def _lines(path: Path, language: str, request: Request) -> _Text:
    if request.source and not request.source_language:
        raise CopiaError(f"The language of {request.source.name} is not known; name it with --from.")
    paths = list(dict.fromkeys(filter(None, (path, request.source, request.reference))))
    files = dict(zip(paths, parallel_lines(paths), strict=True))
    source, reference = (files[each] if each else None for each in (request.source, request.reference))
    notes = tuple(line_notes(list(files.items()), scored=bool(request.reference)))
    return _Text(Sample(path.name, language, files[path], source, reference), "lines", notes)


def _book(path: Path, language: str, settings: Settings) -> _Text:
    """With LexicalRichness's tokens a text file is measured as it stands, as that library would."""
    original = read_original(path)
    compatible = settings.tokeniser == "lexicalrichness" and not settings.batch
    whole_file = compatible and (format_of(path.name) or PLAIN_TEXT).suffixes[0] in _TEXT_FILES
    texts, labels = list[str](), ""
    # A blank file is no book, but it has measures: all missing.
    if original.data.removeprefix(BOM_UTF8).strip():
        book = book_from(original, language)
        labels = ", ".join(dict.fromkeys(aside.label for aside in book.asides))
        sentences = (each.text.plain for each in book.segments())
        texts = decode(original.data).split("\n\n") if whole_file else list(sentences)
    note = f"counted {labels} too, as LexicalRichness would." if whole_file else f"set aside {labels}."
    return _Text(
        Sample(path.name, language, texts), "file" if whole_file else "book", (note,) if labels else ()
    )
