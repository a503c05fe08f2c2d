"""Which paragraphs of a plain text are headings.

Headings that name themselves ("Chapter Four", "IV.") are trusted first. Only in a book without those does
a short line become a heading by how it looks.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import regex

from workbench.book.headings import Division, Label, read_label
from workbench.formats.plain_text.layout import Passage, ends_sentence

_RANKS = {Division.PART: 0, Division.CHAPTER: 1, Division.NUMBER: 2}
_SHORT = 80  # characters in a title
_SUMMARY = 400  # characters in a title that sums up its chapter
_UNDIVIDED = 60_000  # characters with no heading
_LIST_ENTRY = 2000  # the most characters that one entry in a table of contents has
_SPEECH = tuple("\"'“„‘‚«»「—–-")
_CAPITAL = regex.compile(r"[^\p{L}\p{N}]{0,4}[\p{Lu}\p{Lo}\p{N}]")
_LETTERS = regex.compile(r"\p{L}{2}")


@dataclass(frozen=True, slots=True)
class _Heading:
    index: int
    label: Label


class _Pages:
    """The passages, without their underscores, and how they are spaced."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.texts = [passage.text.replace("_", "") for passage in passages]
        spaces = Counter(passage.space_before for passage in passages[1:])
        usual = min((space for space, count in spaces.items() if 4 * count >= spaces.total()), default=1)
        self.extra_space = [max(passage.space_before - usual, 0) for passage in passages] + [0]
        self.offsets = list(accumulate(map(len, self.texts), initial=0))

    def __len__(self) -> int:
        return len(self.texts)

    def between(self, first: int, second: int) -> int:
        return self.offsets[second] - self.offsets[first + 1]


def heading_levels(passages: Sequence[Passage], language: str) -> dict[int, int]:
    """The level of each heading, by its index among the passages."""
    pages = _Pages(passages)
    labelled = list(_labelled(pages, language))
    listed = _listed_in_contents(labelled, pages)
    headings = _in_sequence([heading for heading in labelled if heading.index not in listed], pages)

    ranks = Counter(
        _RANKS[heading.label.division] for heading in headings if heading.label.division in _RANKS
    )
    depth = {rank: level for level, rank in enumerate(sorted(ranks), 1)}
    chapter_level = depth.get(1) or depth.get(2) or 1
    levels = {
        heading.index: depth.get(_RANKS.get(heading.label.division, -1), chapter_level)
        for heading in headings
    }
    taken = {heading.index for heading in labelled}
    levels |= {index: levels[index - 1] for index in _title_lines(headings, pages, taken)}
    levels |= dict.fromkeys(_misspelt(headings, pages, taken), chapter_level)
    longest = max(pages.between(*pair) for pair in pairwise([-1, *sorted(levels), len(pages)]))
    if ranks.total() < 2:
        levels |= dict.fromkeys(_by_appearance(pages, taken | set(levels)), chapter_level)
    elif longest > max(_UNDIVIDED, pages.offsets[-1] / 3):  # the labels were those of parts, or of a list
        titles = _above_prose(_set_off(_short_lines(pages, taken | set(levels)), pages), pages)
        levels |= dict.fromkeys(titles if len(titles) >= 5 else (), depth.get(1) or depth.get(0, 0) + 1)
    return levels


def opens_with_title(passages: Sequence[Passage], levels: dict[int, int], language: str) -> bool:
    """Whether a text with these headings has its title alone on its first line."""
    if not levels or 0 in levels:
        return False
    line = passages[0].text.replace("_", "")
    if len(line) > _SHORT or "\n" in line or not _is_worded(line) or line.startswith(_SPEECH):
        return False
    label = read_label(line, language)
    if label and label.division is not Division.NUMBER:
        return False
    return not _is_sentence(line) or (1 in levels and line.endswith(("?", "!")))


def under_title(levels: dict[int, int]) -> dict[int, int]:
    return {0: 1} | {index: level + 1 for index, level in levels.items() if index}


def _labelled(pages: _Pages, language: str) -> Iterator[_Heading]:
    for index, text in enumerate(pages.texts):
        label = read_label(text, language)
        if label and _is_heading(label, text, pages.extra_space[index] > 0, language):
            yield _Heading(index, label)


