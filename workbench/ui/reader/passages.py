"""What each column says of a run of segments, before any of it is set in type."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.book.difference import differing
from workbench.book.link import WEAK, Alignment, Link
from workbench.book.structure import DRAFT, SOURCE, TAILORED, Segment
from workbench.book.text import Text
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.survey import open_flags

UNWRITTEN, UNTRANSLATED, OMITTED = Text("…"), Text("[not translated]"), Text("[left out]")
JOINED, PICTURE = Text("[joined to the sentence before]"), Text("[picture or page mark]")
_LONGEST_ADDITION = 1200  # characters; a translator's preface would otherwise push the columns apart


class Sign(StrEnum):
    CONFIRMED = "confirmed"
    FLAGGED = "flagged by the checks"
    NOTED = "has a note"
    PINNED = "your own pick"
    WEAK = "weakly aligned"


@dataclass(frozen=True, slots=True)
class Passage:
    segments: tuple[int, ...]  # that it stands for; none for a translator's addition
    text: Text
    gap: str = " "
    remark: bool = False  # the text is Copia's, and stands where the rendering has none
    differing: Sequence[tuple[int, int]] = ()
    signs: Sequence[Sign] = ()


class _Links:
    def __init__(self, alignment: Alignment) -> None:
        self.alignment = alignment
        self.of = {segment: link for link in alignment.links for segment in link.sources}
        self._added: dict[int | None, list[Link]] = defaultdict(list)
        last = None
        for link in alignment.links:
            if link.sources:
                last = link.sources[-1]
            else:
                self._added[last].append(link)

    def added_after(self, segment: int | None) -> Iterator[Passage]:
        if links := self._added.get(segment):
            whole = Link((), tuple(number for link in links for number in link.targets))
            text = self.alignment.text_of(whole)
            if len(text.plain) > _LONGEST_ADDITION:
                end = max(text.plain.rfind(" ", 0, _LONGEST_ADDITION), _LONGEST_ADDITION // 2)
                more = len(text.plain[end:].split())
                text = text.spliced(end, len(text.plain), f" … and {more:,} more words")
            size = len(text.plain)
            yield Passage((), text.spliced(size, size, "]").spliced(0, 0, "[+\xa0"))


class Passages:
    def __init__(self, desk: Desk, first_column: str) -> None:
        self._desk, self._first_column = desk, first_column
        self._links: dict[str, _Links] = {}

    def linked(self, segment: int, rendering: str) -> Sequence[int]:
        """The segments that share one text with this one. The text stands on the first."""
        link = self._link(segment, rendering)
        return link.sources if link and link.targets else (segment,)

    def text(self, segment: int, rendering: str) -> Text:
        return self._desk.renderings[rendering].get(self.linked(segment, rendering)[0], Text())

    def signs(self, segment: int, rendering: str) -> list[Sign]:
        desk, link = self._desk, self._link(segment, rendering)
        found = {
            Sign.CONFIRMED: rendering == DRAFT and segment in desk.confirmed,
            Sign.FLAGGED: rendering == TAILORED and open_flags(desk, segment),
            Sign.NOTED: rendering == self._first_column and segment in desk.notes,
            Sign.PINNED: rendering == TAILORED and segment in desk.pinned,
            Sign.WEAK: link and link.confidence < WEAK,
        }
        return [sign for sign, holds in found.items() if holds]

    def of(
        self, segments: Sequence[Segment], rendering: str, against: str | None, opened: int | None
    ) -> list[Passage]:
        """The segment that is `opened` for writing is a passage of its own, even with no text."""
        links = self._links_of(rendering)
        found = list(links.added_after(None)) if links and segments[0].id == self._desk.order[0] else []
        for segment in segments:
            passage = self._passage(segment, rendering, against)
            if segment.id == opened and passage.remark:
                passage = replace(passage, text=Text(), remark=False)
            last = found[-1] if found else None
            if (
                last
                and last.segments
                and passage.remark
                and (passage.text is last.text or passage.text is JOINED)
            ):
                found[-1] = replace(last, segments=(*last.segments, segment.id), gap=passage.gap)
            else:
                found.append(passage)
            if links:
                found += links.added_after(segment.id)
        return found

    def _passage(self, segment: Segment, rendering: str, against: str | None) -> Passage:
        number, signs = segment.id, self.signs(segment.id, rendering)
        text = self._desk.renderings[rendering].get(number)
        if text is not None and text.plain:
            spans = self._differing(number, rendering, against) if against else ()
            return Passage((number,), text, segment.gap_after(text), False, spans, signs)
        if text or (text is not None and not segment.text.plain):
            remark = PICTURE
        elif self.linked(number, rendering)[0] != number:
            remark = JOINED
        elif text is not None or rendering in self._desk.alignments:
            remark = OMITTED
        else:
            remark = UNWRITTEN if rendering == DRAFT else UNTRANSLATED
        return Passage((number,), remark, segment.gap or " ", True, signs=signs)

    def _differing(self, segment: int, rendering: str, against: str) -> Sequence[tuple[int, int]]:
        if rendering in (SOURCE, against):
            return ()
        holders = dict.fromkeys(self.linked(each, against)[0] for each in self.linked(segment, rendering))
        other = " ".join(self.text(holder, against).plain for holder in holders)
        text = self.text(segment, rendering).plain
        phrases: list[tuple[int, int]] = []
        for start, end in differing(text, other) if other.strip() else ():
            follows = phrases and not text[phrases[-1][1] : start].strip()
            phrases.append((phrases.pop()[0] if follows else start, end))
        return phrases

    def _link(self, segment: int, rendering: str) -> Link | None:
        links = self._links_of(rendering)
        return links.of.get(segment) if links else None

    def _links_of(self, rendering: str) -> _Links | None:
        alignment = self._desk.alignments.get(rendering)
        if alignment is None:
            return None
        if rendering not in self._links or self._links[rendering].alignment is not alignment:
            self._links[rendering] = _Links(alignment)
        return self._links[rendering]
