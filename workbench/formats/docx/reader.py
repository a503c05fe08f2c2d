"""A Word file's paragraphs, wherever in it they stand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from workbench.book.manuscript import Manuscript
from workbench.errors import CopiaError
from workbench.formats.docx.package import MC, Package, W
from workbench.formats.docx.revisions import accept_changes
from workbench.formats.docx.runs import Runs
from workbench.formats.docx.styles import Styles
from workbench.formats.gutenberg import unframed
from workbench.formats.office.flow import Atom, Element, Flow, Positions, Role, with_numbers
from workbench.formats.office.nodes import DC
from workbench.formats.office.outline import Found, Place, blocks_of, title_of

_PARTS = {"footnotes": Place.NOTE, "endnotes": Place.NOTE, "header": Place.MARGIN, "footer": Place.MARGIN}


@dataclass(frozen=True, slots=True)
class Located:
    found: Found
    node: Element
    drop_cap: Element | None  # Word keeps it in a paragraph of its own


class Document:
    def __init__(self, data: bytes) -> None:
        self.package = Package(data)
        main = self.package.main
        self.styles = Styles(self.package.first(main, "styles"))
        self.stories = {main: Place.BODY} | {
            name: place for kind, place in _PARTS.items() for name in sorted(self.package.related(main, kind))
        }

    def paragraphs(self) -> Iterator[Located]:
        """Accepts the tracked changes, so it is called once. A note that nothing refers to does not show."""
        cited: set[str] = set()
        for name, place in self.stories.items():
            for located in self._story(name, place):
                if place is not Place.NOTE or located.found.origin.rpartition("#")[2] in cited:
                    cited.update(atom.ref for atom in located.found.flow.body if atom.role is Role.NOTE)
                    yield located

    def _story(self, name: str, place: Place) -> Iterator[Located]:
        root = self.package.root(name)
        if root.find(f".//{W}altChunk") is not None:
            raise CopiaError("part of its text is an attached file; open it in Word and save it again.")
        positions = Positions(root)
        accept_changes(root)
        runs = Runs(positions, self.styles, self.package.addresses(name))
        repeated = {paragraph for copy in root.iter(MC + "Fallback") for paragraph in copy.iter(W + "p")}
        cap: Element | None = None
        atoms: list[Atom] = []
        for node in [node for node in root.iter(W + "p") if node not in repeated]:
            atoms += runs.atoms(node)
            if cap is None and _is_drop_cap(node):
                cap, atoms = node, _as_one_letter(atoms)
                continue
            origin = f"{name}:{positions.of(node)}"
            if (note := next(node.iterancestors(W + "footnote", W + "endnote"), None)) is not None:
                origin += f"#{str(note.tag).removeprefix(W)}{note.get(W + 'id')}"
            inset = place is Place.BODY and any(True for _ in node.iterancestors(W + "tc", W + "txbxContent"))
            setting = self.styles.setting(node)
            if place is not Place.MARGIN:  # there the number differs from page to page
                atoms = with_numbers(atoms, setting.contents)
            flow = Flow(atoms, drop_cap=cap is not None, paged=setting.contents)
            yield Located(Found(origin, flow, Place.INSET if inset else place, setting), node, cap)
            cap, atoms = None, []


def _is_drop_cap(paragraph: Element) -> bool:
    frame = paragraph.find(f"{W}pPr/{W}framePr")
    if frame is None or frame.get(W + "dropCap") not in ("drop", "margin"):
        return False
    following = next(paragraph.itersiblings(W + "p", W + "tbl", W + "sdt"), None)
    return following is not None and following.tag == W + "p" and paragraph.find(f".//{W}p") is None


def _as_one_letter(atoms: list[Atom]) -> list[Atom]:
    """A drop cap's quotation mark may be in a run of its own."""
    letters = [atom for atom in atoms if atom.text]
    joined = [replace(last, text="".join(atom.text for atom in letters)) for last in letters[-1:]]
    return [atom for atom in atoms if not atom.text] + joined


def read(data: bytes, language: str) -> Manuscript:
    document = Document(data)
    found = [located.found for located in document.paragraphs()]
    core = document.package.first("", "core-properties")
    title, author, declared = (
        "" if core is None else " ".join(core.findtext(DC + name, "").split())
        for name in ("title", "creator", "language")
    )
    blocks = blocks_of(found, language)
    return unframed(
        Manuscript(blocks, title_of(found) or title, author, document.styles.language() or declared)
    )
