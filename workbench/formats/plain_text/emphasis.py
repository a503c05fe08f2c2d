"""`_Emphasis_` between underscores."""

from collections.abc import Sequence

import regex

from workbench.book.text import Mark, MarkKind, Text
from workbench.formats.notes import NoteNumbers
from workbench.formats.plain_text.hyphens import is_word

# Scripts without spaces have no word edges for an underscore to stand at.
_WORD = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
_PAIR = regex.compile(
    rf"_(?<=(?<!_)(?P<before>{_WORD}{{0,40}})_)(?<!__)(?P<inside>[^\s_][^_]*+)(?<=\S)_(?!_)"
    rf"(?=(?P<after>{_WORD}{{0,40}}+)(?P<more>_?))",
    regex.VERSION1,
)
_ADDRESS = regex.compile(r"(?<!\S)(?=\S*?(?:://|\w@\w|www\.))[^\s_]\S*[\p{L}\p{N}]")
_LONGEST_ENDING = 2  # letters, as in "the _Morning Post_s"
_LEFT_OPEN = regex.compile(r"(?<!\w)_[^\s_][^_]*+$")
_CLOSES = regex.compile(r"[^_]++(?<=\S)_(?!\w)")
_LONGEST_EMPHASIS = 40  # paragraphs


def closed_by_paragraph(paragraphs: Sequence[str]) -> list[str]:
    """Emphasis that runs over several paragraphs, closed and opened again in each."""
    closed = list(paragraphs)
    for first, typed in enumerate(closed):
        if typed.count("_") % 2 == 0 or not _LEFT_OPEN.search(typed):
            continue
        for last in range(first + 1, min(first + _LONGEST_EMPHASIS, len(closed))):
            rest = closed[last].removeprefix("_")  # some open it again in each paragraph, as with a speech
            if rest[:1].strip() and "_" not in rest:
                continue
            if _CLOSES.match(rest):
                inner = [f"_{one.removeprefix('_')}_" for one in closed[first + 1 : last]]
                closed[first : last + 1] = [f"{typed}_", *inner, f"_{rest}"]
            break
    return closed


def read_emphasis(typed: str, language: str) -> Text:
    if "_" not in typed:
        return Text(typed)
    searched = _ADDRESS.sub(lambda address: address[0].replace("_", "-"), typed)
    pieces: list[str] = []
    marks: list[Mark] = []
    done = position = 0
    while pair := _PAIR.search(searched, position):
        if not _is_emphasis(pair, language):
            position = pair.start() + 1
            continue
        start = pair.start() - 2 * len(marks)
        marks.append(Mark(MarkKind.EMPHASIS, start, start + len(pair["inside"])))
        pieces += [typed[done : pair.start()], typed[pair.start() + 1 : pair.end() - 1]]
        done = position = pair.end()
    return Text("".join([*pieces, typed[done:]]), tuple(marks))


def _is_emphasis(pair: regex.Match[str], language: str) -> bool:
    before, inside, after = pair["before"], pair["inside"], pair["after"]
    if not before and not after:
        return True
    if " " in inside or "\n" in inside:
        return not (before and after) and len(before + after) <= _LONGEST_ENDING
    if before and after:  # only a dictionary tells "un_believ_able" from "snake_case_name"
        return not pair["more"] and is_word(before + inside + after, language)
    return not pair["more"] or not after


def write_marks(text: Text, numbers: NoteNumbers) -> str:
    """With underscores round emphasis, strong or not, and "[1]" for a note reference."""
    spans: list[list[int]] = []
    insertions = []  # offset, rank among those at one offset, what to insert
    for mark in sorted(text.marks, key=lambda mark: mark.start):
        words = text.plain[mark.start : mark.end]
        if mark.kind is MarkKind.NOTE:
            insertions.append((mark.start, 1, f"[{numbers.of(mark.ref)}]"))
        elif mark.kind in (MarkKind.EMPHASIS, MarkKind.STRONG) and words.strip():
            start, end = mark.end - len(words.lstrip()), mark.start + len(words.rstrip())
            if spans and start <= spans[-1][1]:
                spans[-1][1] = max(spans[-1][1], end)
            else:
                spans.append([start, end])
    for start, end in spans:
        insertions += [(start, 2, "_"), (end, 0, "_")]
    pieces = []
    done = 0
    for offset, _, inserted in sorted(insertions, key=lambda insertion: insertion[:2]):
        pieces += [text.plain[done:offset], inserted]
        done = offset
    return "".join([*pieces, text.plain[done:]])
