"""The stretches of a project in which its renderings can be set side by side."""

from collections.abc import Iterator, Sequence

from workbench.book.structure import Book, ParagraphKind
from workbench.jobs.desk.desk import Desk


def translatable(book: Book) -> Iterator[int]:
    for paragraph in book.paragraphs():
        if paragraph.kind is not ParagraphKind.VERBATIM:
            yield from (segment.id for segment in paragraph.segments if segment.text.plain.strip())


def shared_runs(desk: Desk, names: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The shortest runs of segments that cut no rendering's sentence, and that each of them has in full."""
    order, renderings = list(translatable(desk.book)), [desk.renderings[name] for name in names]
    place = {number: index for index, number in enumerate(order)}
    reach = list(range(len(order)))  # the last place that must stay with each
    for index, number in enumerate(order[1:]):
        # A rendering that runs sentences together has their text on the first, and the others empty.
        if any(number in texts and not texts[number].plain for texts in renderings):
            reach[index] = index + 1
    for link in (link for name in names if name in desk.alignments for link in desk.alignments[name].links):
        if link.targets and (places := [place[number] for number in link.sources if number in place]):
            reach[min(places)] = max(reach[min(places)], *places)
    start = end = 0
    for index in range(len(order)):
        end = max(end, reach[index])
        if index < end:
            continue
        run, start = order[start : index + 1], index + 1
        if all(all(n in texts for n in run) and any(texts[n].plain for n in run) for texts in renderings):
            yield tuple(run)
