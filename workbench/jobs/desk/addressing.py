"""Holding the tailored text on the desk to the form of address."""

from collections.abc import Iterable, Mapping, Sequence

from workbench.book.address import pronouns
from workbench.book.candidate import Candidate
from workbench.book.structure import TAILORED
from workbench.book.text import Text
from workbench.jobs.choices import choices_for
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import SetCandidates
from workbench.jobs.desk.journal import Change


def readdressed(desk: Desk, segments: Iterable[int]) -> dict[int, Text]:
    """Other candidates for those tailored sentences whose form is not the one that they would now get."""
    free = [desk.places[s].segment for s in segments if s in desk.candidates and s not in desk.pinned]
    languages, forms = (desk.book.language, desk.target_language), desk.addresses.by_segment(desk.book)
    choices = choices_for(free, desk.candidates, {}, desk.terms, *languages, addresses=forms)
    reader, found = pronouns(*languages), {}
    for segment, choice in zip(free, choices, strict=True):
        source, shown = segment.text.plain, desk.renderings[TAILORED][segment.id]
        usual = choice.candidates[choice.usual].text
        if shown != usual and reader.forms(source, shown.plain) != reader.forms(source, usual.plain):
            found[segment.id] = usual
    return found


def supplied(desk: Desk, candidates: Mapping[int, Sequence[Candidate]]) -> Change:
    """Take over what a job has added to the run. It is no step of undo."""
    held = {segment: desk.candidates[segment] for segment in candidates if segment in desk.candidates}
    whole = {s: (*own, *(new for new in candidates[s] if new not in own)) for s, own in held.items()}
    return Change("", [SetCandidates(whole)])
