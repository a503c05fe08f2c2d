"""Which links call notes, and which elements are those notes, whether or not the pages say so."""

import re
from collections.abc import Sequence

from workbench.formats.html.elements import BLOCKS, HEADINGS
from workbench.formats.html.page import Element, Page, meanings, name_of, resolve, words_of

_BODIES = {"footnote", "endnote", "rearnote", "note"}
_CALL = re.compile(r"[\[({]?(?:\d{1,4}|[*†‡§¶]+|[a-zA-Z]|[ivxl]{1,6}|[⁰¹²³⁴-⁹]+)[\])}]?\.?")
_RETURN = re.compile(r"[\[(]?(?:[↩↑←⤴^][\ufe0e\ufe0f]?\d*|back|return)[\])]?", re.IGNORECASE)
_NOTE_WORD = re.compile(r"note|nota|ftn|edn|(?<![a-z])fn", re.IGNORECASE)
_PAGE = re.compile(r"(?:page|pg)[-_]?[\divxl]+$", re.IGNORECASE)
_ONE_NOTE = re.compile(r"(?:foot|end)-?note\b", re.IGNORECASE)


class Notes:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.calls: dict[Element, str] = {}  # to the note's id
        self.bodies: dict[Element, str] = {}
        self.returns: set[Element] = set()  # links from a note back to its call
        self._pages = {page.path: page for page in pages}
        self._order = {page.path: index for index, page in enumerate(pages)}
        for page in pages:
            for link in page.named("a"):
                self._consider(page, link)
            for element in page.elements:
                if name_of(element) in BLOCKS and meanings(element) & (_BODIES - {"note"}):
                    self._note(page, element)

    def _consider(self, page: Page, link: Element) -> None:
        path, anchor = resolve(page.path, link.get("href", "")) or ("", "")
        home = self._pages.get(path)
        target = home.anchors.get(anchor) if home else None
        said, label = meanings(link), words_of(link)
        if said & {"backlink", "referrer"}:
            self.returns.add(link)
        elif home and target is not None:
            if (self._order[path], home.numbers[target]) < (self._order[page.path], page.numbers[link]):
                in_note = any(element in self.bodies for element in link.iterancestors())
                is_sign = _CALL.fullmatch(label) or _RETURN.fullmatch(label)
                if in_note and is_sign and "noteref" not in said:
                    self.returns.add(link)
                    return
            is_sign = None if _PAGE.match(anchor) else _CALL.fullmatch(label)
            if "noteref" in said or (is_sign and _is_set_as_call(link, label)):
                body = _body_at(target)
                if body is not None and body not in link.iterancestors():
                    self.calls[link] = self._note(home, body)

    def _note(self, page: Page, body: Element) -> str:
        name = body.get("id") or str(page.numbers[body])
        return self.bodies.setdefault(body, f"{page.path}:{name}" if page.path else name)


def _is_set_as_call(link: Element, label: str) -> bool:
    """A chapter's number in a table of contents is a short link too."""
    parent = link.getparent()
    raised = any(name_of(element) == "sup" for element in (*link.iter(), parent) if element is not None)
    if raised or _NOTE_WORD.search(f"{link.get('class', '')} {link.get('href', '').partition('#')[2]}"):
        return True
    previous = link.getprevious()
    while previous is not None and not previous.tail and not words_of(previous):
        previous = previous.getprevious()  # an anchor for the way back
    lead = (
        previous.tail or words_of(previous)
        if previous is not None
        else parent.text
        if parent is not None
        else ""
    )
    return bool(lead and lead.strip()) and (not label[0].isalnum() or not (lead or " ")[-1].isspace())


def _body_at(target: Element) -> Element | None:
    line = [target, *target.iterancestors()]
    for element in line[:4]:
        if meanings(element) & _BODIES:
            return element
    block = next((element for element in line if name_of(element) in BLOCKS), None)
    if block is not None and name_of(block) in ("body", "section", "div") and block is not target:
        following = target.getnext()  # an anchor that stands just before the note
        if following is not None and name_of(following) in BLOCKS and not (target.tail or "").strip():
            block = following
    if block is None or name_of(block) in ("body", *HEADINGS):
        return None
    if any(name_of(child) in ("h1", "h2", "h3") for child in block):
        return None
    if name_of(block) == "dt" or (name_of(block) == "td" and _CALL.fullmatch(words_of(block))):
        return block.getnext()
    parent = block.getparent()
    if parent is not None and block.getprevious() is None:
        one_note = name_of(parent) == "li" or _ONE_NOTE.search(parent.get("class", ""))
        if one_note and not parent.xpath("*[position() > 1][@id or .//*[@id or @name]]"):
            return parent
    return block
