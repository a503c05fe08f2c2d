"""A word processor's paragraph as a row of atoms, and the text and marks that a reader sees in it.

DOCX and ODT differ in how they spell a paragraph, not in what it holds, so both are read through this.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, groupby

import regex
from lxml import etree

from workbench.book.text import Mark, MarkKind, Text

Element = etree._Element

INITIAL = regex.compile(r"[\p{P}\s]{0,3}(?=[\p{L}\p{N}])\X")
_PAGES = regex.compile(r"[\d,f. –-]+|[ivxlc]+|[IVXLC]+")


class Role(Enum):
    TEXT = auto()
    NOTE = auto()
    OBJECT = auto()
    FURNITURE = (
        auto()
    )  # a page number or break: an object among words, part of the layout before or after them
    OPENER = auto()  # unseen, like the start of a bookmark; goes to the start of its sentence
    CLOSER = auto()  # unseen; goes to the end of its sentence


@dataclass(frozen=True, slots=True)
class Look:
    italic: bool = False
    bold: bool = False
    rest: Hashable = ()  # all other formatting that shows


_UPRIGHT = Look()


@dataclass(frozen=True, slots=True)
class Dress:
    """The elements that give characters their look: Word's run, or Writer's nested spans."""

    look: Look = _UPRIGHT
    nodes: tuple[Element, ...] = ()
    origin: str = ""


_PLAIN = Dress()


@dataclass(frozen=True, slots=True, eq=False)
class Wrapper:
    """A link, a field or a content control round some atoms."""

    origin: str
    node: Element | None = None
    address: str | None = None  # a link's
    before: tuple["Atom", ...] = ()  # Word's fields are not elements, but characters on either side
    after: tuple["Atom", ...] = ()


@dataclass(frozen=True, slots=True)
class Atom:
    role: Role
    text: str = ""
    dress: Dress = _PLAIN
    wrappers: tuple[Wrapper, ...] = ()  # outermost first
    node: Element | None = None
    origin: str = ""
    ref: str = ""
    look: Look | None = None  # what is wanted, where the dress does not give it
    parts: tuple["Atom", ...] = ()  # of a field that moves as a whole
    shown: tuple["Atom", ...] = ()  # a page or note number as text, should it stand in a sentence


_SEEN = (Role.NOTE, Role.OBJECT)


class Flow:
    """`head` and `tail` are layout round the words: indents, page breaks, a contents line's page number."""

    def __init__(self, atoms: Sequence[Atom], drop_cap: bool = False, paged: bool = False) -> None:
        end = _page_number_start(atoms) if paged else len(atoms)
        self.head, self.body, self.tail = _framed(atoms[:end])
        self.tail += atoms[end:]
        self.initial = self._take_initial(drop_cap)
        self.starts = list(accumulate((len(atom.text) for atom in self.body), initial=0))
        self.plain = "".join(atom.text for atom in self.body)
        self.words = [atom for atom in self.body if atom.text.strip()]
        first = self.words[0].wrappers if self.words else ()
        self.enclosing = tuple(one for one in first if all(one in atom.wrappers for atom in self.words))
        unlinked = [atom for atom in self.words if not self.link(atom)] or self.words
        self.base = _usual_dress(unlinked)
        self.italic = bool(self.words) and all(atom.dress.look.italic for atom in self.words)
        self.bold = bool(self.words) and all(atom.dress.look.bold for atom in self.words)

    def link(self, atom: Atom) -> Wrapper | None:
        links = (one for one in atom.wrappers if one.address is not None and one not in self.enclosing)
        return next(links, None)

    def text(self, heading: bool = False) -> Text:
        """A heading that is all bold or italic is not emphasised: that is how headings look."""
        marks = list(self._wrapped())
        link_looks = {self.link(atom): atom.dress.look.rest for atom in reversed(self.words)}
        link_looks[None] = self.base.look.rest

        def unusual(atom: Atom) -> Hashable:
            rest = atom.dress.look.rest
            return rest != link_looks[self.link(atom)] and (rest,)

        marks += [
            Mark(MarkKind.STYLE, *span, origin=atom.dress.origin) for span, atom in self._spans(unusual)
        ]
        if not (heading and self.bold):
            marks += [Mark(MarkKind.STRONG, *span) for span, _ in self._spans(lambda a: a.dress.look.bold)]
        if not (heading and self.italic):
            marks += [
                Mark(MarkKind.EMPHASIS, *span) for span, _ in self._spans(lambda a: a.dress.look.italic)
            ]
        for atom, start in zip(self.body, self.starts, strict=False):
            if atom.role in (*_SEEN, Role.FURNITURE):
                kind = MarkKind.NOTE if atom.role is Role.NOTE else MarkKind.OBJECT
                marks.append(Mark(kind, start, start, atom.ref, atom.origin))
        return Text(self.plain, tuple(sorted(marks, key=lambda mark: (mark.start, -mark.end))))

    def _worded(self) -> Iterator[tuple[int, int, Atom]]:
        for atom, start in zip(self.body, self.starts, strict=False):
            if atom.text.strip():
                yield start + len(atom.text) - len(atom.text.lstrip()), start + len(atom.text.rstrip()), atom

    def _spans(self, quality: Callable[[Atom], Hashable]) -> Iterator[tuple[tuple[int, int], Atom]]:
        """The stretches that have a quality. White space has no look of its own, so it breaks none."""
        for has, group in groupby(self._worded(), lambda entry: quality(entry[2])):
            if has:
                entries = list(group)
                yield (entries[0][0], entries[-1][1]), entries[0][2]

    def _wrapped(self) -> Iterator[Mark]:
        spans: dict[Wrapper, tuple[int, int]] = {}
        for start, end, atom in self._worded():
            for wrapper in atom.wrappers:
                spans[wrapper] = spans.get(wrapper, (start, end))[0], end
        for wrapper, span in spans.items():
            outward = wrapper.address and not wrapper.address.startswith("#")
            if outward or wrapper not in self.enclosing:
                kind = MarkKind.STYLE if wrapper.address is None else MarkKind.LINK
                yield Mark(kind, *span, wrapper.address or "", wrapper.origin)

    def _take_initial(self, drop_cap: bool) -> Dress | None:
        """An ornamental first letter belongs to the paragraph, whichever word comes to stand first."""
        worded = [index for index, atom in enumerate(self.body) if atom.text]
        if len(worded) < 2:
            return None
        first, second = self.body[worded[0]], self.body[worded[1]]
        ornamental = (
            INITIAL.fullmatch(first.text)
            and first.text[-1].isupper()
            and second.text[0].isalpha()
            and first.dress.look.rest != second.dress.look.rest
        )
        if not drop_cap and not ornamental:
            return None
        self.body[worded[0]] = replace(first, dress=second.dress)
        return first.dress


