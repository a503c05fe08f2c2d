"""The commands that correct an alignment in place."""

from collections.abc import Callable
from functools import partial

from workbench.book.structure import REFERENCE
from workbench.errors import CopiaError
from workbench.jobs.desk import relinking
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.journal import Change
from workbench.ui.labels import rendering_title
from workbench.ui.workspace import Workspace
from workbench.ui.writing.panel import counted

Correction = Callable[[Desk, str, int], Change]

_CORRECTIONS: tuple[tuple[str, Correction, str], ...] = (
    ("Hand &first sentence to previous link", partial(relinking.hand, direction=-1), "Ctrl+["),
    ("Hand &last sentence to next link", partial(relinking.hand, direction=1), "Ctrl+]"),
    ("Take the sentence &before", partial(relinking.fetch, direction=-1), "Ctrl+{"),
    ("Take the sentence &after", partial(relinking.fetch, direction=1), "Ctrl+}"),
    ("&Join with next link", relinking.join, "Ctrl+L"),
    ("&Part this link", relinking.part, "Ctrl+Shift+L"),
    ("Mark link as &right", relinking.approve, "Ctrl+."),
)


def _account(desk: Desk, rendering: str, segment: int) -> str:
    """A link's shape, and the additions beside it, which no column shows."""
    alignment = desk.alignments[rendering]
    index = alignment.index_of(segment) or 0
    link = alignment.links[index]
    shape = f"{counted(len(link.sources), 'source sentence')} to {len(link.targets) or 'none'}"
    parts = [f"{rendering_title(rendering, desk)}: this link is {shape}"]
    for other, side in ((index - 1, "before"), (index + 1, "after")):
        if 0 <= other < len(alignment.links) and not alignment.links[other].sources:
            parts.append(f"{counted(len(alignment.links[other].targets), 'unlinked sentence')} {side} it")
    return ", with ".join(parts) + "."


def install(workspace: Workspace) -> None:
    sitting = workspace.sitting
    clicked = REFERENCE

    def follow() -> None:
        nonlocal clicked
        if sitting.column in sitting.desk.alignments:
            clicked = sitting.column

    def correct(correction: Correction) -> None:
        desk = sitting.desk
        rendering = clicked if clicked in desk.alignments else next(iter(desk.alignments), REFERENCE)
        try:
            sitting.do(correction(desk, rendering, sitting.current))
        except CopiaError as error:
            sitting.failed.emit(str(error))
        else:
            sitting.said.emit(_account(desk, rendering, sitting.current))

    sitting.moved.connect(follow)
    menu = workspace.commands.submenu("links", "Correct &alignment")
    for text, correction, shortcut in _CORRECTIONS:
        workspace.commands.add(menu, text, partial(correct, correction), shortcut)
