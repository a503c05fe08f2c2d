"""The commands that go to another place in the book."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from workbench.book.structure import Chapter
from workbench.jobs.desk.drafting import next_unreviewed
from workbench.ui.sitting import Sitting
from workbench.ui.workspace import Workspace


def first_shown(sitting: Sitting, chapter: Chapter) -> int | None:
    """The chapter's first segment that the filter lets through."""
    return next((s.id for s in chapter.segments() if sitting.only is None or s.id in sitting.only), None)


def install(workspace: Workspace) -> None:
    sitting, add = workspace.sitting, workspace.commands.add

    def unreviewed() -> None:
        segment = next_unreviewed(sitting.desk, sitting.current, sitting.only)
        if segment is None:
            shown = "" if sitting.only is None else " that the filter shows"
            sitting.said.emit(f"Every sentence{shown} is confirmed.")
            return
        if sitting.desk.places[segment].index <= sitting.desk.places[sitting.current].index:
            sitting.said.emit("Went on from the beginning of the book.")
        sitting.go_to(segment)

    def chapter(direction: int) -> None:
        chapters = sitting.desk.book.chapters[::direction]
        here = [each.id for each in chapters].index(sitting.desk.places[sitting.current].chapter.id)
        for other in chapters[here + 1 :]:
            if (segment := first_shown(sitting, other)) is not None:
                sitting.go_to(segment)
                return
        sitting.said.emit(f"There is no {'later' if direction > 0 else 'earlier'} chapter to show.")

    def go(typed: str) -> None:
        digits = typed.strip().lstrip("#").replace(",", "").replace(".", "")
        number = int(digits) if digits.isdecimal() and len(digits) < 10 else 0
        if number in sitting.desk.places:
            sitting.go_to(number)
        elif 0 < number <= sitting.desk.last_id:
            sitting.failed.emit(f"Sentence {number} was split or merged, and has a new number now.")
        else:
            sitting.failed.emit(f"There is no such sentence; give a number up to {sitting.desk.last_id}.")
        workspace.setFocus()

    def ask() -> None:
        dialog = QInputDialog(workspace)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Go to sentence")
        dialog.setLabelText("Sentence &number, as above the book and in exports:")
        dialog.setTextValue(str(sitting.current))
        dialog.setOkButtonText("Go")
        dialog.textValueSelected.connect(go)
        dialog.open()

    add("place", "Next &unreviewed", unreviewed, "Ctrl+U")
    add("place", "&Go to sentence…", ask, "Ctrl+G")
    add("place", "Previous chapter", lambda: chapter(-1), "Ctrl+PgUp")
    add("place", "Next &chapter", lambda: chapter(1), "Ctrl+PgDown")
