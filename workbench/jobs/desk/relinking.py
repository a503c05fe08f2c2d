"""Correcting the link that holds a segment. A link that the user has corrected counts as right."""

from collections.abc import Callable
from itertools import accumulate

from workbench.book.link import Alignment
from workbench.errors import CopiaError
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import SetLinks
from workbench.jobs.desk.journal import Change


def hand(desk: Desk, rendering: str, segment: int, direction: int) -> Change:
    refusal = "This sentence has no translation to hand on; take one from the link before or after it."
    return _corrected(desk, rendering, segment, lambda old, index: old.handed(index, direction), refusal)


def fetch(desk: Desk, rendering: str, segment: int, direction: int) -> Change:
    refusal = f"The translation has no sentence {'after' if direction > 0 else 'before'} this place."
    return _corrected(desk, rendering, segment, lambda old, index: old.fetched(index, direction), refusal)


def join(desk: Desk, rendering: str, segment: int) -> Change:
    refusal = "This is the last link; go to the one before it to join the two."
    return _corrected(desk, rendering, segment, Alignment.joined, refusal)


def part(desk: Desk, rendering: str, segment: int) -> Change:
    """Part a link before this segment, or after it if it is the first, where the lengths agree best.

    A link with one segment sheds its last sentence, which becomes an addition.
    """

    def parted(alignment: Alignment, index: int) -> Alignment:
        link = alignment.links[index]
        sources = max(1, link.sources.index(segment))
        targets = max(0, len(link.targets) - 1)
        if len(link.sources) > 1 and link.targets:
            own = [len(desk.places[number].segment.text.plain) for number in link.sources]
            ends = [0, *accumulate(len(alignment.sentences[number].text.plain) for number in link.targets)]
            due = ends[-1] * sum(own[:sources]) / (sum(own) or 1)
            cuts = range(1, len(link.targets)) or range(2)
            targets = min(cuts, key=lambda cut: abs(ends[cut] - due))
        return alignment.parted(index, sources, targets)

    return _corrected(desk, rendering, segment, parted, "This sentence stands alone already.")


def approve(desk: Desk, rendering: str, segment: int) -> Change:
    alignment, index = _link(desk, rendering, segment)
    return Change("marking a link as right", [SetLinks(rendering, alignment.approved(index))], segment)


def _link(desk: Desk, rendering: str, segment: int) -> tuple[Alignment, int]:
    alignment = desk.alignments.get(rendering)
    if alignment is None:
        raise CopiaError("There is no aligned translation to correct; import a human translation first.")
    index = alignment.index_of(segment)
    if index is None:
        raise CopiaError("This sentence took no part in the alignment; choose another.")
    return alignment, index


def _corrected(
    desk: Desk, rendering: str, segment: int, correct: Callable[[Alignment, int], Alignment], refusal: str
) -> Change:
    old, index = _link(desk, rendering, segment)
    new = correct(old, index)
    if list(new.links) == list(old.links):
        raise CopiaError(refusal)
    # The link keeps its place, or is a neighbour of it.
    near = range(max(0, index - 1), len(new.links))
    now = next(other for other in near if segment in new.links[other].sources)
    return Change("correcting a link", [SetLinks(rendering, new.approved(now))], segment)
