"""A project's candidates, pins and glossary, as a chooser takes them."""

from collections.abc import Iterable, Mapping, Sequence

from workbench.book.candidate import Candidate
from workbench.book.glossary import Glossary, Term
from workbench.book.structure import Segment
from workbench.book.text import Text
from workbench.tailoring.choice import Choice


def choices_for(
    segments: Iterable[Segment],
    candidates: Mapping[int, Sequence[Candidate]],
    pinned: Mapping[int, Text],
    terms: Iterable[Term],
    source_language: str,
    target_language: str,
) -> list[Choice]:
    """One for each segment, which must have candidates. A pinned text is added as the last of them."""
    glossary = Glossary(terms, source_language, target_language)
    choices = []
    for segment in segments:
        offered, pick = candidates[segment.id], None
        if segment.id in pinned:
            offered, pick = [*offered, Candidate(pinned[segment.id])], len(offered)
        wanted = glossary.terms_in(segment.text.plain)
        lacks = [glossary.lacking(wanted, each.text.plain) for each in offered] if wanted else []
        choices.append(Choice(segment.text, offered, pick, lacks if any(lacks) else ()))
    return choices
