"""A project's renderings over the segments that all of them have."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from workbench.book.link import Alignment
from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED, Book, ParagraphKind, Rendering
from workbench.errors import CopiaError
from workbench.jobs.comparing.volume import Origin, Units, Volume
from workbench.jobs.counterparts import IMPORTED
from workbench.jobs.desk.desk import Desk, open_desk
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
    chosen, notes = _chosen(desk, renderings, [name for name in systems if name not in (SOURCE, REFERENCE)])
    names = [SOURCE, *references, *chosen]
    if len(names) == 1:
        raise CopiaError(f"{desk.path.name} has no translation yet; translate it or import one first.")
    alignments = [desk.alignments[name] for name in names if name in desk.alignments]
    groups = list(_groups(desk.book, [renderings[name] for name in names], alignments))
    if not groups:
        raise CopiaError(
            f"No segment of {desk.path.name} is in all of {', '.join(names[1:])}; compare fewer of them."
        )
    kept, whole = sum(map(len, groups)), sum(1 for _ in _translatable(desk.book))
    if kept < whole:
        notes.append(f"Compared over the {kept:,} of {whole:,} segments that every rendering has.")
    if references and desk.model_written:
        notes.append("The reference was written by a model, and is no human translation.")
    texts = {
        name: tuple(" ".join(text for n in ids if (text := renderings[name][n].plain)) for ids in groups)
        for name in names
    }
    latest = {run.rendering: run for run in runs} | ({PLAIN: desk.run} if desk.run else {})
    origins = tuple(Origin(name, str(desk.path), _described(latest.get(name))) for name in names)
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


def _chosen(
    desk: Desk, renderings: Mapping[str, Rendering], named: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The systems, and a note for each that was left out."""
    present = [name for name in renderings if name not in (SOURCE, REFERENCE)]
    present.sort(key=lambda name: {PLAIN: 0, TAILORED: 1, DRAFT: 3}.get(name, 2))
    for name in named:
        if name not in present:
            others = f"choose among {', '.join(present)}" if present else "translate it or import one first"
            raise CopiaError(f"{desk.path.name} has no text for {name!r}; {others}.")
    if named:
        return list(dict.fromkeys(named)), []
    fullest = max((len(renderings[name]) for name in present), default=0)
    chosen = [name for name in present if len(renderings[name]) >= _MOST * fullest]
    return chosen, [
        f"{name} has only {len(renderings[name]):,} of {len(desk.order):,} segments and is left out; "
        "name it among the systems to compare everything over those."
        for name in present
        if name not in chosen
    ]


def _translatable(book: Book) -> Iterator[int]:
    for paragraph in book.paragraphs():
        if paragraph.kind is not ParagraphKind.VERBATIM:
            yield from (segment.id for segment in paragraph.segments if segment.text.plain.strip())


def _groups(
    book: Book, renderings: Sequence[Rendering], alignments: Sequence[Alignment]
) -> Iterator[tuple[int, ...]]:
    """The shortest runs of segments that cut no rendering's link, and that every rendering has in full."""
    order = [segment.id for segment in book.segments()]
    place = {number: index for index, number in enumerate(order)}
    reach = list(range(len(order)))  # the last place that must stay with each
    for link in (link for alignment in alignments for link in alignment.links if link.targets):
        if places := [place[number] for number in link.sources if number in place]:
            reach[min(places)] = max(reach[min(places)], *places)
    wanted, start, end = set(_translatable(book)), 0, 0
    for index in range(len(order)):
        end = max(end, reach[index])
        if index < end:
            continue
        run, start = order[start : index + 1], index + 1
        needed = [number for number in run if number in wanted]
        if needed and all(
            all(number in texts for number in needed) and any(texts[number] for number in needed)
            for texts in renderings
        ):
            yield tuple(needed)


def _described(run: Run | None) -> str:
    if run is None:
        return ""
    recipe = run.recipe
    if recipe.search == IMPORTED:
        written = ", model-written" if recipe.method == MODEL_WRITTEN else ""
        return f"{recipe.model}, sha256:{recipe.revision}{written}"
    parts = {
        "model": f"{recipe.model}@{recipe.revision}" if recipe.revision else recipe.model,
        "search": recipe.search,
        "candidates": recipe.candidates,
        "seed": recipe.seed,
        "method": recipe.method,
        "target": recipe.target,
        "copia": run.version,
    }
    return "|".join(f"{key}:{value}" for key, value in parts.items() if value != "")