def _is_heading(label: Label, text: str, set_off: bool, language: str) -> bool:
    if not label.title:
        spelt = label.division is Division.NUMBER and label.number is None
        return set_off or text.isupper() or (not text[0].islower() and not (spelt and ends_sentence(text)))
    _, *more = text.split("\n")
    others = [other for line in more if (other := read_label(line, language))]
    if len(more) > 5 or any(
        other.division is label.division and other.name != label.name for other in others
    ):
        return False  # a table of contents
    if not _CAPITAL.match(label.title):
        return set_off and label.punctuated and bool(label.word) and not ends_sentence(text)
    if label.division in (Division.PART, Division.CHAPTER):
        brief = len(label.title) <= _SHORT and (label.punctuated or not ends_sentence(text))
        return set_off or brief or label.title.isupper() or (label.punctuated and not ends_sentence(text))
    if not label.punctuated and not text.isupper():
        return False
    return set_off or text.isupper() or (len(label.title) <= _SHORT and not label.title.endswith((".", ",")))


def _listed_in_contents(headings: Sequence[_Heading], pages: _Pages) -> set[int]:
    """The indexes of headings that follow each other with no chapter between them."""
    indexes = [heading.index for heading in headings]
    bodies = [pages.between(*pair) for pair in pairwise([*indexes, len(pages)])]
    # Half the book is in chapters at least this long.
    ordered = sorted(bodies)
    typical = ordered[bisect_left(list(accumulate(ordered)), sum(bodies) / 2)] if bodies else 0
    latest = {heading.label.number or heading.label.name: heading for heading in headings}

    listed: set[int] = set()
    run: list[_Heading] = []
    for heading, body in zip(headings, bodies, strict=True):
        run.append(heading)
        hollow = body <= min(typical / 20, _LIST_ENTRY)
        if not hollow or heading is headings[-1]:
            comes_again = latest[heading.label.number or heading.label.name] is not heading
            listed.update(entry.index for entry in _entries(run, hollow, comes_again))
            run = []
    return listed


def _entries(run: Sequence[_Heading], hollow: bool, comes_again: bool) -> Sequence[_Heading]:
    """The entries in a run of headings. The last ones may instead be those that open the book itself."""
    entries = [heading for heading in run if heading.label.division is not Division.CONTENTS]
    labels = [entry.label for entry in entries]
    if len(entries) < 2:
        return ()
    last = labels[-1]
    starts_over = last.number == 1 or last.name in {label.name for label in labels[:-1]}
    alike = last.division in (labels[-2].division, Division.SECTION)
    counts_on = last.number is not None and labels[-2].number == last.number - 1
    end = len(entries)
    if not hollow and not (comes_again and len(run) > 2 and (counts_on or (alike and not starts_over))):
        end -= 1
        while end and _may_hold(labels[end - 1], labels[end:]):
            end -= 1
    fewest = 2 if len(entries) < len(run) or end < len(entries) - 1 or labels[0].name == last.name else 3
    divisions = Counter(label.division for label in labels[:end])
    return entries[:end] if any(count >= fewest for count in divisions.values()) else ()


def _may_hold(outer: Label, inner: Sequence[Label]) -> bool:
    if outer.division is Division.PART:
        return all(label.word != outer.word for label in inner)
    return outer.division is Division.CHAPTER and inner[0].division is Division.NUMBER


def _in_sequence(headings: Sequence[_Heading], pages: _Pages) -> list[_Heading]:
    """Without bare numbers that are in no series, or that stand in mid-sentence like page numbers."""
    numbers = [heading for heading in headings if heading.label.division is Division.NUMBER]
    strays = set()
    for place, heading in enumerate(numbers):
        own = heading.label.number
        before = [other.label.number for other in numbers[max(0, place - 3) : place]]
        after = [other.label.number for other in numbers[place + 1 : place + 4]]
        if own is None:
            counted = None in before + after
        else:
            counted = own - 1 in before or own + 1 in after or (own - 2 in before and not heading.label.title)
        following = pages.texts[heading.index + 1 : heading.index + 2]
        if not counted or not following or following[0][:1].islower():
            strays.add(heading.index)
    return [heading for heading in headings if heading.index not in strays]


