"""The language and the direction that a page declares."""

from collections.abc import Iterable

from workbench.book.languages import rules
from workbench.formats.html.page import XML_LANG, Element, Page, name_of, new_element

_HORIZONTAL = (
    "html, body { -epub-writing-mode: horizontal-tb !important; "
    "-webkit-writing-mode: horizontal-tb !important; writing-mode: horizontal-tb !important; }"
)


def direction_of(language: str) -> str:
    return str(rules("pages", language)["direction"])


def leaves_columns(source: str, target: str) -> bool:
    """Whether the original may be set in vertical columns and the translation cannot be."""
    return bool(rules("pages", source)["vertical"] and not rules("pages", target)["vertical"])


def primary(tag: str) -> str:
    return tag.strip().lower().replace("_", "-").partition("-")[0]


class Tagging:
    def __init__(self, page: Page, source: str, target: str) -> None:
        self._page, self._source, self._target = page, source, target
        # XHTML 1.1, as EPUB 2 has it, allows only xml:lang.
        self._names = [name for name in ("lang", XML_LANG) if page.root.get(name) is not None] or [
            XML_LANG if page.path else "lang"
        ]
        self._turns = direction_of(source) != direction_of(target)

    def whole_page(self) -> None:
        root = self._page.root
        for element in (root, *self._page.named("body")):
            self._change(element, always=True)
        self._declare(root, self._target)
        if leaves_columns(self._source, self._target):
            for head in self._page.named("head")[:1]:
                head.append(style := new_element(head, "style", {"type": "text/css"}))
                style.text = _HORIZONTAL
        for meta in self._page.named("meta"):
            named = meta.get("name") or meta.get("http-equiv", "")
            if named.lower() in ("content-language", "dc.language", "language"):
                meta.set("content", self._target)

    def translated(self, elements: Iterable[Element]) -> None:
        """Elements that declare a third language keep it."""
        for element in elements:
            self._change(element, always=False)

    def as_source(self, element: Element) -> None:
        if element.get("lang") is None and element.get(XML_LANG) is None:
            self._declare(element, self._source)
        elif self._turns and element.get("dir") is None:
            element.set("dir", direction_of(self._source))

    def _declare(self, element: Element, language: str) -> None:
        for name in self._names:
            element.set(name, language)
        if self._turns:
            element.set("dir", direction_of(language))

    def _change(self, element: Element, always: bool) -> None:
        tags = {name: tag for name in ("lang", XML_LANG) if (tag := element.get(name)) is not None}
        if not always and any(primary(tag) != self._source for tag in tags.values()):
            return
        for name in tags:
            element.set(name, self._target)
        if self._turns and name_of(element) != "bdo" and element.get("dir") == direction_of(self._source):
            element.set("dir", direction_of(self._target))
