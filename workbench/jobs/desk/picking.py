"""The changes that come of picking a candidate, of finding more, and of accepting a completion."""

from collections import Counter
from collections.abc import Iterable

from workbench.book.candidate import Candidate
from workbench.book.difference import differing
from workbench.book.structure import DRAFT, TAILORED
from workbench.book.text import Text, join
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import Edit, SetCandidates, SetDraft, SetTailored
from workbench.jobs.desk.journal import Change

PICKED, COMPLETED = "picked a candidate", "finished by the model"  # as the history shows them


def follows_picks(desk: Desk, segment: int) -> bool:
    """A draft follows a pick only while it is the machine's text, untouched and unconfirmed."""
    draft = desk.renderings[DRAFT].get(segment)
    if draft is None or segment in desk.confirmed:
        return False
    tailored = desk.renderings[TAILORED].get(segment)
    return draft == tailored or any(each.text == draft for each in desk.candidates.get(segment, ()))


def pick(desk: Desk, segment: int, text: Text) -> Change:
    edits: list[Edit] = [SetTailored({segment: text}, {segment})]
    if follows_picks(desk, segment) and desk.renderings[DRAFT][segment] != text:
        edits.append(SetDraft({segment: text}, PICKED))
    return Change("pick", edits)


def unpin(desk: Desk, segment: int) -> Change:
    """The text stays until the book is next tailored."""
    return Change("unpin", [SetTailored({segment: desk.renderings[TAILORED][segment]})])


def unseen(desk: Desk, segment: int, found: Iterable[Candidate]) -> list[Candidate]:
    """Those in other words than any that the segment has."""
    held = [each.text.plain for each in desk.candidates.get(segment, ())]
    return [
        each
        for each in found
        if all(differing(each.text.plain, old) or differing(old, each.text.plain) for old in held)
    ]


def append(desk: Desk, segment: int, new: Iterable[Candidate]) -> Change:
    """After the others, so that the plain rendering and every number stay. It is no step of undo."""
    return Change("", [SetCandidates({segment: (*desk.candidates.get(segment, ()), *new)})])


def completed(draft: Text, offset: int, whole: Text) -> tuple[Text, int]:
    """The draft with the rest of `whole` put in at the offset up to which they agree; and where it ends."""
    before, after = draft.cut([offset])
    rest = whole.cut([offset])[1]
    added = Text(rest.plain, tuple(mark for mark in rest.marks if mark.start < mark.end))
    text = join([before, added, " " if after.plain[:1].isalnum() else "", after])
    # A note or a picture belongs in the sentence once, on whichever side of the cursor the model put it.
    held = Counter(mark.moved(0, 0) for mark in draft.marks if mark.start == mark.end)
    points = []
    for mark in (mark for mark in whole.marks if mark.start == mark.end):
        held[mark.moved(0, 0)] -= 1
        if held[mark.moved(0, 0)] < 0:
            points.append(mark)
    return Text(text.plain, (*text.marks, *points)), len(whole.plain)
