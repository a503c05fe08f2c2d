"""From text with marks to a paragraph's Markdown, in which the text stays text."""

import html
from collections.abc import Iterator
from dataclasses import replace

import regex

from workbench.book.text import Mark, MarkKind, Text
from workbench.formats.inline import Step, walk
from workbench.formats.markdown.inline_reader import closing_tag, destination, read_inline
from workbench.formats.markdown.syntax import parser
from workbench.formats.notes import NoteNumbers

_ACTIVE = regex.compile(r"[\\`*\[\]<~|]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])")
_BLOCK_START = regex.compile(r"(?m)^(?:\d{1,9}(?=[.)](?:\s|\\?$))|(?=[#>=:]|[-+](?:[\s:]|-*\\?$|-+\s)))")
_ADDRESS = regex.compile(r"[A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*")
_DELIMITERS = {"*": "em", "**": "strong", "~~": "del"}


class InlineWriter:
    def __init__(self, numbers: NoteNumbers, own_marks: bool) -> None:
        """With `own_marks` the book was read from Markdown, so its styles and objects can be written."""
        self._numbers = numbers
        self._own_marks = own_marks
        self._parser = parser()

    def paragraph(self, text: Text) -> str:
        written = self._markdown(text, "\\\n")
        return _BLOCK_START.sub(r"\g<0>\\", written)

    def line(self, text: Text) -> str:
        """For a heading or a table's cell, which cannot go on in the next line."""
        return self._markdown(text, "<br>")

    def between_tags(self, text: Text) -> str:
        return self._written(text, "<br>", tags=True, in_html=True)

    def _markdown(self, text: Text, line_break: str) -> str:
        written = self._written(text, line_break, tags=False)
        if all(mark.start == mark.end for mark in text.marks):
            return written
        # Asterisks do not take effect everywhere, as between a letter and a quotation mark. Tags do.
        tagged = self._written(text, line_break, tags=True)
        return written if self._meaning(written) == self._meaning(tagged) else tagged

    def _meaning(self, written: str) -> tuple[str, set[tuple[MarkKind, int, int]]]:
        text = read_inline(self._parser.parseInline(written)[0].children or [], lambda _: "note")
        return text.plain, {(mark.kind, mark.start, mark.end) for mark in text.marks}

    def _written(self, text: Text, line_break: str, tags: bool, in_html: bool = False) -> str:
        # Addresses go last, so that they are innermost: nothing can open inside <an:address>.
        marks = sorted(self._writable(text), key=lambda mark: bool(_ADDRESS.fullmatch(mark.ref)))
        edges = {offset for mark in marks for offset in (mark.start, mark.end)}
        pieces, offset = _Pieces(), 0
        stack: list[tuple[Mark, str]] = []  # the open marks, each with what closes it
        for step in walk(text.plain, marks, _is_note_in_link):
            match step:
                case Step.CLOSE, _:
                    pieces.markup(stack.pop()[1])
                case Step.POINT, Mark(kind=kind, ref=ref):
                    pieces.markup(f"[^{self._numbers.of(ref)}]" if kind is MarkKind.NOTE else ref)
                case Step.OPEN, Mark() as mark:
                    linked = any(outer.kind is MarkKind.LINK for outer, _ in stack)
                    whole = edges.isdisjoint(range(offset + 1, mark.end))
                    opener, closer = _wrapping(
                        mark, text.plain[offset : mark.end] if whole else "", tags, linked
                    )
                    pieces.markup(opener)
                    stack.append((mark, closer))
                case str(characters):
                    offset += len(characters)
                    if in_html:
                        pieces.markup(html.escape(characters, quote=False))
                    elif any(mark.ref == "`" for mark, _ in stack):
                        pieces.markup(_code(characters))
                    elif any(closer == ">" for _, closer in stack):
                        pieces.markup(characters)
                    else:
                        pieces.words(characters)
        return line_break.join(line.strip(" \t") for line in pieces.joined().strip().split("\n"))

    def _writable(self, text: Text) -> Iterator[Mark]:
        for mark in text.marks:
            words = text.plain[mark.start : mark.end]
            if mark.kind in (MarkKind.STYLE, MarkKind.OBJECT) and not self._own_marks:
                continue
            if mark.kind in (MarkKind.NOTE, MarkKind.OBJECT):
                yield mark.moved(mark.start, mark.start)
            elif words.strip():
                trimmed = mark.moved(mark.end - len(words.lstrip()), mark.start + len(words.rstrip()))
                yield trimmed if self._own_marks else replace(trimmed, origin="")


class _Pieces:
    """Joins words and markup so that neither changes the other's meaning."""

    def __init__(self) -> None:
        self._pieces = [""]

    def words(self, characters: str) -> None:
        if characters:
            after_bracket = self._pieces[-1].endswith("]") and characters[0] in "(:"
            self._pieces.append("\\" * after_bracket + _ACTIVE.sub(r"\\\g<0>", characters))

    def markup(self, written: str) -> None:
        last = self._pieces[-1]
        if written.startswith("[") and last.endswith(("!", "^")):
            self._pieces[-1] = f"{last[:-1]}\\{last[-1]}"
        if written.startswith("`") and last.endswith("`") and not last.endswith("\\`"):
            self._pieces.append("<!---->")
        if written:
            self._pieces.append(written)

    def joined(self) -> str:
        return "".join(self._pieces).replace("\r", " ")


def _is_note_in_link(point: Mark, outer: Mark) -> bool:
    """Markdown has no way to write that, so the link is closed and opened again."""
    return point.kind is MarkKind.NOTE and outer.kind is MarkKind.LINK


def _wrapping(mark: Mark, words: str, tags: bool, linked: bool) -> tuple[str, str]:
    """What opens and closes a mark. `words` are those it covers, unless another mark divides them."""
    if mark.kind is MarkKind.LINK:
        if linked:
            return "", ""
        if words == mark.ref and _ADDRESS.fullmatch(mark.ref) and not mark.origin:
            return "<", ">"
        return "[", f"]({destination(mark.ref, mark.origin)})"
    opener = {MarkKind.EMPHASIS: "*", MarkKind.STRONG: "**"}.get(mark.kind, mark.ref)
    if opener == "`":
        return "", ""
    if tags and opener in _DELIMITERS:
        opener = f"<{_DELIMITERS[opener]}>"
    return opener, closing_tag(opener)


def fence_for(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in regex.findall("`+", code))])


def _code(characters: str) -> str:
    fence = fence_for(characters, 1)
    padding = " " if characters.strip(" ") and {characters[0], characters[-1]} & {"`", " "} else ""
    return fence + padding + characters.replace("\n", " ") + padding + fence
