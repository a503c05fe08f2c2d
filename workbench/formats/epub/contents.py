"""The entries of a navigation document or an NCX."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.formats.html.page import Element, Page, meanings, name_of, resolve


@dataclass(frozen=True, slots=True)
class Entry:
    label: Element
    path: str = ""
    anchor: str = ""
    depth: int = 0  # from 1 in the table of contents; 0 for any other title, such as a landmark's


def entries(page: Page) -> Iterator[Entry]:
    """Every title in the page but those of its list of printed pages."""
    for label in page.named("text", "a", "span", "h1", "h2", "h3", "h4", "h5", "h6"):
        above = list(label.iterancestors())
        names = [name_of(element) for element in above]
        said = {meaning for element in above for meaning in meanings(element)}
        if "page-list" in said or "pagelist" in names or "docauthor" in names:
            continue
        if name_of(label) == "text" and len(above) > 1:
            content = above[1].find("{*}content")
            address, depth = "" if content is None else content.get("src", ""), names.count("navpoint")
        elif "nav" in names and names[0] in ("li", "nav"):
            address, depth = label.get("href", ""), names.count("li") if "toc" in said else 0
        else:
            continue
        yield Entry(label, *(address and resolve(page.path, address)) or ("", ""), depth)
