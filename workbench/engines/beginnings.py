"""Fit the first words of somebody's translation to a segment's clauses, and join the model's words on."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise, takewhile

import regex
from rapidfuzz.distance import Indel, Levenshtein

from workbench.book.candidate import Candidate
from workbench.book.text import Text
from workbench.book.typography import edited
from workbench.engines.search import Beginning
from workbench.engines.versions import Reading

WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[^\W_\p{Han}\p{Hiragana}\p{Katakana}]+")

_LETTER = regex.compile(r"[^\W_]")
_GAP = regex.compile(r"[\W_]*")
_STRONG = regex.compile(r"[“”‘’;:!?.—\n。！？；]")

# In characters of difference from the model's own words.
_SAME_JOINT = -6  # punctuation where the source has it
_OTHER_JOINT = -1
_NO_JOINT = 12  # none where the source has a quotation mark or a stop
_SLACK = 40  # how far the model's spelling of the given words can stray from theirs


def apportioned(typed: str, readings: Sequence[Reading], source: str) -> list[str]:
    """Neutral text cut into its part for each clause that it reaches. The last is unfinished, or empty."""
    starts = [word.start() for word in WORD.finditer(typed)]
    if not starts:
        return [""]
    gaps = {word.end(): _gap(typed, word.end()) for word in WORD.finditer(typed)}
    joints = {
        end + len(gap): gap for end, gap in gaps.items() if gap.strip("-'") or (end < len(typed) and not gap)
    }
    # By where the clause in hand begins: the cost of the clauses before it, and where those began.
    reached: dict[int, tuple[float, tuple[int, ...]]] = {starts[0]: (0.0, ())}
    endings = []
    for reading, following in zip(readings, [*readings[1:], None], strict=True):
        own = _letters(reading.text)
        between = source[reading.wording.clause.end : following.wording.clause.start] if following else ""
        onward: dict[int, tuple[float, tuple[int, ...]]] = {}
        for start, (cost, earlier) in reached.items():
            rest, path = _letters(typed[start:]), (*earlier, start)
            overrun = max(0, len(rest) - len(own))
            endings.append((cost + Indel.distance(rest, own[: len(rest)]) + overrun / 2, path))
            for end, gap in joints.items():
                if following and start < end <= start + 2 * len(reading.text) + _SLACK:
                    total = cost + Indel.distance(_letters(typed[start:end]), own) + _joint_cost(gap, between)
                    onward[end] = min(onward.get(end, (total, path)), (total, path))
        reached = dict(sorted(onward.items(), key=lambda item: item[1])[:8])
    return [typed[start:end] for start, end in pairwise([*min(endings)[1], len(typed)])]


def _joint_cost(gap: str, between: str) -> int:
    if not gap.strip():
        return _NO_JOINT if _STRONG.search(between) else _OTHER_JOINT
    return _SAME_JOINT if bool(_STRONG.search(gap)) == bool(_STRONG.search(between)) else _OTHER_JOINT


def _letters(text: str) -> str:
    return "".join(letter.lower()[0] for letter in _LETTER.findall(text))


def _gap(text: str, offset: int) -> str:
    found = _GAP.match(text, offset)
    return found[0] if found else ""


def grafted(typed: str, whole: Text) -> Text:
    """A translation that was made to begin with the typed words, now beginning with their very characters."""
    # The model sees accents composed and ligatures parted.
    given, written = _letters(unicodedata.normalize("NFKC", typed)), _letters(whole.plain)
    near = range(max(0, min(len(given), len(written)) - _SLACK), min(len(given) + _SLACK, len(written)) + 1)
    count = min(near, key=lambda count: Levenshtein.distance(given, written[:count]))
    cut = [0, *(letter.end() for letter in _LETTER.finditer(whole.plain))][count]
    gap = _gap(whole.plain, cut)
    trailing = _gap(typed[::-1], 0)[::-1]
    head = typed + _still_wanted(gap, trailing, last=cut + len(gap) == len(whole.plain))
    changes = Levenshtein.opcodes(whole.plain[: cut + len(gap)], head)
    edits = ((c.src_start, c.src_end, head[c.dest_start : c.dest_end]) for c in changes if c.tag != "equal")
    return edited(whole, edits)


def _still_wanted(gap: str, typed: str, *, last: bool) -> str:
    """What is left of the model's punctuation between two words, when some has been typed already."""
    if gap.startswith(typed):
        return gap[len(typed) :]
    if " " in typed and not last:
        gap, typed = gap.rpartition(" ")[2], typed.rpartition(" ")[2]
    for sign in typed:
        gap = gap.replace(next((other for other in gap if _kind(other) == _kind(sign)), ""), "", 1)
    return gap


def _kind(sign: str) -> str:
    if regex.match(r"\p{Quotation_Mark}", sign):
        return "quotation"
    return "stop" if regex.match(r"\p{Terminal_Punctuation}|…", sign) else unicodedata.category(sign)


def departing(candidates: Sequence[Candidate], beginning: Beginning) -> list[Candidate]:
    """Those that add something; and in place of a word, only the first to put each other word there."""
    offset = len(beginning.text)
    if not beginning.instead_of:
        # Once the model would rather stop, whatever else it offers is padding.
        return list(takewhile(lambda each: each.text.plain[offset:].strip(), candidates))
    by_word: dict[str, Candidate] = {}
    for each in candidates:
        if word := WORD.search(each.text.plain, offset):
            by_word.setdefault(word[0].casefold(), each)
    replaced = WORD.findall(beginning.instead_of.casefold())[:1]
    return [each for word, each in by_word.items() if word not in replaced]
