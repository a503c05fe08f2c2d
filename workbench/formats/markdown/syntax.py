"""The dialect, and how a paragraph's place in a Markdown file is kept in its `origin`."""

import json
from dataclasses import dataclass
from enum import StrEnum

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from workbench.formats.markdown.tags import block_of_tags, inline_tag

FRONT_MATTER = "the front matter"  # an aside's label
DEEPEST = 100  # markdown-it skips what is nested deeper


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url  # an address is written back as it was typed

    def normalizeLinkText(self, link: str) -> str:
        return link


def parser() -> MarkdownIt:
    options = {"maxNesting": DEEPEST, "inline_definitions": True}
    markdown = _Parser("commonmark", options).enable(["table", "strikethrough"])
    markdown.disable("code")  # in a novel, what is indented is prose
    markdown.inline.ruler.at("html_inline", inline_tag)
    markdown.block.ruler.at("html_block", block_of_tags, {"alt": ["paragraph", "reference", "blockquote"]})
    return markdown.use(footnote_plugin, move_to_end=False, always_match_refs=True)


class Leaf(StrEnum):
    TEXT = "text"
    RULE = "rule"
    CODE = "code"  # its detail is the fence's info string
    RAW = "raw"  # written back as it stands
    HTML = "html"  # text between tags, in which Markdown has no meaning
    CELL = "cell"  # its detail is "row column"


class Holder(StrEnum):
    QUOTE = "quote"
    LIST = "list"  # its detail is "tight" or "loose"
    ITEM = "item"  # its detail is the bullet or the number
    TABLE = "table"  # its detail is the line under the header
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class Container:
    kind: Holder
    serial: int
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Place:
    containers: tuple[Container, ...] = ()  # outermost first
    leaf: Leaf = Leaf.TEXT
    detail: str = ""
    note: str = ""

    def as_origin(self) -> str:
        path = [[container.kind, container.serial, container.detail] for container in self.containers]
        described = json.dumps([path, self.leaf, self.detail], separators=(",", ":")).replace("#", r"\u0023")
        return f"{described}#{self.note}" if self.note else described

    @classmethod
    def from_origin(cls, origin: str) -> "Place":
        described, _, note = origin.partition("#")
        path, leaf, detail = json.loads(described)
        containers = tuple(Container(Holder(kind), serial, own) for kind, serial, own in path)
        return cls(containers, Leaf(leaf), detail, note)
