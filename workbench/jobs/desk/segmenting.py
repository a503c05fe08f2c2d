"""Splitting and merging segments. The results get new ids, so no stored text can land on the wrong words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from workbench.book.candidate import Candidate
from workbench.book.link import Link
from workbench.book.structure import DRAFT, TAILORED, Paragraph, ParagraphKind, Segment
from workbench.book.text import Text, join
from workbench.engines.search import EFFORTS
from workbench.errors import CopiaError
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import (
    Edit,
    SetAddresses,
    SetCandidates,
    SetDraft,
    SetLinks,
    SetNote,
    SetSegments,
    SetTailored,
)
from workbench.jobs.desk.journal import Change


def split(desk: Desk, number: int, offset: int, draft_offset: int | None = None) -> Change:
    """Split a segment's source at an offset. Its draft, or else its pick, is split too or stays whole."""
    place = desk.places[number]
    whole = place.segment.text
    head, tail = (part.stripped() for part in whole.cut([offset]))
    if not (head.plain and tail.plain) or place.paragraph.kind is ParagraphKind.VERBATIM:
        raise CopiaError("There is nothing to split here; choose a place inside the source sentence.")
    gap = whole.plain[len(head.plain) : len(whole.plain) - len(tail.plain)]
    first, second = Segment(desk.last_id + 1, head, gap), Segment(desk.last_id + 2, tail, place.segment.gap)
    edits: list[Edit] = [_in_place_of(place.paragraph, [number], [first, second])]
    picked = desk.renderings[TAILORED][number] if number in desk.pinned else None
    if (own := desk.renderings[DRAFT].get(number, picked)) is not None:
        # A part that is left empty stays so, or the machine would say again what the other part says.
        parts = own.cut([len(own.plain) if draft_offset is None else draft_offset])
        edits.append(SetDraft({first.id: parts[0].stripped(), second.id: parts[1].stripped()}, "split"))
    edits += SetNote(first.id, desk.notes.get(number, "")), *_relinked(desk, [number], (first.id, second.id))
    return Change("split", [*edits, *_readdressed(desk, [number], (first.id, second.id))], first.id)


def merge(desk: Desk, number: int) -> Change:
    """Merge a segment with the next of its paragraph. A draft of only one gains the other's tailored text."""
    place = desk.places[number]
    first = place.segment
    if first is place.paragraph.segments[-1]:
        raise CopiaError("This sentence ends its paragraph; only sentences of one paragraph can be merged.")
    second = desk.places[desk.order[place.index + 1]].segment
    both, pair = [first.id, second.id], replace(place.paragraph, segments=(first, second))
    merged = Segment(desk.last_id + 1, pair.text(), second.gap)
    edits: list[Edit] = [_in_place_of(place.paragraph, both, [merged])]
    if all(segment in desk.candidates for segment in both):
        offered = _merged_candidates(desk, first, second)
        chosen = pair.text(desk.renderings[TAILORED])
        pinned = {merged.id} if desk.pinned & set(both) else set()
        edits += SetCandidates({merged.id: offered}), SetTailored({merged.id: chosen}, pinned)
    confirmed = {merged.id} if desk.confirmed >= set(both) else set()
    if any(segment in desk.renderings[DRAFT] for segment in both):
        texts = {s: desk.renderings[DRAFT].get(s, desk.renderings[TAILORED].get(s)) for s in both}
        written = {segment: text for segment, text in texts.items() if text is not None}
        if len(written) < len(both):
            raise CopiaError("Only one of these sentences has a translation; write the other before merging.")
        edits.append(SetDraft({merged.id: pair.text(written)}, "merged", confirmed))
    edits.append(SetNote(merged.id, "\n".join(desk.notes[s] for s in both if s in desk.notes)))
    edits += _readdressed(desk, both, (merged.id,))
    return Change("merge", [*edits, *_relinked(desk, both, (merged.id,))], merged.id)


def _in_place_of(paragraph: Paragraph, old: Sequence[int], new: Sequence[Segment]) -> SetSegments:
    start = [segment.id for segment in paragraph.segments].index(old[0])
    return SetSegments(
        paragraph.id, (*paragraph.segments[:start], *new, *paragraph.segments[start + len(old) :])
    )


def _readdressed(desk: Desk, old: Sequence[int], new: tuple[int, ...]) -> Iterator[SetAddresses]:
    """The new segments take the form of address of the first old one that had its own."""
    if form := next(filter(None, map(desk.addresses.segments.get, old)), None):
        yield SetAddresses(desk.addresses.with_segments(new, form))


def _merged_candidates(desk: Desk, first: Segment, second: Segment) -> list[Candidate]:
    heads, tails = desk.candidates[first.id], desk.candidates[second.id]
    # Each fork stays one small change, which can be combined.
    if desk.run and desk.run.recipe.search in EFFORTS.values():
        offered = [*_paired(first, heads, tails[:1]), *list(_paired(first, heads[:1], tails))[1:]]
    else:
        offered = list(_paired(first, heads, tails))
    head, tail = desk.shown_candidate(first.id), desk.shown_candidate(second.id)
    if head and tail:  # a combined text has no score to give a candidate
        offered += [
            each for each in _paired(first, [head], [tail]) if all(c.text != each.text for c in offered)
        ]
    return offered


def _paired(first: Segment, heads: Sequence[Candidate], tails: Sequence[Candidate]) -> Iterator[Candidate]:
    for own_head, own_tail in zip_longest(heads, tails):
        head, tail = own_head or heads[0], own_tail or tails[0]
        pieces = head.pieces + tail.pieces
        score = (head.score * head.pieces + tail.score * tail.pieces) / (pieces or 1)
        text: Text = join([head.text, first.gap_after(head.text), tail.text])
        yield Candidate(text, score, pieces, tuple(dict.fromkeys(head.flags + tail.flags)))


def _relinked(desk: Desk, old: Sequence[int], new: tuple[int, ...]) -> Iterator[SetLinks]:
    """In each alignment, one link replaces those that held the old segments, and all between them."""
    for name, alignment in desk.alignments.items():
        links = alignment.links
        holding = [index for index, link in enumerate(links) if not set(link.sources).isdisjoint(old)]
        run = links[holding[0] : holding[-1] + 1]
        sources = [segment for link in run for segment in link.sources]
        start = sources.index(old[0])
        sources[start : start + len(old)] = new
        targets = tuple(sentence for link in run for sentence in link.targets)
        joined = Link(tuple(sources), targets, min(link.confidence for link in run))
        yield SetLinks(
            name, replace(alignment, links=[*links[: holding[0]], joined, *links[holding[-1] + 1 :]])
        )
