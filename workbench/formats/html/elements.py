"""What part an element plays in a paragraph."""

import regex

from workbench.formats.html.page import Element, meanings, name_of, words_of

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = {
    *HEADINGS,
    *[
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "center",
        "col",
        "colgroup",
        "dd",
        "details",
        "dialog",
        "dir",
        "div",
    ],
    *[
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "head",
        "header",
        "hgroup",
        "hr",
        "legend",
        "li",
        "main",
        "menu",
        "nav",
    ],
    *["ol", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul"],
}
OBJECTS = {
    *[
        "audio",
        "canvas",
        "embed",
        "iframe",
        "img",
        "input",
        "link",
        "map",
        "math",
        "meta",
        "noframes",
        "noscript",
        "object",
        "picture",
    ],
    *["script", "select", "style", "svg", "switch", "template", "textarea", "title", "video"],
}
TRANSPARENT = {"ruby", "rb", "rbc", "wbr"}

_NUMBER_CLASS = regex.compile(r"page-?_?(?:num|no\b|break)|\bl(?:ine)?-?_?(?:num|no\b)", regex.IGNORECASE)
_DROP_CAP_CLASS = regex.compile(r"drop|initial|lettrine|first-?_?letter|capital", regex.IGNORECASE)
_VERSE = regex.compile(r"\b(?:poem|poetry|verse|stanza|linegroup|song|hymn|haiku|lg)", regex.IGNORECASE)
INITIAL = regex.compile(r"[\p{P}\s]{0,3}[\p{L}\p{N}]\p{M}*")


def is_marginal_number(element: Element) -> bool:
    """A page's or a verse line's number."""
    if "pagebreak" not in meanings(element) and not _NUMBER_CLASS.search(element.get("class", "")):
        return False
    label = words_of(element)
    return len(label) <= 16 and (
        not label or bool(regex.search(r"\d|(?:^|[\[ ])[ivxlc]+\]?$", label, regex.IGNORECASE))
    )


def is_drop_cap(element: Element) -> bool:
    """Of an element that begins a paragraph."""
    if name_of(element) not in ("span", "big", "font", "b", "strong") or len(element) > 1:
        return False
    if not INITIAL.fullmatch(words_of(element).rstrip("'’")):
        return False
    goes_on = element.tail[0].isalpha() if element.tail else element.getnext() is not None
    return goes_on or name_of(element) == "big" or bool(_DROP_CAP_CLASS.search(element.get("class", "")))


def is_verse(element: Element) -> bool:
    return bool(_VERSE.search(" ".join([element.get("class", ""), *meanings(element)])))


def is_safe_address(address: str) -> bool:
    """Whether a link that Copia makes may lead there: to the web or to a mailbox, never to a script."""
    return bool(regex.fullmatch(r"(?:https?://|mailto:)[^\s/?#].*", address, regex.IGNORECASE))
