"""HTML tags, as against words in angle brackets such as <She smiled> or <I know>."""

import regex
from markdown_it.common.html_blocks import block_names
from markdown_it.common.html_re import close_tag, comment, open_tag
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline, html_inline

_OTHER_NAMES = """a abbr acronym area audio b bdi bdo big br button canvas cite code data del dfn em embed
font hgroup i img input ins kbd label map mark math meta noscript object path picture pre q rb rp rt ruby s
samp script select small source span strike strong style sub sup svg textarea time tt u var video wbr"""
_NAMES = "|".join([*block_names, *_OTHER_NAMES.split()])
_BARE_ATTRIBUTES = "open|hidden|controls|markdown|reversed|noshade|nowrap"
_ELEMENT = rf"</?(?:{_NAMES}|{_NAMES.upper()})(?:(?:\s+(?:{_BARE_ATTRIBUTES}))*\s*/?>|\s[^<>=]{{1,200}}=)"
_WORDS = regex.compile(rf"(?!{_ELEMENT})</?[A-Za-z]")
TAG = regex.compile(rf"((?={_ELEMENT})(?:{open_tag}|{close_tag})|{comment})")


def inline_tag(state: StateInline, silent: bool) -> bool:
    return not _WORDS.match(state.src, state.pos) and html_inline(state, silent)


def block_of_tags(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    return not _WORDS.match(state.src, start) and html_block(state, line, end, silent)
