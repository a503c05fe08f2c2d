"""Keeping a project safe: backups, and a copy of the desk for when its own file can no longer be written."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from workbench.book.structure import DRAFT, PLAIN, TAILORED, Original
from workbench.errors import CopiaError
from workbench.jobs.desk.desk import Desk, open_desk
from workbench.jobs.desk.edits import SetAim, SetTailored
from workbench.jobs.tailor import last_aim
from workbench.progress import Job, Progress, finish
from workbench.project.backups import Backup, back_up, backups_of
from workbench.project.claim import Claim
from workbench.project.store import SUFFIX, Project, create_project, open_project
from workbench.saving import check_destination

__all__ = ["Backup", "Claim", "back_up", "backups_of", "is_outdated", "restore", "save_copy"]


def restore(backup: Backup, path: Path) -> Job[Path]:
    """Make a new project of a backup. No file is replaced."""
    _check_name(path)
    yield Progress("Restoring")
    with open_project(backup.file) as project:
        project.copy_to(path)
    return path


def save_copy(desk: Desk, path: Path) -> Job[Path]:
    """Write all that is on the desk to a new project.

    What a desk lacks (history, memory, the book's own file) comes from the project, or else from a backup.
    """
    _check_name(path)
    for base in (desk.path, *(backup.file for backup in backups_of(desk.path, desk.identity))):
        yield Progress("Saving a copy")
        if _copied(base, desk, path):
            return path
    # With no original to follow, every export is laid out afresh.
    create_project(path, desk.book, Original("", b"", ""), desk.target_language, [partial(_write, desk)])
    return path


def is_outdated(desk: Desk) -> bool:
    """Whether the file holds other work than a desk whose own changes have all been saved."""
    stored = finish(open_desk(desk.path))
    return stored.identity == desk.identity and _work(stored) != _work(desk)


def _work(desk: Desk) -> tuple[object, ...]:
    texts = desk.renderings, desk.confirmed, desk.pinned, desk.notes
    return *texts, set(desk.terms), desk.run, desk.addresses, desk.studies


def _check_name(path: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise CopiaError(f"A project's name ends in {SUFFIX}; try {path.stem}{SUFFIX}.")
    check_destination(path, replace=False)


def _copied(base: Path, desk: Desk, path: Path) -> bool:
    made = False
    with suppress(CopiaError, OSError):
        with open_project(base) as project:
            if project.identity != desk.identity:
                return False
            project.copy_to(path)
            made = True
        with open_project(path) as copy, copy.transaction():
            _write(desk, copy)
        return True
    if made:
        path.unlink()
    return False


def _write(desk: Desk, project: Project) -> None:
    for ours, theirs in zip(desk.book.paragraphs(), project.book().paragraphs(), strict=True):
        if ours.segments != theirs.segments:
            project.resegment(ours.id, ours.segments)
    _write_machine_texts(desk, project)
    draft, notes = desk.renderings[DRAFT], project.drafts.notes()
    stored, confirmed = project.renderings.stored(DRAFT), project.drafts.confirmed()
    for s in desk.order:
        if (draft.get(s), s in desk.confirmed) != (stored.get(s), s in confirmed):
            project.drafts.write(s, draft.get(s), "saved in a copy", confirmed=s in desk.confirmed)
        if desk.notes.get(s) != notes.get(s):
            project.drafts.note(s, desk.notes.get(s, ""))
    project.termbase.set_terms(desk.terms)
    project.addresses.replace(desk.addresses)
    for name, alignment in desk.alignments.items():
        project.alignments.store(name, alignment)
    for study in desk.studies.values():
        project.studies.store(study)


def _write_machine_texts(desk: Desk, project: Project) -> None:
    if desk.run:
        recipe = desk.run.recipe
        known = (run.id for run in project.runs.all() if (run.rendering, run.recipe) == (PLAIN, recipe))
        run = next(known, None) or project.runs.add(PLAIN, recipe)
        project.runs.use(run)
        stored = project.candidates.all()
        project.candidates.replace(
            run, {s: found for s, found in desk.candidates.items() if list(stored.get(s, ())) != list(found)}
        )
        if desk.aim != last_aim(project):
            SetAim(desk.aim).save(project)
    ours, theirs = desk.renderings[TAILORED], project.renderings.get(TAILORED)
    repinned = desk.pinned ^ project.renderings.pinned().keys()
    differing = (s for s in desk.order if ours.get(s) != theirs.get(s) or s in repinned)
    SetTailored({s: ours.get(s) for s in differing}, desk.pinned).save(project)
