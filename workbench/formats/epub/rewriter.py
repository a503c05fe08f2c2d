"""A translation written into the EPUB that the book was read from."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from workbench.book.text import Text
from workbench.formats.edition import Edition
from workbench.formats.epub.contents import entries
from workbench.formats.epub.package import Package
from workbench.formats.html.notes import Notes
from workbench.formats.html.page import XML_LANG, Page, words_of
from workbench.formats.html.places import place_of
from workbench.formats.html.reader import PageReading
from workbench.formats.html.rewriter import Change, changes_by_page, rewrite
from workbench.formats.html.tagging import direction_of, leaves_columns, primary
from workbench.formats.html.titles import Titles


def rewritten(edition: Edition) -> bytes:
    package, titles, changes = Package(edition.original.data), Titles(edition), changes_by_page(edition)
    parts = {}
    for path in package.pages:
        page = package.page(path)
        own = (
            list(_nav_changes(package, page, changes[path], titles)) if path == package.nav else changes[path]
        )
        if any([titles.retitle_page(page), rewrite(page, own, edition)]):
            parts[path] = page.as_bytes()
    if package.ncx and _translate_ncx(package, ncx := package.page(package.ncx), titles, edition):
        parts[package.ncx] = ncx.as_bytes()
    if _translate_metadata(package, titles, edition):
        parts[package.path] = package.opf.as_bytes()
    return package.archive.rewritten({"mimetype": b"application/epub+zip", **parts})


def _nav_changes(package: Package, nav: Page, own: Sequence[Change], titles: Titles) -> Iterator[Change]:
    """A title has one language and is never empty. One that has no paragraph follows its heading."""
    located = {change.place: change for change in own}
    paths = {nav.numbers[entry.label]: package.find(entry.path) for entry in entries(nav)}
    for block in PageReading(nav, {}, Notes([nav])).blocks:
        place, source = place_of(block.origin), block.text
        if place and place not in located:
            title = titles.translated(source.plain, paths.get(place.element))
            whole = [mark for mark in source.marks if mark.end - mark.start == len(source.plain)]
            text = Text(title, tuple(mark.moved(0, len(title)) for mark in whole))
            located[place] = Change(place, source, source if title == source.plain else text)
    for change in located.values():
        if change.text.plain.strip():
            yield replace(change, beside_source=False)


def _translate_ncx(package: Package, ncx: Page, titles: Titles, edition: Edition) -> bool:
    changed = [titles.retitle(entry.label, package.find(entry.path)) for entry in entries(ncx)]
    return _retag(ncx, edition) or any(changed)


def _translate_metadata(package: Package, titles: Titles, edition: Edition) -> bool:
    source, target = edition.book.language, edition.language
    changed = False
    for title in package.metadata("title"):
        if titles.retitle(title):
            changed = True
            if title.get(XML_LANG):
                title.set(XML_LANG, target)
    if source == target:
        return changed
    for reference in package.opf.named("reference"):
        if label := reference.get("title"):
            reference.set("title", titles.translated(label))
    if package.opf.root.get(XML_LANG) and primary(package.opf.root.get(XML_LANG, "")) == source:
        package.opf.root.set(XML_LANG, target)
    _declare_language(package, edition)
    if direction_of(source) != direction_of(target) or leaves_columns(source, target):
        for spine in package.opf.named("spine") if package.opf.root.get("version", "") >= "3" else ():
            spine.set("page-progression-direction", direction_of(target))
        for meta in package.opf.named("meta"):
            if meta.get("name") == "primary-writing-mode":
                meta.set("content", "horizontal-rl" if direction_of(target) == "rtl" else "horizontal-lr")
    return True


def _declare_language(package: Package, edition: Edition) -> None:
    """The translation's language comes first, which is the one that reading systems go by."""
    declared = package.opf.named("language")
    if not declared:
        for metadata in package.opf.named("metadata")[:1]:
            declared.append(metadata.makeelement("{http://purl.org/dc/elements/1.1/}language"))
            metadata.extend(declared)
    for index, language in enumerate(declared):
        if index == 0 or primary(words_of(language)) == edition.book.language:
            language.text = edition.language
    if edition.bilingual and declared:
        second = deepcopy(declared[0])
        second.attrib.clear()
        second.text = edition.book.language
        declared[0].addnext(second)


def _retag(ncx: Page, edition: Edition) -> bool:
    tagged = [element for element in ncx.elements if element.get(XML_LANG)]
    if edition.language == edition.book.language:
        return False
    for element in tagged:
        if element is ncx.root or primary(element.get(XML_LANG, "")) == edition.book.language:
            element.set(XML_LANG, edition.language)
    return bool(tagged)
