"""Project Gutenberg's header, credits and licence, which frame a book and are no part of it."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import accumulate

import regex

from workbench.book.manuscript import Manuscript
from workbench.book.structure import Aside
from workbench.errors import CopiaError

_FLAGS = regex.IGNORECASE | regex.MULTILINE
_MARKER = (
    r"^[ \t]*+\*{{3}} ?{}\s+OF\s+(?:TH(?:E|IS)\s+)?(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    r"(?:[^*]{{0,300}}\*{{3}})?.*"
)
_START = regex.compile(_MARKER.format("START"), _FLAGS)
_SMALL_PRINT = regex.compile(r"^[ \t]*+\*+ ?END\*? ?THE SMALL PRINT.*", _FLAGS)  # ends the header before 2003
_END = regex.compile(
    _MARKER.format("END") + r"|^[ \t*]*+(?:End of|Ende dieses|Fin de) (?:th(?:e|is) )?Proje[ck]t Gutenberg",
    _FLAGS,
)
_CREDIT = regex.compile(
    r"""\s*+(?:
        (?:produced|transcribed|scanned|digiti[sz]ed|proofread|prepared)\ (?:by|from|and)\b
        | (?:this\ )?(?:e-?text|e-?book|file)\ (?:was\ )?(?:prepared|produced|created)
        | credits:
        | note:\ (?:project\ gutenberg|images\ of\ the\ original)
        | (?=(?:.+\n){0,4}?.*(?:pgdp\.net|distributed\s+proofread|project\s+gutenberg|this\s+e-?text))
    )(?:.*(?:\n.*\S.*){0,9}(?=\n[ \t]*\n)|.*)""",
    regex.IGNORECASE | regex.VERBOSE,
)
_LONGEST_CREDIT = 1000
_BANNER = regex.compile(
    r"Project Gutenberg(?:'s)? E-?(?:book|text)(?: of|,) "
    r"(?P<title>.{1,200}?)(?:,? by (?P<author>[^\n*]+))?[ *]*$",
    _FLAGS,
)


@dataclass(frozen=True, slots=True)
class Frame:
    start: int  # the book is text[start:end]
    end: int
    title: str = ""
    author: str = ""
    language: str = ""  # by name, as in "German"
    asides: tuple[Aside, ...] = ()


def find_frame(text: str) -> Frame:
    """What Project Gutenberg added to a text. Any other text is all book."""
    openings = list(_START.finditer(text))  # several books in one file have one each
    opening = openings[0] if openings else None
    closing = _END.search(text, openings[-1].end() if openings else 0)
    end = closing.start() if closing else len(text)
    small_print = _SMALL_PRINT.search(text, 0, end)
    if not opening and small_print and text[small_print.end() : end].strip():
        opening = small_print
    header_end = start = opening.end() if opening else 0
    while opening and (credit := _CREDIT.match(text, start, min(end, start + _LONGEST_CREDIT))):
        if credit.end() in (start, start + _LONGEST_CREDIT):
            break
        start = credit.end()
    if (opening or closing) and not text[start:end].strip():
        raise CopiaError("it holds Project Gutenberg's notices and no book; choose a file with text in it.")

    header = text[:header_end]
    parts = {"header": header, "credits": text[header_end:start], "licence": text[end:]}
    banner = _BANNER.search(header)
    return Frame(
        start,
        end,
        title=_field(header, "Title") or (banner["title"] if banner else ""),
        author=_field(header, "Authors?") or (banner and banner["author"]) or "",
        language=_field(header, "Language"),
        asides=tuple(
            Aside(f"Project Gutenberg's {name}", part.strip()) for name, part in parts.items() if part.strip()
        ),
    )


def unframed(manuscript: Manuscript) -> Manuscript:
    """For formats that are read in blocks: the manuscript with the frame's blocks moved to its asides."""
    texts = [block.text.plain for block in manuscript.blocks]
    frame = find_frame("\n\n".join(texts))
    if not frame.asides:
        return manuscript
    # A block that is partly book stays in the book.
    starts = list(accumulate((len(text) + 2 for text in texts), initial=0))
    first = bisect_left(starts, frame.start + 3) - 1
    last = bisect_left(starts, frame.end + (frame.end == starts[-1] - 2))
    return replace(
        manuscript,
        blocks=manuscript.blocks[first:last],
        title=manuscript.title or frame.title,
        author=manuscript.author or frame.author,
        language=manuscript.language or frame.language,
        asides=(*manuscript.asides, *frame.asides),
    )


def _field(header: str, name: str) -> str:
    """A field's value, which may go on in indented lines."""
    found = regex.search(rf"^([ \t]*+){name}: *(.+(?:\n\1[ \t]++(?!\w+:)\S.*)*)", header, regex.MULTILINE)
    return " ".join(found[2].split()) if found else ""
