"""A book from any other format, as new XHTML."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from itertools import chain
from urllib.parse import quote, unquote

from workbench.book.languages import rules
from workbench.book.structure import Chapter, Paragraph, ParagraphKind
from workbench.book.text import Mark, MarkKind, Text
from workbench.formats.edition import Edition
from workbench.formats.html.elements import is_safe_address
from workbench.formats.html.soup import OPS, XHTML
from workbench.formats.html.tagging import direction_of
from workbench.formats.html.titles import Titles, title_key
from workbench.formats.inline import Step, walk
from workbench.formats.notes import NoteNumbers, versions
from workbench.formats.xml import xml_safe
from workbench.paths import RESOURCES

STYLESHEET = RESOURCES / "book.css"
NOTES = "notes"

_TAGS = {MarkKind.EMPHASIS: "em", MarkKind.STRONG: "strong"}
_OPENING_WORDS = 6


def escaped(characters: str) -> str:
    return escape(xml_safe(characters))


class CleanBook:
    def __init__(self, edition: Edition, file_of: Callable[[str], str] = lambda section: "") -> None:
        """`file_of` gives the address of the file that a section is in."""
        self._edition, self._file_of = edition, file_of
        self._words = rules("pages", edition.language)
        self._numbers = NoteNumbers(edition)
        self.title = Titles(edition).translated(edition.book.title).strip() or edition.original.name
        self._notes: dict[int, list[Paragraph]] = defaultdict(list)
        self._chapters: dict[str, list[Paragraph]] = {}
        self._headings: dict[str, str] = {}  # addresses, by the key of the source's words
        self._calls: dict[int, str] = {}  # the address of each note's first call
        for chapter in edition.book.chapters:
            self._sort(chapter)

    def sections(self) -> Iterator[tuple[str, str, str]]:
        """The name, the title and the markup of each chapter, and of the notes."""
        for name, paragraphs in self._chapters.items():
            body = "".join(self._paragraph(paragraph, name) for paragraph in paragraphs)
            yield name, self._label(paragraphs), f'<section id="{name}">\n{body}</section>\n'
        if self._notes:
            body = self._heading(NOTES) + "".join(map(self._note, sorted(self._notes)))
            markup = f'<section id="{NOTES}" epub:type="endnotes" role="doc-endnotes">\n{body}</section>\n'
            yield NOTES, self._words[NOTES] or self.title, markup

    def outline(self) -> list[tuple[int, str, str]]:
        """The depth (from 0), the label and the address of each entry in the contents."""
        found = []
        levels: list[int] = []
        for name, paragraphs in self._chapters.items():
            level = paragraphs[0].level if paragraphs[0].kind is ParagraphKind.HEADING else 7
            while levels and levels[-1] >= level:
                levels.pop()
            found.append((len(levels), self._label(paragraphs), self._address(name, name)))
            levels.append(level)
        if self._notes and (self._words[NOTES] or not found):
            found.append((0, self._words[NOTES] or self.title, self._address(NOTES, NOTES)))
        return found

    def contents(self) -> str:
        markup, depth = "", -1
        for own, label, address in self.outline():
            markup += "\n<ol>" if own > depth else "</li>" + "</ol></li>" * (depth - own)
            markup += f'\n<li><a href="{address}">{escaped(label)}</a>'
            depth = own
        markup += "</li></ol>" * (depth + 1)
        return f'<nav epub:type="toc" role="doc-toc">\n{self._heading("contents")}{markup}\n</nav>\n'

    def title_page(self) -> str:
        author = self._edition.book.author
        byline = f"<p>{escaped(author)}</p>" if author else ""
        return f'<header class="titlepage"><h1>{escaped(self.title)}</h1>{byline}</header>\n'

    def opens_with_title(self) -> bool:
        first = next(self._edition.book.paragraphs(), None)
        return first is not None and title_key(first.text().plain) == title_key(self._edition.book.title)

    def document(self, title: str, head: str, body: str) -> bytes:
        return (
            f'<!DOCTYPE html>\n<html xmlns="{XHTML}" xmlns:epub="{OPS}"{_language(self._edition.language)}>\n'
            f'<head>\n<meta charset="utf-8"/>\n<title>{escaped(title)}</title>\n{head}\n</head>\n'
            f"<body>\n{body}</body>\n</html>\n"
        ).encode()

    def _sort(self, chapter: Chapter) -> None:
        name = f"chapter-{chapter.id}"
        for paragraph in chapter.paragraphs:
            if paragraph.kind is ParagraphKind.NOTE:
                self._notes[self._numbers.of_body(paragraph)].append(paragraph)
            elif name not in self._chapters or any(versions(paragraph, self._edition)):
                self._chapters.setdefault(name, []).append(paragraph)
                if paragraph.kind is ParagraphKind.HEADING and (key := title_key(paragraph.text().plain)):
                    self._headings.setdefault(key, self._address(name, f"heading-{paragraph.id}"))

    def _address(self, section: str, anchor: str) -> str:
        return f"{self._file_of(section)}#{anchor}"

    def _heading(self, word: str) -> str:
        return f"<h2>{escaped(self._words[word])}</h2>\n" if self._words[word] else ""

    def _label(self, paragraphs: Sequence[Paragraph]) -> str:
        """A chapter's headings, or else its first words."""
        texts = [paragraph.text(self._edition.texts).plain.split() for paragraph in paragraphs[:2]]
        headed = [paragraph.kind is ParagraphKind.HEADING for paragraph in paragraphs[:2]]
        if headed[0]:
            return " ".join(chain(*texts) if all(headed) else texts[0]) or self.title
        opening = " ".join(texts[0][:_OPENING_WORDS])[:60]
        whole = opening == " ".join(texts[0])
        return self.title if len(self._chapters) == 1 or not opening else opening + ("" if whole else "…")

    def _note(self, number: int) -> str:
        call = self._calls.get(number)
        sign = f'<a class="return" href="{call}" role="doc-backlink">{number}.</a>' if call else f"{number}."
        first, *rest = self._notes[number]
        body = self._paragraph(first, NOTES, f"{sign} ") + "".join(self._paragraph(p, NOTES) for p in rest)
        return f'<div class="note" id="note-{number}" epub:type="endnote">\n{body}</div>\n'

    def _paragraph(self, paragraph: Paragraph, section: str, lead: str = "") -> str:
        texts = versions(paragraph, self._edition)
        if paragraph.kind is ParagraphKind.VERBATIM:
            return f"<pre><code>{escaped(texts[0].plain)}</code></pre>\n"
        is_heading = paragraph.kind is ParagraphKind.HEADING
        tag = f"h{min(max(paragraph.level, 1), 6)}" if is_heading else "p"
        anchor = f' id="heading-{paragraph.id}"' if is_heading else ""
        markup = ""
        for index, text in enumerate(texts, 1):
            if not (inner := lead + "".join(self._inline(text, section))) and not anchor:
                continue
            is_source = index < len(texts)
            classes = {
                "source": is_source,
                "verse": paragraph.kind is ParagraphKind.VERSE,
                "lines": not is_heading and "\n" in text.plain,
                "ornament": not (is_heading or lead or any(map(str.isalnum, text.plain))),
            }
            named = " ".join(name for name, applies in classes.items() if applies)
            attributes = anchor + (f' class="{named}"' if named else "")
            attributes += _language(self._edition.book.language) if is_source else ""
            markup += f"<{tag}{attributes}>{inner}</{tag}>\n"
            lead = anchor = ""
        return markup

    def _inline(self, text: Text, section: str) -> Iterator[str]:
        ends: list[str] = []
        for step in walk(text.plain, _written(text.marks), lambda _, outer: outer.kind is MarkKind.LINK):
            if isinstance(step, str):
                yield escaped(step).replace("\n", "<br/>\n")
            elif step[0] is Step.POINT:
                yield self._call(self._numbers.of(step[1].ref), section)
            elif step[0] is Step.CLOSE:
                yield ends.pop()
            elif tag := _TAGS.get(step[1].kind):
                ends.append(f"</{tag}>")
                yield f"<{tag}>"
            else:
                address = "" if "</a>" in ends else self._link(step[1].ref)
                ends.append("</a>" if address else "")
                yield f'<a href="{escaped(address)}">' if address else ""

    def _link(self, address: str) -> str:
        """An address inside the original file is kept only if it names a heading, as Markdown's do."""
        if is_safe_address(address):
            base, sign, anchor = xml_safe(address).partition("#")
            return sign.join(quote(part, safe="%/:?@!$&'()*+,;=~") for part in (base, anchor))
        return self._headings.get(title_key(unquote(address)), "") if address.startswith("#") else ""

    def _call(self, number: int, section: str) -> str:
        if number not in self._notes:
            return f"<sup>{number}</sup>"
        anchor = "" if number in self._calls else f' id="call-{number}"'
        self._calls.setdefault(number, self._address(section, f"call-{number}"))
        address = self._address(NOTES, f"note-{number}")
        return f'<sup><a{anchor} href="{address}" epub:type="noteref" role="doc-noteref">{number}</a></sup>'


def _written(marks: Iterable[Mark]) -> Iterator[Mark]:
    for mark in marks:
        if mark.kind in ((MarkKind.NOTE,) if mark.start == mark.end else (*_TAGS, MarkKind.LINK)):
            yield mark


def _language(code: str) -> str:
    return f' lang="{escaped(code)}" xml:lang="{escaped(code)}" dir="{direction_of(code)}"'
