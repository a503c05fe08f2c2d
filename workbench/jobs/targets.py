"""From the target that a user asks for to the figures that tailoring aims at."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, Rendering, Segment
from workbench.engines.search import TOP_K, TOP_P
from workbench.errors import CopiaError
from workbench.metrics.tokens import words_of_each
from workbench.project.runs import Run
from workbench.tailoring.target import Pages, Target, estimate, from_mtld, measured, refined

AUTO = "auto"
_LEAST_MTLD = 5  # no prose is as plain; 1,500 is not one and a half


def tokens_of(rendering: Rendering, segments: Iterable[Segment]) -> list[str]:
    texts = (rendering[segment.id].plain for segment in segments if segment.id in rendering)
    return [word for each in words_of_each(texts) for word in each]


def model_of(run: Run | None) -> str:
    """The model whose plain rendering this is. A sampled one is more varied, so it stands for no model."""
    return run.recipe.model if run and run.recipe.search not in (TOP_K, TOP_P) else ""


def resolve_target(
    renderings: Mapping[str, Rendering],
    segments: Sequence[Segment],
    asked: str,
    source_language: str,
    target_language: str,
    confirmed: Collection[int] = (),
    run: Run | None = None,
) -> Target:
    """The target for the segments that have been translated. `confirmed` is the draft's, by segment id."""
    asked, plain = asked.strip().lower(), renderings[PLAIN]
    languages = source_language, target_language
    source = {segment.id: segment.text for segment in segments}
    if asked == AUTO:
        return estimate(tokens_of(source, segments), tokens_of(plain, segments), *languages, model_of(run))
    if asked in (REFERENCE, DRAFT) and not renderings.get(asked):
        raise _nothing_to_measure(asked)
    if asked == DRAFT:
        draft = renderings[DRAFT]
        done = [segment for segment in segments if segment.id in confirmed and segment.id in draft]
        pages = Pages(*(tokens_of(texts, done) for texts in (source, plain, draft)))
        return refined(
            tokens_of(source, segments), tokens_of(plain, segments), pages, *languages, model_of(run)
        )
    if asked == REFERENCE:
        texts = renderings[REFERENCE]
        target = measured(tokens_of(texts, segments), f"the {asked}")
        if target.mtld is None:
            raise _nothing_to_measure(asked)
        # TTR and Yule's I change with length, so part of a book says little of the whole's.
        covered = tokens_of(plain, (segment for segment in segments if segment.id in texts))
        whole = len(covered) >= 0.9 * len(tokens_of(plain, segments))
        return target if whole else replace(target, ttr=None, yule_i=None)
    try:
        mtld = float(asked.replace(",", "."))
    except ValueError:
        mtld = math.nan
    if not _LEAST_MTLD <= mtld < math.inf:
        raise CopiaError(
            f"{asked!r} is no target; give auto, reference, draft or an MTLD figure such as 120."
        )
    return from_mtld(mtld)


def _nothing_to_measure(rendering: str) -> CopiaError:
    return CopiaError(f"The project has no {rendering} to measure; aim at auto or at an MTLD figure.")
