"""A translation written into the page that the book was read from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.book.text import Text
from workbench.formats.edition import Edition
from workbench.formats.html.page import Element, Page, empty_copy, name_of, new_element
from workbench.formats.html.places import Place, place_of
from workbench.formats.html.runs import Composition, Run, forget_anchors, runs_at
from workbench.formats.html.tagging import Tagging
from workbench.formats.notes import versions
from workbench.formats.xml import xml_safe


@dataclass(frozen=True, slots=True)
class Change:
    place: Place
    source: Text
    text: Text
    beside_source: bool = False


def changes_by_page(edition: Edition) -> dict[str, list[Change]]:
    changes = defaultdict(list)
    for paragraph in edition.book.paragraphs():
        if place := place_of(paragraph.origin):
            *before, text = versions(paragraph, edition)
            changes[place.path].append(Change(place, paragraph.text(), text, bool(before)))
    return changes


def rewrite(page: Page, changes: Sequence[Change], edition: Edition) -> bool:
    """Make the changes, and say whether the page differs. A paragraph that is as it was is not touched."""
    tagging = Tagging(page, edition.book.language, edition.language)
    retags = edition.language != edition.book.language
    in_text = [change for change in changes if not change.place.attribute]
    runs = list(runs_at(page, (change.place for change in in_text)))
    for change in changes:
        if change.place.attribute and change.text != change.source:
            page.elements[change.place.element].set(change.place.attribute, xml_safe(change.text.plain))

    # From the end, so that a paragraph put after its source does not land inside the next run.
    for change, run in reversed(list(zip(in_text, runs, strict=True))):
        if change.text == change.source or (change.beside_source and not change.text.plain.strip()):
            continue
        content = Composition(page, run, change.source, change.beside_source).content(change.text)
        if retags:
            tagging.translated(content.iter("*"))
        if change.beside_source and _can_be_doubled(run):
            holder = _add_twin(run.parent, content)
            tagging.as_source(run.parent)
        else:
            holder = run.parent
            _replace(run, content, tagging if change.beside_source else None)
        if retags:
            tagging.translated((holder, *holder.iterancestors()))
    if retags:
        tagging.whole_page()
    return retags or any(change.text != change.source for change in changes)


def _can_be_doubled(run: Run) -> bool:
    in_heading = any(name_of(outer) == "hgroup" for outer in run.parent.iterancestors())
    return run.is_whole and name_of(run.parent) in ("p", "div", "pre") and not in_heading


def _add_twin(block: Element, content: Element) -> Element:
    twin = empty_copy(block)
    forget_anchors(twin)
    twin.text = content.text
    twin.extend(list(content))
    twin.tail, block.tail = block.tail, "\n"
    block.addnext(twin)
    return twin


def _replace(run: Run, content: Element, keep_source: Tagging | None) -> None:
    """A heading, a cell or an item cannot be doubled, so there the source stays as a first line."""
    old = new_element(run.parent, "span")
    run.take(old)
    if keep_source:
        keep_source.as_source(old)
        line_break = new_element(content, "br")
        line_break.tail, content.text = content.text, None
        content.insert(0, line_break)
        content.insert(0, old)
    run.put(content)
