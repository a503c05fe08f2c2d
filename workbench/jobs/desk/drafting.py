"""Filling the draft from other renderings, and confirming it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.book.text import Text, fitted
from workbench.errors import CopiaError
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import SetDraft
from workbench.jobs.desk.journal import Change


@dataclass(frozen=True, slots=True)
class Filling:
    change: Change | None  # none if there was nothing to take
    taken: int
    written: int  # left as they were, because the user has written them
    lacking: int  # left because the rendering has no text for them


def take(desk: Desk, rendering: str, segment: int, title: str) -> Change:
    """One sentence, in place of whatever the draft has. `title` is the rendering's, as the user knows it."""
    text = desk.renderings[rendering].get(segment)
    if text is None:
        raise CopiaError(f"{title} has no text for this sentence; choose another column, or type it.")
    if not text:
        raise CopiaError(
            f"{title} has no words of its own for this sentence; type some, or leave the sentence out."
        )
    edit = SetDraft({segment: _own(desk, segment, text)}, f"taken from {title}")
    return Change("taking a sentence", [edit], segment)


def fill(desk: Desk, rendering: str, segments: Sequence[int], title: str) -> Filling:
    """Only the unwritten ones among consecutive segments."""
    offered, texts = desk.renderings[rendering], {}
    written, carried = 0, False
    for segment in segments:
        text = offered.get(segment)
        if _is_written(desk, segment):
            written, carried = written + 1, False
        elif text or (text is not None and carried):
            # An empty text has its words in the sentence before, so it comes only where that one does.
            texts[segment], carried = _own(desk, segment, text), True
        else:
            carried = False
    change = Change("taking sentences", [SetDraft(texts, f"taken from {title}")]) if texts else None
    return Filling(change, len(texts), written, len(segments) - len(texts) - written)


def confirm(desk: Desk, segments: Sequence[int]) -> Change:
    """An unwritten segment takes its tailored text, which is what an export would give it."""
    texts = {}
    for segment in segments:
        if _is_written(desk, segment):
            texts[segment] = desk.renderings[DRAFT][segment]
        elif text := desk.renderings[TAILORED].get(segment):
            texts[segment] = _own(desk, segment, text)
        else:
            raise CopiaError(
                f"Sentence {segment} has no translation to confirm; "
                "type one, or choose Leave this sentence out."
            )
    return Change("confirming", [SetDraft(texts, "confirmed", frozenset(texts))])


def unconfirm(desk: Desk, segments: Sequence[int]) -> Change:
    texts = {segment: desk.renderings[DRAFT][segment] for segment in segments if segment in desk.confirmed}
    if not texts:
        raise CopiaError("Nothing here is confirmed.")
    return Change("unconfirming", [SetDraft(texts, "unconfirmed")])


def leave_out(segment: int) -> Change:
    return Change("leaving a sentence out", [SetDraft({segment: Text()}, "left out", {segment})], segment)


def restore(segment: int, version: Text) -> Change:
    return Change("restoring a version", [SetDraft({segment: version}, "restored")], segment)


def next_unreviewed(desk: Desk, after: int, only: Set[int] | None = None) -> int | None:
    """The next segment that is not confirmed, going round the end of the book."""
    index = desk.places[after].index + 1
    onward = (*desk.order[index:], *desk.order[:index])
    return next((s for s in onward if s not in desk.confirmed and (only is None or s in only)), None)


def _is_written(desk: Desk, segment: int) -> bool:
    """An empty text is the user's decision; a stray space is not."""
    text = desk.renderings[DRAFT].get(segment)
    return text is not None and not (text.plain.isspace() and not text.marks)


def _own(desk: Desk, segment: int, text: Text) -> Text:
    return fitted(text, desk.renderings[SOURCE][segment]) if text.marks else text
