"""From a Markdown file to a manuscript."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import regex
import yaml
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from workbench.book.manuscript import Block, Manuscript
from workbench.book.structure import Aside, ParagraphKind
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.formats.decoding import decode_book
from workbench.formats.gutenberg import unframed
from workbench.formats.markdown.inline_reader import destination, html_tokens, read_inline
from workbench.formats.markdown.line_ends import read_line_ends
from workbench.formats.markdown.syntax import DEEPEST, FRONT_MATTER, Container, Holder, Leaf, Place, parser
from workbench.formats.markdown.tags import TAG
from workbench.formats.plain_text.chapters import heading_levels, opens_with_title, under_title
from workbench.formats.plain_text.layout import Passage, is_verse
from workbench.formats.plain_text.signatures import refuse_documents

_FRONT_MATTER = regex.compile(r"\s*+(---[ \t]*\n(?!\n)(.*?)\n(?:---|\.\.\.))[ \t]*(?:\n|$)", regex.DOTALL)
_NOT_PROSE = regex.compile(r"<(?:script|style|pre|textarea|svg|\?|![A-Za-z\[])", regex.IGNORECASE)
_ALIGNMENTS = {"text-align:left": ":--", "text-align:center": ":-:", "text-align:right": "--:"}


def read(data: bytes, language: str) -> Manuscript:
    refuse_documents(data)
    source = decode_book(data)
    front, fields = _front_matter(source)
    reading = _Reading(source.partition(front)[2] if front else source, language)
    blocks = _with_bare_headings(list(reading.blocks()), language)
    if not any(block.text.plain.strip() for block in blocks):
        raise CopiaError("it holds markup but no text; choose a file with text in it.")
    asides = {FRONT_MATTER: front, "table cells beyond the last column": "\n".join(reading.overflow)}
    return unframed(
        Manuscript(
            blocks,
            title=_field(fields, "title") or _lone_title(blocks),
            author=_field(fields, "author"),
            language=_field(fields, "lang") or _field(fields, "language"),
            asides=tuple(Aside(label, text) for label, text in asides.items() if text),
        )
    )


def _front_matter(source: str) -> tuple[str, dict[str, Any]]:
    """Anything else between two rules at the top of a file is part of the book."""
    found = _FRONT_MATTER.match(source)
    try:
        fields = yaml.load(found[2], yaml.BaseLoader) if found else None
    except (yaml.YAMLError, RecursionError):
        fields = None
    if found and isinstance(fields, dict) and not all(" " in key for key in fields):
        return found[1], {key.lower(): value for key, value in fields.items()}
    return "", {}


def _field(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    values = value if isinstance(value, list) else [value]
    return ", ".join(" ".join(one.split()) for one in values if isinstance(one, str))


def _with_bare_headings(blocks: list[Block], language: str) -> list[Block]:
    """A file that marks no heading, or only its title, has those that plain text would have."""
    marked = [index for index, block in enumerate(blocks) if block.kind is ParagraphKind.HEADING]
    if not blocks or marked not in ([], [0]):
        return blocks
    passages = [Passage(block.text.plain, 1) for block in blocks]
    bare = Place().as_origin()
    found = heading_levels(passages, language)
    levels = {index: level for index, level in found.items() if blocks[index].origin == bare}
    if not levels.keys() - marked:
        return blocks
    titled = blocks[0].origin == bare and opens_with_title(passages, levels, language)
    if titled or (marked and 0 not in levels):
        levels = under_title(levels)
    return [
        replace(block, kind=ParagraphKind.HEADING, level=levels[index]) if index in levels else block
        for index, block in enumerate(blocks)
    ]


def _lone_title(blocks: Sequence[Block]) -> str:
    titles = [block for block in blocks if block.level == 1]
    opening = next(block for block in blocks if block.text.plain.strip())
    return " ".join(opening.text.plain.split()) if titles == [opening] else ""


class _Reading:
    def __init__(self, source: str, language: str) -> None:
        self.overflow: list[str] = []
        self._lines = source.split("\n")
        self._environment: dict[str, Any] = {}
        markdown = parser()
        markdown.core.ruler.before("inline", "line_ends", partial(read_line_ends, language=language))
        self._tokens = markdown.parse(source, self._environment)
        self._serials = count(1)
        self._inline_notes: list[Token] = []
        if any(token.level >= DEEPEST - 1 for token in self._tokens):
            raise CopiaError("its lists or quotations are nested too deeply to read; flatten them.")

    def blocks(self) -> Iterator[Block]:
        # The tree is built without inline content, whose depth has no bound.
        contents = {id(token): token.children or [] for token in self._tokens if token.type == "inline"}
        for token in self._tokens:
            token.meta["content"], token.children = contents.get(id(token), []), None
        yield from self._children(SyntaxTreeNode(self._tokens), Place())
        for reference in self._inline_notes:
            place = replace(self._inside(Place(), Holder.NOTE), note=f"inline {reference.meta['id']}")
            yield self._block(self._environment["footnotes"]["list"][reference.meta["id"]]["tokens"], place)

    def _inside(self, place: Place, holder: Holder, detail: str = "") -> Place:
        return replace(place, containers=(*place.containers, Container(holder, next(self._serials), detail)))

    def _children(self, parent: SyntaxTreeNode, place: Place) -> Iterator[Block]:
        for node in parent.children:
            yield from self._node(node, place)

    def _node(self, node: SyntaxTreeNode, place: Place) -> Iterator[Block]:
        match node.type:
            case "paragraph":
                yield self._block(node.children[0].meta["content"], place)
            case "heading":
                block = self._block(node.children[0].meta["content"], place)
                yield (
                    block
                    if place.note
                    else replace(block, kind=ParagraphKind.HEADING, level=int(node.tag[1]))
                )
            case "blockquote":
                yield from self._children(node, self._inside(place, Holder.QUOTE))
            case "bullet_list" | "ordered_list":
                paragraphs = (child for item in node.children for child in item.children)
                tight = any(child.type == "paragraph" and child.hidden for child in paragraphs)
                yield from self._children(
                    node, self._inside(place, Holder.LIST, "tight" if tight else "loose")
                )
            case "list_item" if not node.children:  # "1984." or a dash, alone on its line
                outside = replace(place, containers=place.containers[:-1])
                yield self._block([Token("text", "", 0, content=node.info + node.markup)], outside)
            case "list_item":
                yield from self._children(node, self._inside(place, Holder.ITEM, node.info + node.markup))
            case "footnote_reference":
                yield from self._children(
                    node, replace(self._inside(place, Holder.NOTE), note=node.meta["label"])
                )
            case "table":
                yield from self._table(node, place)
            case "hr":
                yield Block(
                    ParagraphKind.PROSE, Text("* * *"), origin=replace(place, leaf=Leaf.RULE).as_origin()
                )
            case "fence":
                yield _verbatim(node.content, replace(place, leaf=Leaf.CODE, detail=node.info.strip()))
            case "definition":
                target = destination(node.meta["url"], node.meta["title"])
                yield _verbatim(f"[{node.meta['label']}]: {target}", replace(place, leaf=Leaf.RAW))
            case "html_block" if not _NOT_PROSE.search(node.content) and TAG.sub("", node.content).strip():
                yield self._block(list(html_tokens(node.content)), replace(place, leaf=Leaf.HTML))
            case _:
                yield _verbatim(node.content, replace(place, leaf=Leaf.RAW))

    def _table(self, table: SyntaxTreeNode, place: Place) -> Iterator[Block]:
        rows = [row for section in table.children for row in section.children]
        rule = [_ALIGNMENTS.get(str(cell.attrs.get("style")), "---") for cell in rows[0].children]
        place = replace(self._inside(place, Holder.TABLE, " ".join(rule)), leaf=Leaf.CELL)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row.children):
                yield self._block(
                    cell.children[0].meta["content"], replace(place, detail=f"{number} {column}")
                )
            if number and row.map:
                typed = escapedSplit(self._lines[row.map[0]].lstrip("> \t").removeprefix("|"))
                self.overflow += filter(None, map(str.strip, typed[len(rule) :]))

    def _block(self, content: Sequence[Token], place: Place) -> Block:
        text = read_inline(content, self._note_id)
        kind = ParagraphKind.VERSE if is_verse(text.plain) else ParagraphKind.PROSE
        return Block(ParagraphKind.NOTE if place.note else kind, text, origin=place.as_origin())

    def _note_id(self, reference: Token) -> str:
        if "label" in reference.meta:
            return str(reference.meta["label"])
        self._inline_notes.append(reference)
        return f"inline {reference.meta['id']}"  # a label has no spaces, so this is nobody else's


def _verbatim(content: str, place: Place) -> Block:
    return Block(ParagraphKind.VERBATIM, Text(content.removesuffix("\n")), origin=place.as_origin())
