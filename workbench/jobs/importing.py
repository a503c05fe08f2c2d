"""Bringing a file into a project: a translation, a reviewer's XLIFF, a memory or a glossary."""

from pathlib import Path

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED, Original
from workbench.errors import CopiaError
from workbench.formats import TMX, XLIFF, format_of, glossary, read_original, reading, units_from
from workbench.formats.jsonl import OWN_KEYS
from workbench.jobs.counterparts import counterpart, import_recipe
from workbench.progress import Job, Progress
from workbench.project.store import Project, open_project

MEMORY = "memory"  # stands in place of a rendering in the runs that brought one in


def import_file(project: Path, file: Path, name: str | None = None, *, replace: bool = False) -> Job[str]:
    """Returns a sentence on what was added. With `name`, the file becomes the rendering of that name.

    Without, XLIFF updates the draft, TMX joins the memory, terms join the glossary, and the rest take their
    files' names.
    """
    yield Progress("Reading")
    with open_project(project) as opened:
        original = read_original(file)
        kind = format_of(file.name)
        as_glossary = (name or "").lower() == "glossary"
        if as_glossary or (kind is None and file.suffix.lower() in glossary.SUFFIXES):
            if name and not as_glossary:
                raise CopiaError(f"{file.name} is a glossary and cannot be a rendering; give it no name.")
            return _add_terms(opened, original)
        if kind is TMX and not name:
            return _remember(opened, original)
        name = rendering_name(name or (DRAFT if kind is XLIFF else file.stem))
        runs = [run.recipe.revision for run in opened.runs.all() if run.rendering == name]
        # An old review, brought in again, would undo the edits made since.
        if import_recipe(original).revision in (runs if name == DRAFT else runs[-1:]) and not replace:
            return f"{project.name} has {file.name} in its {name} already."
        if runs and name != DRAFT and not replace:
            raise CopiaError(
                f"{project.name} has a rendering {name!r}; choose another name, or import with --replace."
            )
        found = yield from counterpart(opened.book(), original, opened.target_language, name, opened.identity)
        before = opened.renderings.get(name)
        with opened.transaction():
            found.write(opened)
        if name != DRAFT:
            return f"{found.summary} It is the rendering {name!r}."
        changed = sum(before.get(number) != text for number, text in opened.renderings.get(DRAFT).items())
        return f"{found.summary} It changed {changed:,} in the draft, whose history keeps the older text."


def rendering_name(typed: str) -> str:
    name = " ".join(typed.split())
    if name.lower() in (REFERENCE, DRAFT):
        return name.lower()
    if not name or name.lower() in (SOURCE, PLAIN, TAILORED, MEMORY, *OWN_KEYS):
        raise CopiaError(
            f"Copia has its own use for the name {name!r}; give the rendering another with --as."
        )
    return name


def _add_terms(project: Project, file: Original) -> str:
    with reading(file):
        terms = glossary.read_glossary(file.name, file.data, project.source_language, project.target_language)
    with project.transaction():
        added = project.termbase.add_terms(terms)
    kept = f"; {len(terms) - added:,} more were there already and keep their translations" * (
        added < len(terms)
    )
    return f"Added {added:,} terms to the glossary{kept}."


def _remember(project: Project, file: Original) -> str:
    units = units_from(file, project.source_language, project.target_language) or []
    with project.transaction():
        project.runs.add(MEMORY, import_recipe(file))
        added = project.termbase.remember(units, file.name)
    return f"Added {added:,} of the {len(units):,} units in {file.name} to the translation memory."