def with_numbers(atoms: Sequence[Atom], paged: bool) -> list[Atom]:
    """With a page or note number among words made text. One that ends a contents line is still layout."""
    last = max((index for index, atom in enumerate(atoms) if atom.text.strip()), default=None)
    if last is None:
        return list(atoms)
    read: list[Atom] = []
    apart = False
    for index, atom in enumerate(atoms):
        tabbed = atom.text == "\t" or (atom.role is Role.FURNITURE and not atom.shown)
        apart = apart or (index > last and (paged or tabbed))
        if atom.shown and not apart:
            read += (replace(one, wrappers=(*atom.wrappers, *one.wrappers)) for one in atom.shown)
        else:
            read.append(atom)
    return read


def _page_number_start(atoms: Sequence[Atom]) -> int:
    """Writer types the page numbers of its contents as plain text, after a tab."""
    tab = max((index for index, atom in enumerate(atoms) if atom.text == "\t"), default=len(atoms))
    rest = atoms[tab + 1 :]
    paged = _PAGES.fullmatch("".join(atom.text for atom in rest)) and not any(a.role in _SEEN for a in rest)
    return tab if paged else len(atoms)


def _framed(atoms: Sequence[Atom]) -> tuple[list[Atom], list[Atom], list[Atom]]:
    seen = [index for index, atom in enumerate(atoms) if atom.text.strip() or atom.role in _SEEN]
    if not seen:
        return list(atoms), [], []
    head, body, tail = (
        list(atoms[: seen[0]]),
        list(atoms[seen[0] : seen[-1] + 1]),
        list(atoms[seen[-1] + 1 :]),
    )
    if space := body[0].text[: -len(body[0].text.lstrip())]:
        head.append(replace(body[0], text=space))
        body[0] = replace(body[0], text=body[0].text.lstrip())
    if space := body[-1].text[len(body[-1].text.rstrip()) :]:
        tail.insert(0, replace(body[-1], text=space))
        body[-1] = replace(body[-1], text=body[-1].text.rstrip())
    return head, body, tail


def _usual_dress(words: Sequence[Atom]) -> Dress:
    lengths: Counter[Hashable] = Counter()
    for atom in words:
        lengths[atom.dress.look.rest] += len(atom.text)
    usual = max(lengths, key=lengths.__getitem__, default=())
    dresses = (atom.dress for atom in words if atom.dress.look.rest == usual)
    return min(dresses, key=lambda dress: dress.look.italic + dress.look.bold, default=Dress())


class Positions:
    """Each element's number in its file, taken before anything is changed. Origins are made of these."""

    def __init__(self, root: Element) -> None:
        self._numbers = {node: number for number, node in enumerate(root.iter(etree.Element))}

    def of(self, node: Element) -> str:
        return str(self._numbers[node])
