"""A project's renderings over the segments that all of them have."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED
from workbench.errors import CopiaError
from workbench.jobs.aim import STEERED, Aim
from workbench.jobs.comparing.volume import Origin, Units, Volume, without_folder
from workbench.jobs.counterparts import IMPORTED
from workbench.jobs.desk.desk import Desk, open_desk
from workbench.jobs.passages import shared_runs, translatable
from workbench.jobs.provenance import MODEL_WRITTEN
from workbench.progress import Job
from workbench.project.runs import Run
from workbench.project.store import open_project

_MOST = 0.9  # a rendering with less of the text than this would shrink everyone's, so it waits to be named


def project_volume(path: Path, systems: Sequence[str] = ()) -> Job[Volume]:
    desk = yield from open_desk(path)
    with open_project(path) as project:
        runs = project.runs.all()
    return desk_volume(desk, systems, runs)


def desk_volume(desk: Desk, systems: Sequence[str] = (), runs: Sequence[Run] = ()) -> Volume:
    """From a desk or its snapshot. `systems` chooses and orders; with none, all that are nearly whole."""
    renderings = {name: texts for name, texts in desk.renderings.items() if any(texts.values())}
    references = (REFERENCE,) if REFERENCE in renderings else ()
    chosen, notes = _chosen(desk, [name for name in systems if name not in (SOURCE, REFERENCE)])
    names = [SOURCE, *references, *chosen]
    if len(names) == 1:
        raise CopiaError(f"{desk.path.name} has no translation yet; translate it or import one first.")
    groups = list(shared_runs(desk, names))
    if not groups:
        raise CopiaError(
            f"No segment of {desk.path.name} is in all of {', '.join(names[1:])}; compare fewer of them."
        )
    kept, whole = sum(map(len, groups)), sum(1 for _ in translatable(desk.book))
    if kept < whole:
        notes.append(f"Compared over the {kept:,} of {whole:,} segments that every rendering has.")
    if references and desk.model_written:
        notes.append("The reference was written by a model, and is no human translation.")
    texts = {
        name: tuple(" ".join(text for n in ids if (text := renderings[name][n].plain)) for ids in groups)
        for name in names
    }
    latest = {run.rendering: run for run in runs} | ({PLAIN: desk.run} if desk.run else {})
    origins = tuple(
        Origin(name, str(desk.path), _described(latest.get(name), desk.aim if name == TAILORED else None))
        for name in names
    )
    return Volume(
        desk.book.title,
        desk.book.language,
        desk.target_language,
        texts,
        Units.SEGMENTS,
        references,
        tuple(groups),
        desk.path,
        origins,
        tuple(notes),
    )


def systems_on(desk: Desk) -> dict[str, bool]:
    """The renderings that could be compared, in order, and for each whether it is nearly whole."""
    present = [
        n for n, texts in desk.renderings.items() if n not in (SOURCE, REFERENCE) and any(texts.values())
    ]
    present.sort(key=lambda name: {PLAIN: 0, TAILORED: 1, DRAFT: 3}.get(name, 2))
    # Until something is chosen, `tailored` only reads as `plain` does.
    never_run = desk.aim.target is None or desk.aim.method == PLAIN
    if never_run and desk.renderings.get(TAILORED) == desk.renderings.get(PLAIN):
        present = [name for name in present if name != TAILORED]
    fullest = max((len(desk.renderings[name]) for name in present), default=0)
    return {name: len(desk.renderings[name]) >= _MOST * fullest for name in present}


def _chosen(desk: Desk, named: Sequence[str]) -> tuple[list[str], list[str]]:
    """The systems, and a note for each that was left out."""
    present = systems_on(desk)
    for name in named:
        if name not in present:
            others = f"choose among {', '.join(present)}" if present else "translate it or import one first"
            raise CopiaError(f"{desk.path.name} has no text for {name!r}; {others}.")
    if named:
        return list(dict.fromkeys(named)), []
    chosen = [name for name, whole in present.items() if whole]
    return chosen, [
        f"{name} has only {len(desk.renderings[name]):,} of {len(desk.order):,} segments and is left out; "
        "name it among the systems to compare everything over those."
        for name in present
        if name not in chosen
    ]


def _described(run: Run | None, aim: Aim | None = None) -> str:
    """With no folder in it, since tables and reports are passed on."""
    if run is None:
        return ""
    recipe = run.recipe
    if recipe.search == IMPORTED:
        written = ", model-written" if recipe.method == MODEL_WRITTEN else ""
        return f"{recipe.model}, sha256:{recipe.revision}{written}"
    # A name on the hub has one slash, and no root.
    model = without_folder(recipe.model) if PureWindowsPath(recipe.model).root else recipe.model
    parts = {
        "model": f"{model}@{recipe.revision}" if recipe.revision else model,
        "search": recipe.search,
        "candidates": recipe.candidates,
        "seed": recipe.seed,
        **(_aimed(aim) if aim else {}),
        "copia": run.version,
    }
    return "|".join(f"{key}:{value}" for key, value in parts.items() if value not in ("", None))


def _aimed(aim: Aim) -> dict[str, object]:
    target = aim.target if aim.method == STEERED else None
    return {
        "method": aim.method,
        "target": target and target.mtld and f"MTLD {target.mtld.value:.1f}, {target.basis}",
        "classifier": aim.classifier and without_folder(aim.classifier),
        "shelf": aim.shelf and without_folder(aim.shelf),
        "rank": aim.rank,
        "among": aim.candidates,
    }
