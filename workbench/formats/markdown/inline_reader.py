"""From a paragraph's Markdown to text with marks.

A STYLE mark's `ref` is what opened it: a backtick, "~~" or an HTML tag. An OBJECT's is its Markdown.
A LINK's `origin` is its title.
"""

import html
from collections.abc import Callable, Iterator, Sequence

import regex
from markdown_it.token import Token

from workbench.book.text import Mark, MarkKind, Text
from workbench.formats.markdown.tags import TAG

_TAG_NAME = regex.compile(r"<(/?)([A-Za-z][A-Za-z0-9-]*)")
_KINDS = {"em": MarkKind.EMPHASIS, "i": MarkKind.EMPHASIS, "strong": MarkKind.STRONG, "b": MarkKind.STRONG}
_SPANS = {
    "a",
    "abbr",
    "cite",
    "code",
    "del",
    "ins",
    "kbd",
    "mark",
    "q",
    "s",
    "small",
    "span",
    "sub",
    "sup",
    "u",
}


def destination(address: str, title: str) -> str:
    """An address and a title as a link has them between its parentheses."""
    written = regex.sub(r"[\\<>]|&(?=#?\w+;)", r"\\\g<0>", address)
    if not address or regex.search(r"[\s()]", address):
        written = f"<{written}>"
    quoted = regex.sub(r'[\\"]|&(?=#?\w+;)', r"\\\g<0>", " ".join(title.split()))
    return f'{written} "{quoted}"' if quoted else written


def closing_tag(opening: str) -> str:
    name = _TAG_NAME.match(opening)
    return f"</{name[2]}>" if name else opening


def html_tokens(source: str) -> Iterator[Token]:
    """A block of HTML as if it were a paragraph's content."""
    for index, piece in enumerate(TAG.split(regex.sub(r"[ \t\n]+", " ", source))):
        if index % 2:
            yield Token("html_inline", "", 0, content=piece)
        else:
            yield Token("text", "", 0, content=html.unescape(piece))


def read_inline(tokens: Sequence[Token], note_id: Callable[[Token], str]) -> Text:
    builder = _Builder()
    for token in tokens:
        match token.type:
            case "softbreak":
                builder.add("" if builder.at_line_start else " ")
            case "hardbreak":
                builder.add("\n")
            case "em_open" | "strong_open":
                builder.open(token.tag, _KINDS[token.tag])
            case "s_open":
                builder.open(token.tag, MarkKind.STYLE, "~~")
            case "link_open":
                builder.open(
                    "link", MarkKind.LINK, str(token.attrs["href"]), str(token.attrs.get("title", ""))
                )
            case "em_close" | "strong_close" | "s_close":
                builder.close(token.tag)
            case "link_close":
                builder.close("link")
            case "code_inline":
                builder.open("`", MarkKind.STYLE, "`")
                builder.add(token.content)
                builder.close("`")
            case "image":
                target = destination(str(token.attrs["src"]), str(token.attrs.get("title", "")))
                builder.point(MarkKind.OBJECT, f"![{' '.join(token.content.split())}]({target})")
            case "footnote_ref":
                builder.point(MarkKind.NOTE, note_id(token))
            case "html_inline":
                builder.tag(token.content.replace("\n", " "))
            case _:
                builder.add(token.content.lstrip(" ") if builder.at_line_start else token.content)
    return builder.text()


class _Builder:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._marks: list[Mark] = []
        self._open: dict[str, list[tuple[int, Mark]]] = {}  # by name: a mark's index, and the mark to be

    @property
    def at_line_start(self) -> bool:
        return bool(self._pieces) and self._pieces[-1] == "\n"

    def add(self, characters: str) -> None:
        if characters:
            self._pieces.append(characters)
            self._length += len(characters)

    def point(self, kind: MarkKind, ref: str) -> None:
        self._marks.append(Mark(kind, self._length, self._length, ref))

    def open(self, name: str, kind: MarkKind, ref: str = "", origin: str = "", typed: str = "") -> None:
        """Until it is closed, a mark is the object that was `typed` to open it."""
        self._open.setdefault(name, []).append((len(self._marks), Mark(kind, self._length, 0, ref, origin)))
        self.point(MarkKind.OBJECT, typed)

    def close(self, name: str, typed: str = "") -> None:
        index, mark = self._open[name].pop()
        if mark.start < self._length:
            self._marks[index] = mark.moved(mark.start, self._length)
        elif mark.kind is MarkKind.LINK:  # round an image, or round nothing
            inside = self._marks[index + 1 :]
            pictures = "".join(inner.ref for inner in inside if inner.kind is MarkKind.OBJECT)
            self._marks[index + 1 :] = [
                Mark(inner.kind, mark.start, mark.start) if inner.kind is MarkKind.OBJECT else inner
                for inner in inside
            ]
            self.point(MarkKind.OBJECT, f"[{pictures}]({destination(mark.ref, mark.origin)})")
        else:
            self.point(MarkKind.OBJECT, typed)

    def tag(self, typed: str) -> None:
        found = _TAG_NAME.match(typed)
        closes, name = (bool(found[1]), found[2].lower()) if found else (False, "")
        if name == "br":
            self.add("\n")
        elif closes and self._open.get(f"<{name}"):
            self.close(f"<{name}", typed)
        elif closes or (name not in _KINDS and name not in _SPANS):
            self.point(MarkKind.OBJECT, typed)
        elif name in _KINDS:
            self.open(f"<{name}", _KINDS[name], typed=typed)
        else:
            self.open(f"<{name}", MarkKind.STYLE, typed, typed=typed)

    def text(self) -> Text:
        marks = (mark for mark in self._marks if mark.ref or mark.kind is not MarkKind.OBJECT)
        return Text("".join(self._pieces), tuple(marks))
