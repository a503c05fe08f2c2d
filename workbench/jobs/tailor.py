"""Choosing among a project's stored candidates. No translation model runs."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED, Book, Rendering
from workbench.collecting import uncollected
from workbench.errors import CopiaError
from workbench.jobs.aim import RANKED, STEERED, Aim, last_aim, tailoring_recipe
from workbench.jobs.choices import choices_for, misaddressed
from workbench.jobs.methods import Selection, method_for, pick
from workbench.jobs.originality import classifier_of
from workbench.jobs.provenance import reference_is_model_written
from workbench.jobs.targets import AUTO, resolve_target, tokens_of
from workbench.metrics.lexical import Diversity, diversity
from workbench.progress import Job, Progress
from workbench.project.store import Project, open_project
from workbench.tailoring.ranked import Rank
from workbench.tailoring.target import Target

__all__ = ["Aim", "Outcome", "last_aim", "tailor", "tailoring_recipe"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """Where a project stands. Every figure is over the segments that have been translated."""

    path: Path
    segments: int
    untranslated: tuple[int, ...]  # segment ids
    flagged: tuple[int, ...]  # segments with no sound candidate
    tailored: Rendering = field(repr=False)
    changed: int  # segments whose tailored text is not the plain one
    gauges: Mapping[str, Diversity]  # by rendering
    beside_reference: Mapping[str, Diversity]  # the same, over the segments that the reference has, if any
    aim: Aim
    target: Target
    on_target: bool | None  # None where the method aims at nothing
    model_written: bool = False  # the reference is no human's
    rank: Rank | None = None  # that the ranked method took
    remarks: tuple[str, ...] = ()  # on how it came to that, a sentence each
    misaddressed: tuple[int, ...] = ()  # segments whose tailored text has another form of address than is set

    @property
    def summary(self) -> str:
        astray = f" {len(self.misaddressed):,} in the other form of address." if self.misaddressed else ""
        return (
            f"{self.segments - len(self.untranslated):,} of {self.segments:,} segments translated, "
            f"{self.changed:,} changed by tailoring, {len(self.flagged):,} flagged.{astray}"
        )

    @property
    def incomplete(self) -> str:
        """What to say when a translation has ended with segments left over."""
        listed = ", ".join(map(str, self.untranslated[:20])) + (", ..." if self.untranslated[20:] else "")
        return (
            f"The translation is incomplete, as the model failed on {len(self.untranslated):,} of its "
            f"segments ({listed}); translate again to retry them."
        )


def choose(project: Project, book: Book, aim: Aim) -> Job[Outcome]:
    yield Progress("Tailoring")
    # Other methods can take minutes, with the rest of the program running between their steps.
    with uncollected() if aim.method in (STEERED, PLAIN) else nullcontext():
        return (yield from _choose(project, book, aim))


def _choose(project: Project, book: Book, aim: Aim) -> Job[Outcome]:
    run, candidates = project.runs.current(), project.candidates.all()
    if run is None or not candidates:
        raise CopiaError(f"Nothing in {project.path.name} is translated; translate it first.")
    segments = [segment for segment in book.segments() if segment.id in candidates]
    plain = {segment.id: candidates[segment.id][0].text for segment in segments}
    texts = {PLAIN: plain} | {name: project.renderings.get(name) for name in (REFERENCE, DRAFT)}
    languages = book.language, project.target_language
    target = resolve_target(texts, segments, aim.asked, *languages, project.drafts.confirmed(), run)
    pinned, addresses = project.renderings.pinned(), project.addresses.get().by_segment(book)
    choices = choices_for(
        segments, candidates, pinned, project.termbase.terms(), *languages, addresses=addresses, book=book
    )
    aim, picks = yield from pick(Selection(choices, target, book, project.target_language, aim, run.recipe))
    chosen = {segment.id: text for segment, text in zip(segments, picks.texts, strict=True)}
    recipe = tailoring_recipe(run, aim)
    last = project.runs.latest(TAILORED)
    same = last.id if last and last.recipe == recipe else None
    tailored = {**chosen, **project.renderings.pinned()}
    if not same or tailored != project.renderings.get(TAILORED):
        with project.transaction():
            project.renderings.replace(TAILORED, same or project.runs.add(TAILORED, recipe), chosen)
    renderings = {SOURCE: book.source(), PLAIN: plain, TAILORED: tailored}
    reference = texts[REFERENCE]
    shared = [segment for segment in segments if segment.id in reference]
    compared = {REFERENCE: reference, PLAIN: plain, TAILORED: tailored} if shared else {}
    gauges = {name: diversity(tokens_of(texts, segments)) for name, texts in renderings.items()}
    return Outcome(
        path=project.path,
        segments=len(renderings[SOURCE]),
        untranslated=tuple(number for number in renderings[SOURCE] if number not in candidates),
        flagged=tuple(segment.id for segment in segments if not candidates[segment.id][0].sound),
        tailored=tailored,
        changed=sum(tailored[number] != text for number, text in plain.items()),
        gauges=gauges,
        beside_reference={
            name: gauges[name]
            if name in gauges and shared == segments
            else diversity(tokens_of(texts, shared))
            for name, texts in compared.items()
        },
        aim=aim,
        target=target,
        on_target=picks.on_target,
        model_written=reference_is_model_written(project),
        rank=picks.rank,
        remarks=picks.remarks,
        misaddressed=misaddressed(book, tailored, addresses, project.target_language),
    )


def tailor(
    project: Path,
    *,
    method: str | None = None,
    target: str | float = AUTO,
    candidates: int | None = None,
    rank: int | None = None,
    shelf: Path | str | None = None,
    classifier: Path | str | None = None,
    keep_tenses: bool | None = None,
) -> Job[Outcome]:
    """Choose again. The user's own picks stay.

    `method` may be a plugin's. `target` is auto, reference, draft or an MTLD figure. `candidates`, `rank`
    and `shelf` are for the ranked method, and imply it. `shelf` and `classifier` stay as the project last
    had them, until they are given as another path or as "shipped". So does `keep_tenses`, until it is given.
    """
    method = method_for(method, candidates, rank, shelf) or STEERED
    if method == RANKED and target != AUTO:
        raise CopiaError(
            "The ranked method aims at no target; leave the target out, or use --method steered."
        )
    with open_project(project) as opened:
        aim = last_aim(opened).anew(method, str(target)).with_files(classifier, shelf)
        aim = replace(aim, rank=rank, candidates=candidates).with_tenses(keep_tenses)
        if classifier is not None:
            classifier_of(aim, opened.target_language)
        return (yield from choose(opened, opened.book(), aim))
