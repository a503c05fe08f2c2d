"""A book as a reader of any format finds it, and the one way from there to segments and chapters."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

from workbench.book.headings import Division, read_label
from workbench.book.sentences import split_sentences
from workbench.book.structure import Aside, Book, Chapter, Paragraph, ParagraphKind, Segment
from workbench.book.text import Mark, Text

_LONGEST_CHAPTER = 100_000  # characters, on average; anything longer is a part


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph before it has segments. A newline in its text is a line break."""

    kind: ParagraphKind
    text: Text
    level: int = 0  # a heading's depth, from 1
    origin: str = ""
    opens_chapter: bool = False
    segmented: bool = False  # another tool has made it one segment already


@dataclass(frozen=True, slots=True)
class Manuscript:
    blocks: Sequence[Block]
    title: str = ""
    author: str = ""
    language: str = ""  # as the file declares it, if it does
    asides: tuple[Aside, ...] = ()


def assemble(manuscript: Manuscript, language: str) -> Book:
    """The book, with ids from 1 in reading order. Blocks with neither text nor marks are left out."""
    blocks = list(_filled(manuscript.blocks))
    segment_ids = count(1)
    paragraphs = [
        Paragraph(number, block.kind, _segments(block, language, segment_ids), block.level, block.origin)
        for number, block in enumerate(blocks, 1)
    ]
    bounds = pairwise([*_chapter_starts(blocks, language), len(blocks)])
    chapters = tuple(
        Chapter(number, _title(blocks[start:end], language), tuple(paragraphs[start:end]))
        for number, (start, end) in enumerate(bounds, 1)
    )
    return Book(manuscript.title, manuscript.author, language, chapters, tuple(manuscript.asides))


def _filled(blocks: Sequence[Block]) -> Iterator[Block]:
    opens = False
    for block in blocks:
        opens = opens or block.opens_chapter
        if block.text.plain.strip() or any(mark.start == mark.end for mark in block.text.marks):
            yield replace(block, opens_chapter=True) if opens else block
            opens = False


def _segments(block: Block, language: str, ids: Iterator[int]) -> tuple[Segment, ...]:
    if block.kind is ParagraphKind.VERBATIM or block.segmented:
        return (Segment(next(ids), block.text),)
    plain = block.text.plain
    spans = _spans(block.text, language)
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    marks: list[list[Mark]] = [[] for _ in spans]
    for mark in block.text.marks:
        if mark.start == mark.end:
            first = bisect_left(ends, mark.start)
            touched = range(first, first + 1)
        else:
            touched = range(bisect_right(ends, mark.start), bisect_left(starts, mark.end))
        for index in touched:
            start, end = spans[index]
            if start < end or mark.start == mark.end:
                marks[index].append(mark.moved(max(mark.start, start) - start, min(mark.end, end) - start))
    return tuple(
        Segment(next(ids), Text(plain[start:end], tuple(own)), plain[end:following])
        for (start, end), following, own in zip(spans, [*starts[1:], ends[-1]], marks, strict=True)
    )


def _spans(text: Text, language: str) -> list[tuple[int, int]]:
    """The sentences of each line, and an empty span for an image or note that has white space all round."""
    spans = []
    offset = 0
    for line in text.plain.split("\n"):
        spans += [(offset + start, offset + end) for start, end in split_sentences(line, language)]
        offset += len(line) + 1
    ends = [end for _, end in spans]
    alone = set()
    for point in (mark.start for mark in text.marks if mark.start == mark.end):
        index = bisect_left(ends, point)
        if index == len(spans) or point < spans[index][0]:
            alone.add((point, point))
    return sorted([*spans, *alone])


def _chapter_starts(blocks: Sequence[Block], language: str) -> Iterator[int]:
    levels = _dividing_levels(blocks, language)
    worded = False  # a heading under a chapter's opening picture begins no second chapter
    for index, block in enumerate(blocks):
        divides = block.kind is ParagraphKind.HEADING and block.level in levels
        if index == 0 or block.opens_chapter:
            worded = False
            yield index
        elif divides and worded and not _is_title_of(blocks[index - 1], block, language):
            yield index
        worded = worded or bool(block.text.plain.strip())


def _dividing_levels(blocks: Sequence[Block], language: str) -> set[int]:
    """The levels of the parts and the chapters, but not of a lone title or of scenes within chapters."""
    headings = [
        block
        for index, block in enumerate(blocks)
        if block.kind is ParagraphKind.HEADING
        and not (index and _is_title_of(blocks[index - 1], block, language))
    ]
    counts = Counter(block.level for block in headings)
    labels = [(block.level, read_label(block.text.plain, language)) for block in headings]
    named = Counter(level for level, label in labels if label and label.division is Division.CHAPTER)
    under: Counter[int] = Counter()  # characters, by the level of the nearest heading above them
    level = None
    for block in blocks:
        if block.kind is ParagraphKind.HEADING:
            level = block.level
        elif level is not None:
            under[level] += len(block.text.plain)

    deepest = None
    for level in sorted(counts):
        if counts[level] < 2 and not named[level]:
            continue
        below = sum(size for depth, size in under.items() if depth >= level)
        are_chapters = 2 * named[level] > counts[level]
        too_long = deepest is None or under.total() > _LONGEST_CHAPTER * counts[deepest]
        if too_long or are_chapters or below >= 0.8 * under.total():
            deepest = level
        if are_chapters:
            break
    return set() if deepest is None else {level for level in counts if level <= deepest}


def _is_title_of(first: Block, second: Block, language: str) -> bool:
    """Whether two blocks are one heading, as "CHAPTER I." and "The Ferry" are."""
    if first.kind is not ParagraphKind.HEADING or second.kind is not ParagraphKind.HEADING:
        return False
    label, own = read_label(first.text.plain, language), read_label(second.text.plain, language)
    if not label or label.title:
        return False
    if own and own.division is not Division.SECTION and (own.punctuated or own.word or not own.title):
        return False
    if label.division is Division.PART:
        return second.level == first.level
    return label.division in (Division.CHAPTER, Division.NUMBER) and second.level >= first.level


def _title(blocks: Sequence[Block], language: str) -> str:
    worded = [block for block in blocks if block.text.plain.strip()][:2]
    if not worded or worded[0].kind is not ParagraphKind.HEADING:
        return ""
    if not _is_title_of(worded[0], worded[-1], language):
        del worded[1:]
    return " ".join(word for block in worded for word in block.text.plain.split())
