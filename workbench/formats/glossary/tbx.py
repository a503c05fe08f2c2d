"""TBX term bases: the 2008 `martif`, with `tig` or `ntig`, and TBX 3."""

from lxml import etree

from workbench.book.glossary import Term
from workbench.errors import CopiaError
from workbench.formats.xliff.codes import name_of, words_of
from workbench.formats.xliff.languages import XML_LANG, lacking, same_language
from workbench.formats.xml import parse_xml

_LANGUAGES = ("{*}langSet", "{*}langSec")
_STATUSES = ("administrativestatus", "normativeauthorization", "status", "usagestatus")
_REJECTED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden", "rejected")
_NOTES = ("note", "definition", "usagenote", "commentall")


def read_tbx(data: bytes, source: str, target: str) -> list[Term]:
    """Each source term of a concept, with the concept's preferred translation or else its first."""
    root = parse_xml(data)
    if name_of(root).lower() not in ("martif", "tbx"):
        raise CopiaError("it is not a TBX file; check that the extension is right.")
    tags = {_language(section) for section in root.iter(*_LANGUAGES)}
    for language in (source, target):
        if not any(same_language(tag, language) for tag in tags):
            raise lacking(language, tags)
    terms = []
    for entry in root.iter("{*}termEntry", "{*}conceptEntry"):
        if translations := _terms(entry, target):
            best = next((term for term in translations if "preferred" in _status(term)), translations[0])
            shared = [*_notes_up_from(best), *_notes(entry)]
            for term in _terms(entry, source):
                note = "\n".join(dict.fromkeys([*_notes_up_from(term), *shared]))
                terms.append(Term(words_of(term), words_of(best), note))
    return terms


def _language(section: etree._Element) -> str:
    return section.get(XML_LANG) or section.get("lang") or ""


def _terms(entry: etree._Element, language: str) -> list[etree._Element]:
    return [
        term
        for section in entry.iter(*_LANGUAGES)
        if same_language(_language(section), language)
        for term in section.iter("{*}term")
        if words_of(term) and not any(word in _status(term) for word in _REJECTED)
    ]


def _category(element: etree._Element) -> str:
    """TBX 3 may spell a data category as an element's name."""
    return (element.get("type") or name_of(element)).lower().replace(" ", "")


def _status(term: etree._Element) -> str:
    group = next(term.iterancestors())
    found = (words_of(element) for element in group.iter("*") if _category(element) in _STATUSES)
    return "".join(found).lower().replace(" ", "")


def _notes_up_from(term: etree._Element) -> list[str]:
    levels = term.iterancestors("{*}termGrp", "{*}tig", "{*}ntig", "{*}termSec", *_LANGUAGES)
    return [note for level in levels for note in _notes(level)]


def _notes(level: etree._Element) -> list[str]:
    elements = (*level.iterchildren("*"), *level.iterfind("{*}descripGrp/*"))
    return [" ".join(words.split()) for e in elements if _category(e) in _NOTES and (words := words_of(e))]
