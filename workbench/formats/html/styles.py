"""The little of CSS that changes how text is read: italics, bold, and what is a block or hidden."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import cssselect2
import tinycss2

from workbench.formats.html.page import Element, Page, name_of, resolve

_SKIP = {"skip_comments": True, "skip_whitespace": True}


@dataclass(frozen=True, slots=True)
class Look:
    """What is set on an element itself. None leaves it to the tag or the parent."""

    italic: bool | None = None
    bold: bool | None = None
    display: str = ""


class Styles:
    def __init__(self, load: Callable[[str], bytes] = lambda path: b"") -> None:
        self._load = load
        self._matchers: dict[tuple[tuple[str, str], ...], Any] = {}

    def looks(self, page: Page) -> dict[Element, Look]:
        sheets = tuple(self._sheets(page))
        if sheets not in self._matchers:
            self._matchers[sheets] = cssselect2.Matcher()
            for path, css in sheets:
                self._add(self._matchers[sheets], path, css, set())
        looks = {}
        for wrapper in cssselect2.ElementWrapper.from_xml_root(page.root).iter_subtree():
            element = wrapper.etree_element
            matches = self._matchers[sheets].match(wrapper)
            found = dict(pair for _, _, pseudo, settings in matches if not pseudo for pair in settings)
            found.update(_settings(element.get("style", "")))
            if found:
                style, weight = found.get("font-style"), found.get("font-weight")
                looks[element] = Look(
                    _is_italic(style) if style else None,
                    _is_bold(weight) if weight else None,
                    found.get("display", ""),
                )
        return looks

    def _sheets(self, page: Page) -> Iterator[tuple[str, str]]:
        for element in page.named("style", "link"):
            if name_of(element) == "style":
                # By folder, so that pages with the same styles share a matcher.
                yield (
                    page.path[: page.path.rfind("/") + 1],
                    "".join(str(node.text or "") for node in element.iter()),
                )
            elif element.get("rel", "").lower() == "stylesheet":
                yield from self._linked(page.path, element.get("href", ""))

    def _linked(self, path: str, address: str) -> Iterator[tuple[str, str]]:
        if target := resolve(path, address):
            yield target[0], self._load(target[0]).decode("utf-8-sig", "replace")

    def _add(self, matcher: Any, path: str, css: str, seen: set[str]) -> None:
        namespaces: dict[str, str] = {}
        for rule in tinycss2.parse_stylesheet(css, **_SKIP):
            if rule.type == "qualified-rule" and (settings := list(_settings(rule.content))):
                with suppress(cssselect2.SelectorError, RecursionError):
                    for selector in cssselect2.compile_selector_list(rule.prelude, namespaces):
                        matcher.add_selector(selector, settings)
            elif rule.type == "at-rule":
                values = list(_values(rule.prelude))
                if rule.lower_at_keyword == "namespace" and len(values) == 2:
                    namespaces[values[0]] = values[1]
                elif rule.lower_at_keyword == "import" and values and len(seen) < 50:
                    for imported, text in self._linked(path, values[0]):
                        if imported not in seen:
                            seen.add(imported)
                            self._add(matcher, imported, text, seen)


def _values(tokens: Any) -> Iterator[str]:
    for token in tokens:
        if token.type in ("ident", "string", "url"):
            yield token.value
        elif token.type == "number":
            yield token.representation
        elif token.type == "function" and token.lower_name == "url":
            yield from _values(token.arguments)


def _settings(declarations: Any) -> Iterator[tuple[str, str]]:
    for found in tinycss2.parse_blocks_contents(declarations, **_SKIP) if declarations else ():
        if found.type == "declaration":
            value = " ".join(_values(found.value)).lower()
            if found.lower_name == "font":
                yield from (("font-style", value), ("font-weight", value))
            elif found.lower_name in ("font-style", "font-weight", "display") and value != "inherit":
                yield found.lower_name, value


def _is_italic(value: str) -> bool:
    return not {"italic", "oblique"}.isdisjoint(value.split())


def _is_bold(value: str) -> bool:
    return not {"bold", "bolder", "600", "700", "800", "900"}.isdisjoint(value.split())
