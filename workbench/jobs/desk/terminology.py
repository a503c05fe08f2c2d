"""Keeping the glossary, and holding the draft and the tailored text to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.book.glossary import Glossary, Term
from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.formats.xml import xml_safe
from workbench.jobs.choices import choices_for
from workbench.jobs.desk.desk import Desk
from workbench.saving import saved_whole


@dataclass(frozen=True, slots=True)
class Lapse:
    """A drafted sentence that lacks a term's translation."""

    segment: int
    term: Term
    start: int  # of the term in the source
    end: int


def entered(terms: Sequence[Term], term: Term, instead_of: Term | None = None) -> tuple[Term, ...]:
    """The glossary with a term added, or put in another's place."""
    source, target = (" ".join(xml_safe(side).split()) for side in (term.source, term.target))
    if not source:
        raise CopiaError("A term needs its words in the source; type them, or remove the term.")
    if any(each.source == source and each != instead_of for each in terms):
        raise CopiaError(f"The glossary already has “{source}”; change its translation there.")
    term = Term(source, target, xml_safe(term.note).strip())
    return (
        tuple(term if each == instead_of else each for each in terms)
        if instead_of in terms
        else (*terms, term)
    )


def lapses(desk: Desk) -> list[Lapse]:
    glossary = Glossary(desk.terms, desk.book.language, desk.target_language)
    found = []
    for segment in desk.order:
        if draft := desk.renderings[DRAFT].get(segment):
            places = {each.term: each for each in glossary.find(desk.renderings[SOURCE][segment].plain)}
            lacking = glossary.lacking(list(places), draft.plain)
            found += [Lapse(segment, term, places[term].start, places[term].end) for term in lacking]
    return found


def corrections(desk: Desk) -> dict[int, Text]:
    """Other candidates for the tailored sentences that lack a term which they could have."""
    segments = [desk.places[s].segment for s in desk.order if s in desk.candidates and s not in desk.pinned]
    languages, addresses = (desk.book.language, desk.target_language), desk.addresses.by_segment(desk.book)
    shown = desk.renderings[TAILORED]  # weighed as if pinned, since a combined text is no candidate
    choices = choices_for(segments, desk.candidates, shown, desk.terms, *languages, addresses=addresses)
    return {
        segment.id: choice.candidates[choice.usual].text
        for segment, choice in zip(segments, choices, strict=True)
        if choice.neglected(choice.start)
    }


def export_glossary(desk: Desk, path: Path) -> None:
    from workbench.formats.glossary import write_glossary  # its readers are slow to import

    if path.suffix.lower() != ".csv":
        raise CopiaError("A glossary is exported as CSV; give the file a name that ends in .csv.")
    with saved_whole(path, replace=True) as partial:
        partial.write_bytes(write_glossary(desk.terms, desk.book.language, desk.target_language))
