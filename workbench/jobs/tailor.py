"""Choosing among a project's stored candidates. No model runs."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED, Book, Rendering
from workbench.errors import CopiaError
from workbench.jobs.choices import choices_for
from workbench.jobs.provenance import reference_is_model_written
from workbench.jobs.targets import AUTO, resolve_target, tokens_of
from workbench.metrics.lexical import Diversity, diversity
from workbench.progress import Job, Progress
from workbench.project.runs import Recipe, Run
from workbench.project.store import Project, open_project
from workbench.tailoring.steered import steer
from workbench.tailoring.target import MEASURES, Band, Target

METHODS = ("steered", "plain")


@dataclass(frozen=True, slots=True)
class Aim:
    """How the tailored rendering was chosen."""

    method: str = METHODS[0]
    asked: str = AUTO  # the target as the user gave it
    target: Target | None = None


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

    @property
    def summary(self) -> str:
        return (
            f"{self.segments - len(self.untranslated):,} of {self.segments:,} segments translated, "
            f"{self.changed:,} changed by tailoring, {len(self.flagged):,} flagged."
        )

    @property
    def incomplete(self) -> str:
        """What to say when a translation has ended with segments left over."""
        listed = ", ".join(map(str, self.untranslated[:20])) + (", ..." if self.untranslated[20:] else "")
        return (
            f"The translation is incomplete, as the model failed on {len(self.untranslated):,} of its "
            f"segments ({listed}); translate again to retry them."
        )


def check_method(method: str) -> None:
    if method not in METHODS:
        raise CopiaError(f"There is no method {method!r}; choose {' or '.join(METHODS)}.")


def tailoring_recipe(translation: Run, aim: Aim) -> Recipe:
    target = {"asked": aim.asked, **(asdict(aim.target) if aim.target else {})}
    return replace(translation.recipe, method=aim.method, target=json.dumps(target))


def last_aim(project: Project) -> Aim:
    run = project.runs.latest(TAILORED)
    if run is None:
        return Aim()
    stored = json.loads(run.recipe.target)
    asked = stored.pop("asked")
    bands = {name: stored[name] and Band(**stored[name]) for name in MEASURES if stored}
    return Aim(run.recipe.method, asked, Target(**stored | bands) if stored else None)


def choose(project: Project, book: Book, method: str, asked: str) -> Job[Outcome]:
    check_method(method)
    yield Progress("Tailoring")
    run, candidates = project.runs.current(), project.candidates.all()
    if run is None or not candidates:
        raise CopiaError(f"Nothing in {project.path.name} is translated; translate it first.")
    segments = [segment for segment in book.segments() if segment.id in candidates]
    plain = {segment.id: candidates[segment.id][0].text for segment in segments}
    texts = {PLAIN: plain} | {name: project.renderings.get(name) for name in (REFERENCE, DRAFT)}
    target = resolve_target(texts, segments, asked, book.language, project.target_language)
    languages = book.language, project.target_language
    choices = choices_for(
        segments, candidates, project.renderings.pinned(), project.termbase.terms(), *languages
    )
    picks, on_target = tuple(choice.start for choice in choices), None
    if method == "steered":
        steering = steer(choices, target, *languages)
        picks, on_target = steering.picks, steering.on_target
    chosen = {s.id: c.candidates[pick].text for s, c, pick in zip(segments, choices, picks, strict=True)}
    aim = Aim(method, asked, target)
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
    return Outcome(
        path=project.path,
        segments=len(renderings[SOURCE]),
        untranslated=tuple(number for number in renderings[SOURCE] if number not in candidates),
        flagged=tuple(segment.id for segment in segments if not candidates[segment.id][0].sound),
        tailored=tailored,
        changed=sum(tailored[number] != text for number, text in plain.items()),
        gauges={name: diversity(tokens_of(texts, segments)) for name, texts in renderings.items()},
        beside_reference={name: diversity(tokens_of(texts, shared)) for name, texts in compared.items()},
        aim=aim,
        target=target,
        on_target=on_target,
        model_written=reference_is_model_written(project),
    )


def tailor(project: Path, *, method: str = METHODS[0], target: str | float = AUTO) -> Job[Outcome]:
    """Choose again. `target` is auto, reference, draft or an MTLD figure. The user's own picks stay."""
    with open_project(project) as opened:
        return (yield from choose(opened, opened.book(), method, str(target)))
