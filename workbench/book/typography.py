"""Punctuation out of any house style into one neutral form, and from that into a language's own.

In the neutral form, outer quotations stand in “ ” and inner ones in ‘ ’, an apostrophe is ', a dash is an
unspaced —, an ellipsis is three full stops, and no space comes before ; : ! or ?.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

import regex

from workbench.book.languages import rules
from workbench.book.text import Text

OPENING, CLOSING = "“‘", "”’"
QUOTES = OPENING + CLOSING

Edit = tuple[int, int, str]
"""Start, end, and what takes the place of the characters between them."""

TAG = r"</?[A-Za-z][^<>\n]{0,200}>"
LITERAL = r"(?:https?://|www\.)[^\s“”‘’«»\"]*[\w/]|\b[\w.+-]{1,64}@\w+\.[\w.]*\w|=\w[^\s“”‘’«»\"]*[\w)]"
"""Patterns for what is not prose, and keeps its every character: markup, addresses and formulas."""


def _in_prose(pattern: str) -> regex.Pattern[str]:
    return regex.compile(f"(?:{TAG}|{LITERAL})(*SKIP)(*FAIL)|{pattern}")


_FAMILY = {char: family for family in ('"“”„‟', "'‘’‚‛", "«»", "‹›", "「」", "『』") for char in family}
_SINGLE = _FAMILY["'"]
_QUOTE = _in_prose(f"[{''.join(_FAMILY)}]")
_OPENS_BY_SHAPE = "\"'“„‟‘‚‛«‹「『"
_WORD = regex.compile(r"\w+")
_NEUTRAL = [
    (_in_prose(pattern), new)
    for pattern, new in [
        (r"[\u00ad\u200b\ufeff]", ""),
        (r"(?<=[“‘])\h+|(?<!\h)\h+(?=[”’]|[;:!?](?!\w))", ""),
        (r"(?<!\h)\h*(?:-{2,3}(?<!-{4})(?!-)|[—―]|(?<!\d)–|–(?!\d))\h*|(?<=\S)\h-\h|^-\h", "—"),
        (r"…|\.\h\.\h\.(?:\h\.)?", "..."),
        (r"\h{2,}|[^\S \n]", " "),
    ]
]


def edited(text: Text, edits: Iterable[Edit]) -> Text:
    """The text after edits that ascend and do not overlap. Marks follow their words, and none is lost."""
    changes = list(edits)
    starts = [start for start, _, _ in changes]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in changes)]

    def moved(offset: int, closing: bool) -> int:
        index = bisect_right(starts, offset - closing)
        if index and offset < changes[index - 1][1]:
            start, _, new = changes[index - 1]
            return start + shifts[index - 1] + (len(new) if closing else 0)
        return offset + shifts[index]

    parts, done = [], 0
    for start, end, new in changes:
        parts += [text.plain[done:start], new]
        done = end
    marks = []
    for mark in text.marks:
        end = moved(mark.end, closing=True)
        marks.append(mark.moved(min(moved(mark.start, mark.start == mark.end), end), end))
    return Text("".join(parts) + text.plain[done:], tuple(marks))


def substituted(
    text: Text, pattern: regex.Pattern[str], new: Callable[[regex.Match[str]], str] | str
) -> Text:
    found = pattern.finditer(text.plain)
    edits = [(*match.span(), new if isinstance(new, str) else new(match)) for match in found]
    return edited(text, edits) if edits else text


def neutral(paragraph: Sequence[Text], language: str) -> list[Text]:
    """A paragraph's segments in the neutral form. A speech may run across them, or beyond the paragraph."""
    roles = iter(_quote_roles([text.plain for text in paragraph], language))
    texts = [substituted(text, _QUOTE, lambda _: next(roles)) for text in paragraph]
    for pattern, new in _NEUTRAL:
        texts = [substituted(text, pattern, new) for text in texts]
    return texts


