"""From the target that a user asks for to the figures that tailoring aims at."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, Rendering, Segment
from workbench.errors import CopiaError
from workbench.metrics.tokens import words_of_each
from workbench.tailoring.target import Target, estimate, from_mtld, measured

AUTO = "auto"


def tokens_of(rendering: Rendering, segments: Iterable[Segment]) -> list[str]:
    texts = (rendering[segment.id].plain for segment in segments if segment.id in rendering)
    return [word for each in words_of_each(texts) for word in each]


def resolve_target(
    renderings: Mapping[str, Rendering],
    segments: Sequence[Segment],
    asked: str,
    source_language: str,
    target_language: str,
) -> Target:
    """The target for the segments that have been translated."""
    asked, plain = asked.strip().lower(), renderings[PLAIN]
    if asked == AUTO:
        source = tokens_of({segment.id: segment.text for segment in segments}, segments)
        return estimate(source, tokens_of(plain, segments), source_language, target_language)
    if asked in (REFERENCE, DRAFT):
        texts = renderings.get(asked, {})
        target = measured(tokens_of(texts, segments), f"the {asked}")
        if target.mtld is None:
            raise CopiaError(f"The project has no {asked} to measure; aim at auto or at an MTLD figure.")
        # TTR and Yule's I change with length, so part of a book says little of the whole's.
        covered = tokens_of(plain, (segment for segment in segments if segment.id in texts))
        whole = len(covered) >= 0.9 * len(tokens_of(plain, segments))
        return target if whole else replace(target, ttr=None, yule_i=None)
    try:
        mtld = float(asked.replace(",", "."))
    except ValueError:
        mtld = math.nan
    if not 0 < mtld < math.inf:
        raise CopiaError(
            f"{asked!r} is no target; give auto, reference, draft or an MTLD figure such as 120."
        )
    return from_mtld(mtld)
