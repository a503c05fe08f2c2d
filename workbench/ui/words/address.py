"""The menu that sets the form of address, and keeping the tailored text to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from workbench.book.address import Address, Addresses, words_for
from workbench.book.structure import TAILORED
from workbench.book.text import Text
from workbench.jobs.address import Supplied, supply_address
from workbench.jobs.desk.addressing import readdressed, supplied
from workbench.jobs.desk.edits import SetAddresses, SetTailored, Touched
from workbench.jobs.desk.journal import Change
from workbench.jobs.desk.survey import misaddressed
from workbench.progress import Progress
from workbench.ui.words.errand import Errand, Work
from workbench.ui.workspace import Workspace

_BOOK, _CHAPTER, _PASSAGE = "The &book", "This &chapter", "This &paragraph, or the selection"


class AddressMenu(QObject):
    """The tailored text follows the setting, so undoing the one brings back the other."""

    def __init__(self, workspace: Workspace, words: Mapping[Address, str]) -> None:
        super().__init__(workspace)
        sitting = self._sitting = workspace.sitting
        self._stale: set[int] = set()
        self._errand = Errand(self, sitting.lane(), self._prepare, self._correct)
        self.items: dict[tuple[str, Address | None], QAction] = {}
        menu = workspace.commands.submenu("annotate", "Form of address")
        for scope, unset in ((_BOOK, "Not set"), (_CHAPTER, "As the book"), (_PASSAGE, "As the chapter")):
            inner = menu.addMenu(scope)
            titles = {form: f"{form.capitalize()} ({word})" for form, word in words.items()}
            for form, title in (*titles.items(), (None, unset)):
                item = workspace.commands.add(inner, title, partial(self.choose, scope, form))
                item.setCheckable(True)
                self.items[scope, form] = item
        menu.aboutToShow.connect(self._tick)
        sitting.changed.connect(self._changed)
        sitting.runner.progressed.connect(self._progressed)

    def choose(self, scope: str, form: Address | None) -> None:
        sitting = self._sitting
        held = sitting.desk.addresses
        ways: dict[str, Callable[[Address | None], Addresses]] = {
            _BOOK: held.with_book,
            _CHAPTER: partial(held.with_chapter, sitting.desk.places[sitting.current].chapter.id),
            _PASSAGE: partial(held.with_segments, self._passage()),
        }
        if (wanted := ways[scope](form)) != held:
            sitting.do(Change("form of address", [SetAddresses(wanted)]))
        else:  # the model may have been stopped the last time
            self._supply()
        self._tick()

    def _passage(self) -> Sequence[int]:
        sitting = self._sitting
        paragraph, selection = sitting.desk.places[sitting.current].paragraph, sitting.selection()
        return selection if selection[1:] else [segment.id for segment in paragraph.segments]

    def _tick(self) -> None:
        desk = self._sitting.desk
        held = desk.addresses
        forms = {
            _BOOK: {held.book},
            _CHAPTER: {held.chapters.get(desk.places[self._sitting.current].chapter.id)},
            _PASSAGE: set(map(held.segments.get, self._passage())),
        }
        for (scope, form), item in self.items.items():
            item.setChecked(forms[scope] == {form})

    def _changed(self, touched: Touched) -> None:
        # A split or a merge only hands a setting on.
        if touched.addresses and not touched.structure:
            self._follow(touched.segments)
            self._supply()

    def _supply(self) -> None:
        if self._sitting.desk.run and self._sitting.desk.addresses:
            self._sitting.run(supply_address(self._sitting.desk.path), lambda _: self._follow(()))

    def _progressed(self, progress: Progress) -> None:
        if isinstance(progress, Supplied) and progress.candidates and progress.run == self._sitting.desk.run:
            self._sitting.do(supplied(self._sitting.desk, progress.candidates))
            self._follow(progress.candidates)

    def _follow(self, segments: Iterable[int]) -> None:
        self._stale.update(segments)
        self._errand.ask()

    def _prepare(self) -> Work:
        desk, stale = self._sitting.desk.snapshot(), frozenset(self._stale)

        def work() -> tuple[dict[int, Text], int]:
            texts = readdressed(desk, stale)
            desk.renderings[TAILORED].update(texts)
            return texts, sum(misaddressed(desk, segment) for segment in desk.order)

        return work

    def _correct(self, found: tuple[Mapping[int, Text], int]) -> None:
        sitting, (texts, left) = self._sitting, found
        self._stale.clear()
        desk = sitting.desk
        if free := {s: text for s, text in texts.items() if s in desk.places and s not in desk.pinned}:
            sitting.do(Change("", [SetTailored(free)]))
        if desk.addresses and not sitting.runner.busy:
            where = "; Go > Show only finds them" if left else ""
            sitting.said.emit(f"Sentences in the other form of address: {left:,}{where}.")


def install(workspace: Workspace) -> None:
    if words := words_for(workspace.sitting.desk.target_language):
        AddressMenu(workspace, words)
