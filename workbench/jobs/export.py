"""Writing a project's text to a file."""

from dataclasses import dataclass
from pathlib import Path

from workbench.book.structure import DRAFT, SOURCE, TAILORED, Original
from workbench.errors import CopiaError
from workbench.formats import writer_for
from workbench.formats.edition import Edition
from workbench.jobs.new import names_project
from workbench.progress import Job, Progress
from workbench.project.store import open_project
from workbench.saving import check_destination, saved_whole

UNTRANSLATED = "untranslated"


@dataclass(frozen=True, slots=True)
class Exported:
    path: Path
    segments: int
    untranslated: int  # written in the source language, so that nothing is missing from the file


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


def export(
    project: Path, output: Path, *, rendering: str | None = None, bilingual: bool = False
) -> Job[Exported]:
    """The format follows the extension. By default: the draft where there is one, else the tailored text."""
    yield Progress("Exporting")
    with open_project(project) as opened:
        book, original = opened.book(), opened.original()
        renderings = {name: opened.renderings.get(name) for name in opened.renderings.names()}
        if rendering is None:
            texts = renderings.get(TAILORED, {}) | renderings.get(DRAFT, {})
        elif rendering in renderings:
            texts = renderings[rendering]
        else:
            raise CopiaError(
                f"{project.name} has no rendering {rendering!r}; choose {', '.join(renderings)}."
            )
        source = renderings[SOURCE]
        exported = Exported(output, len(source), len(source.keys() - texts.keys()))
        if names_project(output):
            opened.copy_to(output)
            return exported
        check_export(output, original, project)
        candidates = opened.candidates.all()
        language = book.language if rendering == SOURCE else opened.target_language
    flags: dict[int, list[str]] = {number: [UNTRANSLATED] for number in source.keys() - texts.keys()}
    for number, found in candidates.items():
        shown = next((candidate for candidate in found if candidate.text == texts.get(number)), None)
        if shown and shown.flags:
            flags[number] = list(shown.flags)
    edition = Edition(book, language, source | texts, original, bilingual, renderings, candidates, flags)
    data = writer_for(output)(edition)
    with saved_whole(output, replace=True) as partial:
        partial.write_bytes(data)
    return exported
