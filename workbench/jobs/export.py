"""Writing a project's text to a file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.book.candidate import flags_of
from workbench.book.structure import DRAFT, SOURCE, TAILORED, Original, Rendering
from workbench.book.text import furnished
from workbench.errors import CopiaError
from workbench.formats import format_of, read_original, writer_for
from workbench.formats.edition import Edition
from workbench.jobs.aim import Aim, last_aim
from workbench.jobs.counterparts import IMPORTED, import_recipe
from workbench.jobs.new import names_project
from workbench.jobs.originality import classifier_of, originality
from workbench.progress import Job, Progress
from workbench.project.candidates import Offers
from workbench.project.store import Project, open_project
from workbench.saving import check_destination, saved_whole

UNTRANSLATED = "untranslated"


@dataclass(frozen=True, slots=True)
class Exported:
    path: Path
    segments: int
    untranslated: int  # written in the source language, so that nothing is missing from the file
    unreviewed: int | None  # translated, but not confirmed in the draft; None for another rendering

    @property
    def summary(self) -> str:
        unreviewed = "" if self.unreviewed is None else f"{self.unreviewed:,} unreviewed, "
        return (
            f"Saved {self.path}: {self.segments:,} segments, {unreviewed}{self.untranslated:,} untranslated."
        )


def check_export(output: Path, original: Original, project: Path | None = None) -> None:
    """Refuse an export that has no format, no place, or the place of the book itself."""
    writer_for(output)
    check_destination(output, replace=True)
    if not output.exists():
        return
    # The book may have been corrected since, or moved along with its project, or renamed.
    places = [Path(original.folder, original.name), *([project.with_name(original.name)] if project else [])]
    in_its_place = any(place.exists() and place.samefile(output) for place in places)
    if in_its_place or (output.stat().st_size == len(original.data) and output.read_bytes() == original.data):
        raise CopiaError(f"{output} is the book being translated; give the translation another name.")


def check_project_export(output: Path, project: Project) -> None:
    """As `check_export`, and refuse the place of a translation or a memory that was imported."""
    check_export(output, project.original(), project.path)
    imported = {
        r.recipe.revision for r in project.runs.all() if r.recipe.search == IMPORTED and r.rendering != DRAFT
    }
    if imported and output.exists() and import_recipe(read_original(output)).revision in imported:
        raise CopiaError(f"{output} is a file that this project imported; give the export another name.")


def export(
    project: Path,
    output: Path,
    *,
    rendering: str | None = None,
    bilingual: bool = False,
    xliff_2: bool = False,
) -> Job[Exported]:
    """The format follows the extension. By default: the draft where there is one, else the tailored text."""
    yield Progress("Exporting")
    known = format_of(output.name)
    listed = known is not None and known.lists_candidates
    with open_project(project) as opened:
        edition = replace(_edition(opened, rendering, with_candidates=listed), bilingual=bilingual)
        segments, untranslated = len(edition.texts), len(edition.untranslated)
        unreviewed = segments - untranslated - len(edition.confirmed) if rendering in (None, DRAFT) else None
        exported = Exported(output, segments, untranslated, unreviewed)
        if names_project(output):
            opened.copy_to(output)
            return exported
        check_project_export(output, opened)
        aim, language = last_aim(opened), opened.target_language
    if listed:
        edition = replace(edition, original_text=(yield from _classified(edition, aim, language)))
    data = writer_for(output, xliff_2=xliff_2)(edition)
    with saved_whole(output, replace=True) as partial:
        partial.write_bytes(data)
    return exported


def _classified(edition: Edition, aim: Aim, language: str) -> Job[dict[str, float]]:
    """No classifier is a reason to leave the probabilities out, but not to withhold the text."""
    try:
        classifier = classifier_of(aim, language)
    except CopiaError as error:
        yield Progress("Exporting", notice=f"Original-text probabilities are left out. {error}")
        return {}
    texts = [each.text.plain for found in edition.candidates.values() for each in found]
    texts += (text.plain for text in edition.renderings.get(TAILORED, {}).values())
    return (yield from originality(classifier, texts)) if classifier else {}


def _edition(project: Project, rendering: str | None, *, with_candidates: bool) -> Edition:
    book, candidates = project.book(), project.candidates.all(plain_only=not with_candidates)
    renderings = project.renderings.all(book, candidates)
    if rendering is None:
        texts = renderings.get(TAILORED, {}) | renderings.get(DRAFT, {})
    elif rendering in renderings:
        texts = renderings[rendering]
    else:
        raise CopiaError(
            f"{project.path.name} has no rendering {rendering!r}; choose {', '.join(renderings)}."
        )
    source = renderings[SOURCE]
    untranslated = source.keys() - texts.keys()
    return Edition(
        book,
        book.language if rendering == SOURCE else project.target_language,
        {number: furnished(texts.get(number, text), text) for number, text in source.items()},
        project.original(),
        renderings=renderings,
        candidates=candidates if with_candidates else {},
        flags=_flags(texts, renderings, candidates) if with_candidates else {},
        untranslated=untranslated,
        confirmed=project.drafts.confirmed() if rendering in (None, DRAFT) else set(),
        notes=project.drafts.notes(),
        identity=project.identity,
    )


def _flags(texts: Rendering, renderings: Mapping[str, Rendering], candidates: Offers) -> dict[int, list[str]]:
    flags: dict[int, list[str]] = {
        number: [UNTRANSLATED] for number in renderings[SOURCE] if number not in texts
    }
    for number, found in candidates.items():
        text = texts.get(number)
        machine = text == renderings.get(TAILORED, {}).get(number) or any(c.text == text for c in found)
        if text is not None and machine and (raised := flags_of(text, found)):
            flags[number] = list(raised)
    return flags
