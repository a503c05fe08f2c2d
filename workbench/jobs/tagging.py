"""Tagging texts, each only once."""

from collections.abc import Sequence

from workbench.jobs.stretches import stretches
from workbench.language_data.finding import Missing, Pipeline, pipeline_for
from workbench.language_data.tagger import prepared, tag
from workbench.metrics.tagged import Tagged
from workbench.progress import Job, Progress
from workbench.project.tags import TagCache

__all__ = ["Missing", "Pipeline", "pipeline_for", "tagged"]

_BATCH = 20_000  # characters between two chances to cancel


def tagged(texts: Sequence[str], pipeline: Pipeline) -> Job[list[Tagged]]:
    """Give it sentences: renderings of one book share many. What was tagged before a cancellation is kept."""
    yield Progress("Tagging")
    # A pipeline that the user trains again may keep its name and version, but not its scores.
    cache = TagCache(f"{pipeline.name} {pipeline.version} {pipeline.digest}")
    plain = [prepared(text) for text in texts]
    distinct = dict.fromkeys(plain)
    known = cache.get(distinct)
    unknown = [text for text in distinct if text not in known]
    for batch in (unknown[some] for some in stretches(unknown, _BATCH)):
        yield Progress("Tagging", len(known), len(distinct), "sentences")
        new = dict(zip(batch, tag(batch, pipeline), strict=True))
        cache.add(new)
        known |= new
    return [known[text] for text in plain]
