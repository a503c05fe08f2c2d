"""A project's candidates, pins, glossary and forms of address, as a chooser takes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from workbench.book.address import Address, Pronouns, pronouns
from workbench.book.candidate import Candidate
from workbench.book.glossary import Glossary, Term
from workbench.book.structure import Book, Rendering, Segment
from workbench.book.text import Text
from workbench.tailoring.choice import Choice


def choices_for(
    segments: Iterable[Segment],
    candidates: Mapping[int, Sequence[Candidate]],
    pinned: Mapping[int, Text],
    terms: Iterable[Term],
    source_language: str,
    target_language: str,
    *,
    addresses: Mapping[int, Address] | None = None,
    book: Book | None = None,
) -> list[Choice]:
    """One for each segment, which must have candidates. A pinned text is added as the last of them."""
    glossary = Glossary(terms, source_language, target_language)
    chapters = book.chapters if book else ()
    places = {s.id: (c.id, p.id) for c in chapters for p in c.paragraphs for s in p.segments}
    choices = []
    for segment in segments:
        offered, pick = candidates[segment.id], None
        if segment.id in pinned:
            offered, pick = [*offered, Candidate(pinned[segment.id])], len(offered)
        wanted = glossary.terms_in(segment.text.plain)
        lacks = [glossary.lacking(wanted, each.text.plain) for each in offered] if wanted else []
        chapter, paragraph = places.get(segment.id, (0, 0))
        choice = Choice(
            segment.text,
            offered,
            pick,
            lacks if any(lacks) else (),
            terms=tuple(wanted),
            chapter=chapter,
            paragraph=paragraph,
        )
        if addresses and (form := addresses.get(segment.id)):
            choice = _held_to(form, choice, pronouns(source_language, target_language))
        choices.append(choice)
    return choices


def misaddressed(
    book: Book, texts: Rendering, addresses: Mapping[int, Address], target_language: str
) -> tuple[int, ...]:
    """The segments whose text has another form of address than is set."""
    reader = pronouns(book.language, target_language)
    held = (s for s in book.segments() if s.id in addresses and s.id in texts)
    return tuple(s.id for s in held if addresses[s.id].other in reader.forms(s.text.plain, texts[s.id].plain))


def _held_to(form: Address, choice: Choice, reader: Pronouns) -> Choice:
    source = choice.source.plain
    found = [reader.forms(source, each.text.plain) for each in choice.candidates]
    astray = frozenset(index for index, forms in enumerate(found) if form.other in forms)
    # An imperative may show no form, but a sentence whose source says "you" must not just drop the word.
    apt = (index for index, forms in enumerate(found) if forms or not reader.says_you(source))
    return replace(choice, astray=astray, apt=frozenset(apt) - astray) if astray else choice