def _title_lines(headings: Sequence[_Heading], pages: _Pages, taken: set[int]) -> Iterator[int]:
    """The titles that stand under headings which give only a number."""
    for division, rank in _RANKS.items():
        siblings = {one.index for one in headings if _RANKS.get(one.label.division, rank) <= rank}
        bare = [one.index + 1 for one in headings if one.label.division is division and not one.label.title]
        possible = [
            index
            for index in bare
            if index + 1 < len(pages)
            and index not in taken
            and index + 1 not in siblings
            and len(pages.texts[index]) <= _SUMMARY
            and _is_worded(pages.texts[index])
        ]
        short = [
            index
            for index in possible
            if len(pages.texts[index]) <= _SHORT and not pages.texts[index].startswith(_SPEECH)
        ]
        customary = len(bare) >= 5 and len(short) >= 0.7 * len(bare)
        for index in possible:
            text = pages.texts[index]
            set_off = pages.extra_space[index + 1] > pages.extra_space[index] and text.count("\n") < 2
            plain_title = index in short and (customary or not _is_sentence(text))
            if set_off or plain_title or (text.isupper() and not text.startswith(_SPEECH)):
                yield index


def _misspelt(headings: Sequence[_Heading], pages: _Pages, taken: set[int]) -> Iterator[int]:
    """Lines like the book's other chapter headings, but for a number that is in no list of ours."""
    words = {heading.label.word for heading in headings if heading.label.division is Division.CHAPTER}
    for index in _short_lines(pages, taken):
        own = pages.texts[index].casefold().rstrip(".").split()
        if len(own) == 2 and words.intersection(own) and pages.extra_space[index] > 0:
            yield index


def _is_worded(text: str) -> bool:
    """Whether it could be a title, unlike a rule or "[Illustration]"."""
    return bool(_CAPITAL.match(text) and _LETTERS.search(text)) and not text.startswith(("[", "|"))


def _is_sentence(text: str) -> bool:
    long_words = [word for word in text.split() if len(word) > 4]
    headline = len(long_words) > 1 and all(word[0].isupper() for word in long_words)
    return "\n" in text or text.endswith((",", ";")) or (ends_sentence(text) and not headline)


def _short_lines(pages: _Pages, taken: set[int]) -> list[int]:
    return [
        index
        for index, text in enumerate(pages.texts[:-1])
        if index not in taken
        and len(text) <= _SHORT
        and text.count("\n") < 2
        and _is_worded(text)
        and not text.endswith((",", ";", ":"))
    ]


def _by_appearance(pages: _Pages, taken: set[int]) -> list[int]:
    """Short lines above prose, by the most distinctive look that several of them share."""
    short = _short_lines(pages, taken)
    untagged = [index for index in short if not pages.texts[index].startswith(_SPEECH)]
    open_ended = [index for index in untagged if not ends_sentence(pages.texts[index])]
    looks = (
        _set_off(short, pages),
        [index for index in open_ended if pages.extra_space[index] > 0],
        [index for index in untagged if pages.texts[index].isupper()],
        [index for index in open_ended if not index or ends_sentence(pages.texts[index - 1].rstrip(":"))],
    )
    titles = [_above_prose(look, pages) for look in looks]
    most = max(map(len, titles))
    return next((look for look in titles if len(look) >= max(2, min(5, most / 2))), [])


def _set_off(short: Sequence[int], pages: _Pages) -> list[int]:
    """Those with much space above them, unless they only open a scene."""
    return [
        index
        for index in short
        if pages.extra_space[index] > 1
        and (
            pages.extra_space[index + 1] > 0
            or pages.texts[index].isupper()
            or not ends_sentence(pages.texts[index])
        )
    ]


def _above_prose(indexes: Sequence[int], pages: _Pages) -> list[int]:
    return [one for one, two in pairwise([*indexes, len(pages)]) if _holds_prose(pages.texts[one + 1 : two])]


def _holds_prose(texts: Sequence[str]) -> bool:
    return any(ends_sentence(text) and (len(text) > _SHORT or len(texts) < 3) for text in texts[:12])
