"""The changes that could be made to a sentence: what another candidate has instead, or a listed synonym."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex
from rapidfuzz.distance import Postfix, Prefix

from workbench.book.synonyms import senses_of, synonyms
from workbench.book.text import Text
from workbench.book.typography import LITERAL, TAG, edited
from workbench.tailoring.choice import Choice
from workbench.tailoring.tokens import count_words, words

_VERBATIM = regex.compile(f"{TAG}|{LITERAL}")
_LONGEST = 4000  # characters; the guards read a whole sentence for each change
_SMALL = 3  # letters

Placed = tuple[tuple[str, int], ...]  # words, each with its place among the sentence's


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """Other characters for a run of whole words of the usual candidate."""

    segment: int
    candidate: int | None  # the one that it comes from; None for a listed synonym
    start: int
    end: int
    old: str
    new: str
    gone: Placed
    come: Placed

    def clashes(self, other: "Change") -> bool:
        """Two changes need a word between them, for their grammar's sake, and must bring different words."""
        if self.start <= other.end + 1 and other.start <= self.end + 1:
            return True
        return any(len(word) > _SMALL and word == twin for word, _ in self.come for twin, _ in other.come)


def changes_in(choice: Choice, segment: int, source: str, target: str) -> Iterator[Change]:
    usual, settled = choice.candidates[choice.usual].text, (choice.usual, choice.pinned)
    for index, candidate in enumerate(choice.candidates):
        if index not in settled and candidate.text.plain != usual.plain:
            text = candidate.text.plain
            start = Prefix.similarity(usual.plain, text)
            tail = Postfix.similarity(usual.plain[start:], text[start:])
            end = len(usual.plain) - tail
            yield _change(usual, segment, index, start, end, text[start : len(text) - tail])
    if (listed := synonyms(target)) and len(usual.plain) <= _LONGEST:
        fixed = [match.span() for match in _VERBATIM.finditer(usual.plain)]
        for swap in listed.swaps(usual.plain, senses_of(choice.source.plain, source)):
            if not any(start < swap.end and swap.start < end for start, end in fixed):
                yield _change(usual, segment, None, swap.start, swap.end, swap.text.replace("'", "’"))


def changed(choice: Choice, changes: Sequence[Change]) -> Text:
    """The usual candidate after changes that do not clash. One candidate's change gives just that one."""
    if not changes:
        return choice.candidates[choice.start].text
    if len(changes) == 1 and changes[0].candidate is not None:
        return choice.candidates[changes[0].candidate].text
    edits = (_narrowed(each) for each in sorted(changes, key=lambda each: each.start))
    return edited(choice.candidates[choice.usual].text, edits)


def _change(usual: Text, segment: int, candidate: int | None, start: int, end: int, new: str) -> Change:
    plain = usual.plain
    low, high = plain.rfind(" ", 0, start) + 1, plain.find(" ", end)
    high = len(plain) if high < 0 else high
    old, new = plain[low:high], plain[low:start] + new + plain[end:high]
    place, before, after = count_words(plain[:low]), words(old), words(new)
    gone, come = _without(before, after, place), _without(after, before, place)
    if candidate is not None and any(start < edge < end for m in usual.marks for edge in (m.start, m.end)):
        # Only the candidate knows where its marks go, so it stands alone.
        return Change(segment, candidate, 0, len(plain), plain, plain[:low] + new + plain[high:], gone, come)
    return Change(segment, candidate, low, high, old, new, gone, come)


def _narrowed(change: Change) -> tuple[int, int, str]:
    """Without the punctuation at its ends, which a mark may leave out."""
    old, new = change.old, change.new
    head = next(
        (k for k in range(Prefix.similarity(old, new)) if old[k].isalnum()), Prefix.similarity(old, new)
    )
    shared = Postfix.similarity(old[head:], new[head:])
    tail = next((k for k in range(shared) if old[-1 - k].isalnum()), shared)
    return change.start + head, change.end - tail, new[head : len(new) - tail]


def _without(ours: Sequence[str], theirs: Sequence[str], place: int) -> Placed:
    kept, found = dict.fromkeys(theirs, 0), []  # a Counter takes longer to make than all the rest
    for word in theirs:
        kept[word] += 1
    for offset, word in enumerate(ours, place):
        if kept.get(word):
            kept[word] -= 1
        else:
            found.append((word, offset))
    return tuple(found)
