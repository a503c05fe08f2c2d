"""What a single line end means. CommonMark says a space; plain text's layout rules know better."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from workbench.formats.plain_text.layout import ends_sentence, is_verse, paragraphs_within

_HARD_BREAK = regex.compile(r"(?:(?<=  )|(?<=(?<!\\)(?:\\\\)*\\))\n")
_MEANT_END = regex.compile(r"(?<![\p{L}\p{N}*_`)\]])\n|\n(?![*_`\[]*\p{Ll})")
_DELIMITER = regex.compile(r"(?<![\\*])\*++(?=\S)|(?<=[^\s\\*])\*+|(?<![\w\\])_+|(?<=[^\s\\_])_++(?!\w)")
_INDENTS = ("\t", "    ")


def read_line_ends(state: StateCore, language: str) -> None:
    """Joins wrapped lines, gives meant ones a hard break and parts paragraphs, before marks are read."""
    lines = state.src.split("\n")
    stretches = {}  # between hard breaks, by the index of a paragraph's content
    for index, (opening, content) in enumerate(pairwise(state.tokens), 1):
        if opening.type == "paragraph_open":
            first = lines[opening.map[0]] if opening.map and not opening.level else ""
            indent = first[: len(first) - len(first.lstrip(" \t"))]
            stretches[index] = _HARD_BREAK.split(indent + content.content)
    divided = iter(paragraphs_within([one for own in stretches.values() for one in own], language))

    tokens: list[Token] = []
    for index, token in enumerate(state.tokens):
        if index not in stretches:
            tokens.append(token)
            continue
        opening, closing = state.tokens[index - 1], state.tokens[index + 1]
        paragraphs: list[list[str]] = [[]]
        for typed in stretches[index]:
            first, *others = _paragraphs(typed, next(divided), nested=opening.level > 0)
            paragraphs[-1].append(first)
            paragraphs += [[other] for other in others]
        for number, parts in enumerate(paragraphs):
            tokens += [closing, opening] if number else []
            tokens.append(token.copy(content="\n".join(parts), children=[], meta={}))
    state.tokens = tokens


def _paragraphs(typed: str, found: Sequence[str], nested: bool) -> list[str]:
    if "\n" not in typed:
        return [typed.lstrip(" \t")]
    lines = "\n".join(found).split("\n")
    if nested or not _MEANT_END.search("\n".join(lines)):
        found = ["\n".join(lines)]
    elif typed.startswith(_INDENTS) and all(map(ends_sentence, lines)):
        found = lines
    paragraphs = [
        one.replace("\n", "  \n" if _MEANT_END.search(one) else " ") for one in _with_whole_emphasis(found)
    ]
    paragraphs[-1] += "  " * typed.endswith("  ")
    return paragraphs


def _with_whole_emphasis(paragraphs: Sequence[str]) -> Iterator[str]:
    """Short lines that one emphasis runs over stay in one paragraph."""
    held: list[str] = []
    for paragraph in paragraphs:
        unpaired = len(_DELIMITER.findall(paragraph)) % 2
        if held and not is_verse(f"{held[-1]}\n{paragraph}"):
            yield from held
            held = []
        if held and unpaired:
            yield "\n".join([*held, paragraph])
            held = []
        elif held or unpaired:
            held.append(paragraph)
        else:
            yield paragraph
    yield from held