def _quote_roles(segments: list[str], language: str) -> list[str]:
    """The neutral character for each quotation mark and apostrophe."""
    plain = " ".join(segments)
    starts = accumulate((len(segment) + 1 for segment in segments), initial=0)
    offsets = [
        start + match.start()
        for start, segment in zip(starts, segments, strict=False)
        for match in _QUOTE.finditer(segment)
    ]
    elisions = rules("typography", language)["elisions"]
    leanings = [_leaning(plain, offset, elisions) for offset in offsets]

    # In ‘the boys’ boat,’ the first ’ cannot close the speech, or nothing would be left for the second.
    closer_follows = False
    for index in reversed(range(len(offsets))):
        if plain[offsets[index]] in _SINGLE and leanings[index] != "apostrophe":
            if leanings[index] == "word-end" and closer_follows:
                leanings[index] = "apostrophe"
            elif leanings[index] == "elision":  # 'Tis opens a speech only if something closes it
                leanings[index] = "elision" if closer_follows else "apostrophe"
            else:
                closer_follows = leanings[index] != "opens"

    roles = []
    unclosed: list[str] = []
    for offset, leaning in zip(offsets, leanings, strict=True):
        char = plain[offset]
        is_open = _FAMILY[char] in unclosed
        if leaning == "elision":
            leaning = "apostrophe" if is_open else "opens"
        elif leaning == "either":
            leaning = "opens" if not is_open and char in _OPENS_BY_SHAPE else "closes"
        if leaning == "apostrophe" or (leaning == "word-end" and not is_open):
            roles.append("'")
        elif leaning == "opens":
            if is_open and char in _SINGLE and unclosed[-1] == _SINGLE:
                unclosed.pop()  # single marks do not nest, so the earlier one was never closed
            roles.append(OPENING[len(unclosed) % 2])
            unclosed = [*unclosed[-7:], _FAMILY[char]]
        elif char == '"' and not is_open and plain[offset - 1].isdigit():
            roles.append("″")
        else:
            while is_open and unclosed.pop() != _FAMILY[char]:
                pass
            roles.append(CLOSING[len(unclosed) % 2])
    return roles


def _leaning(plain: str, offset: int, elisions: Sequence[str]) -> str:
    """What a mark's neighbours say that it does."""
    char = plain[offset]
    before = plain[max(0, offset - 4) : offset].rstrip("".join(_FAMILY))[-1:] or " "
    ahead = plain[offset + 1 : offset + 5].lstrip("".join(_FAMILY))
    after = ahead[:1] or " "
    if char in "「『」』":
        return "opens" if char in "「『" else "closes"
    if char in _SINGLE:
        word = _WORD.match(plain, offset + 1)
        if plain[offset - 1 : offset].isalnum():
            return "apostrophe" if word else "word-end"
        decade = word and regex.fullmatch(r"\d\ds?", word[0]) and char == "'"
        if word and (char == "’" or decade):
            return "apostrophe"
        if word and word[0].lower() in elisions:
            return "elision" if word[0][0].isupper() else "apostrophe"
    if before.isspace() or before in "([":
        stop_follows = after in ",.;:!?)" and not ahead.startswith("..")
        return "either" if after.isspace() or stop_follows else "opens"
    return "either" if after.isalnum() or after in "(¿¡" else "closes"


_COMMA_INSIDE = regex.compile(r",([”’]+)")
_CRY_BEFORE_TAG = regex.compile(r"(?<=[?!][”’]{1,2}) (?=\p{Ll})")
_DASH = regex.compile(r"—+")
_SPACED = _in_prose(r"(?<=[^\s;:!?(“‘])[;:!?](?![\w/])")
_SIGN = _in_prose(r"[“”‘’']|\.\.\.")
_NEUTRAL_QUOTE = regex.compile(f"[{QUOTES}]")


def for_model(text: Text) -> Text:
    """Neutral text as a model is shown it, and taught it: with straight quotes, and hyphens for dashes."""
    return substituted(substituted(text, _NEUTRAL_QUOTE, '"'), _DASH, " - ")


def typeset(text: Text, language: str) -> Text:
    """Neutral text in a language's own typography."""
    style = rules("typography", language)

    def dash(match: regex.Match[str]) -> str:
        before, after = match.string[match.start() - 1 : match.start()], match.string[match.end() :][:1]
        new = str(style["dash"]).replace(style["dash"].strip(), style["dash"].strip() * len(match[0]))
        new = new.lstrip() if before in OPENING + "([\n" else new
        return new.rstrip() if after in CLOSING + ")],.;:!?\n" else new

    if style["comma_outside"]:
        text = substituted(text, _COMMA_INSIDE, lambda match: match[1] + ",")
    if style["comma_after_cry"]:
        text = substituted(text, _CRY_BEFORE_TAG, ", ")
    text = substituted(text, _DASH, dash)
    if spaces := style["space_before"]:
        text = substituted(text, _SPACED, lambda match: spaces.get(match[0], "") + match[0])
    signs = dict(zip("“”‘’", style["quotes"], strict=True))
    signs |= {"'": style["apostrophe"], "...": style["ellipsis"]}
    return substituted(text, _SIGN, lambda match: signs[match[0]])
