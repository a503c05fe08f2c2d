"""The Glossary tool: the terms, the names that the book offers, and the sentences that lack a term."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout

from workbench.book.glossary import Glossary, Term
from workbench.book.structure import DRAFT, SOURCE
from workbench.book.text import Text
from workbench.jobs.desk.edits import SetTailored, Touched
from workbench.jobs.desk.journal import Change
from workbench.jobs.desk.names import Name, recurring_names
from workbench.jobs.desk.terminology import Lapse, corrections, export_glossary, lapses
from workbench.ui.labels import rendering_title
from workbench.ui.sitting import Spot
from workbench.ui.words.errand import Errand, Work
from workbench.ui.words.sheet import Cell, Sheet
from workbench.ui.words.terms import AWAITED, MISSING, PRESENT, TermSheet
from workbench.ui.words.tool import Tool, button
from workbench.ui.workspace import Workspace

_PAUSE, _LONG_PAUSE = 200, 900  # milliseconds
_TERMS, _NAMES, _CHECK = range(3)


class GlossaryTool(Tool):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Glossary")
        sitting = self._sitting
        self._prepared = lru_cache(1)(Glossary)
        self._quick, self._slow = sitting.lane(), sitting.lane()
        self._sentence = Errand(self, self._quick, self._prepare_sentence, self._show_sentence)
        self._survey = Errand(self, self._slow, self._prepare_names, self._found_names)
        self._check = Errand(self, self._slow, self._prepare_check, self._show_check)
        self._names: Sequence[Name] | None = None
        self.offered: Sequence[Name] = ()
        self.lapses: Sequence[Lapse] = ()
        self.terms = TermSheet(sitting)
        self.names = Sheet(
            sitting, "Names in the book", {"Times": 9, "Name": 0, "Usual translation": 0, "In": 14}
        )
        self.check = Sheet(sitting, "Sentences that lack a term", {"Lacks": 18, "Source": 0, "My draft": 0})
        self.views, self._stack = QTabBar(), QStackedWidget()
        self._lay_out()
        self.views.currentChanged.connect(self._turn)
        self.names.chosen.connect(self._accept)
        self.check.chosen.connect(self._go)
        self.check.chosen.connect(lambda: workspace.setFocus())
        self.check.clicked.connect(self._go)
        sitting.moved.connect(lambda: self._sentence.ask(_PAUSE // 4))
        sitting.changed.connect(self._changed)
        self._sentence.ask(_PAUSE)

    def _lay_out(self) -> None:
        self.views.setAccessibleName("Glossary views")
        self.views.setDrawBase(False)
        for title, sheet in (("Terms", self.terms), ("Names", self.names), ("Check the draft", self.check)):
            self.views.addTab(title)
            self._stack.addWidget(sheet)
        self._buttons = {
            button("Add", self.add): _TERMS,
            button("Remove", self.terms.remove): _TERMS,
            button("Insert in draft", self._insert_current): _TERMS,
            button("Export…", self.export): _TERMS,
            button("Add to glossary", self._accept): _NAMES,
        }
        bar, layout = QHBoxLayout(), QVBoxLayout(self)
        bar.setContentsMargins(6, 2, 6, 2)
        bar.setSpacing(6)
        bar.addWidget(self.views)
        bar.addStretch()
        for each in self._buttons:
            bar.addWidget(each)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self._stack)
        self._turn()

    def bring(self, view: int = _TERMS) -> None:
        self.views.setCurrentIndex(view)
        self._workspace.show_tool(self)

    def summon(self) -> None:
        """With words selected, that makes a term of them."""
        if self._selected() == Term("", ""):
            self.bring()
        else:
            self.add()

    def add(self) -> None:
        term = self._selected()
        self.bring()
        self.terms.begin(term)

    def insert(self) -> None:
        """The first translation that the sentence still lacks."""
        segment, work = self._sitting.current, self._prepare_sentence()

        def write(states: Mapping[Term, Cell]) -> None:
            wanted = [term for term, state in states.items() if state is not PRESENT and term.target]
            if not wanted:
                self._sitting.said.emit("This sentence lacks no term of the glossary.")
            elif segment == self._sitting.current:
                self._write(wanted[0].target)

        self._quick.submit(work, write)

    def apply(self) -> None:
        before = self._sitting.desk.snapshot()

        def correct(found: Mapping[int, Text]) -> None:
            desk = self._sitting.desk
            free = (s for s in found if s in desk.places and s not in desk.pinned)
            if texts := {segment: found[segment] for segment in free}:
                self._sitting.do(Change("applying the glossary", [SetTailored(texts)]))
            self._sitting.said.emit(f"The glossary changed {len(texts):,} of the tailored sentences.")

        self._slow.submit(lambda: corrections(before), correct)

    def export(self) -> None:
        project = self._sitting.desk.path
        dialog = QFileDialog(self, "Export the glossary", str(project.parent), "CSV (*.csv)")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("csv")
        dialog.selectFile(f"{project.stem} glossary.csv")
        dialog.fileSelected.connect(self._export_to)
        dialog.open()

    def showEvent(self, event: QShowEvent) -> None:
        self._turn()

    def _export_to(self, name: str) -> None:
        desk, path = self._sitting.desk.snapshot(), Path(name)
        done = f"Exported the glossary to {path.name}."
        self._quick.submit(lambda: export_glossary(desk, path), lambda _: self._sitting.said.emit(done))

    def _selected(self) -> Term:
        rendering, words = self._picked()
        editor = self._workspace.reader.editor
        written = editor.selected_text() or editor.set_aside
        sides = (words, written) if rendering == SOURCE else ("", written or words)
        source, target = (" ".join(side.split()) for side in sides)
        return Term(source, target)

    def _insert_current(self) -> None:
        if self.terms.row >= 0:
            self._write(self.terms.terms[self.terms.row].target)

    def _write(self, words: str) -> None:
        editor = self._workspace.reader.editor
        plain, at = editor.text.plain, editor.offset()
        if words and not editor.selected_text():
            words = " " * _needs_space(plain[:at], words) + words + " " * _needs_space(words, plain[at:])
        if words:
            editor.insertPlainText(words)
            self._workspace.setFocus()

    def _turn(self) -> None:
        view = self.views.currentIndex()
        self._stack.setCurrentIndex(view)
        self.setFocusProxy((self.terms, self.names, self.check)[view])
        for each, owner in self._buttons.items():
            each.setVisible(owner == view)
        self.terms.refresh()
        self._survey.ask()
        self._check.ask()

    def _changed(self, touched: Touched) -> None:
        if touched.structure:
            self._names, self.lapses = None, ()
            self.check.show_rows((), "Checking…")
        if touched.terms or touched.structure:
            self.terms.refresh()
            self._survey.ask()
        if touched.terms or touched.structure or DRAFT in touched.texts:
            self._sentence.ask(0 if touched.terms else _PAUSE)
            self._check.ask(_LONG_PAUSE)

    def _prepare_sentence(self) -> Work:
        desk, segment = self._sitting.desk, self._sitting.current
        source, draft = desk.renderings[SOURCE][segment], desk.renderings[DRAFT].get(segment)
        makings = desk.terms, desk.book.language, desk.target_language

        def judge() -> dict[Term, Cell]:
            glossary = self._prepared(*makings)
            terms = glossary.terms_in(source.plain)
            lacking = glossary.lacking(terms, draft.plain) if draft else ()
            return {t: MISSING if t in lacking else PRESENT if draft and t.target else AWAITED for t in terms}

        return judge

    def _show_sentence(self, states: Mapping[Term, Cell]) -> None:
        self.terms.refresh(states)
        tools, missing = self._workspace.tools, sum(state is MISSING for state in states.values())
        tools.setTabText(tools.indexOf(self), f"Glossary ✗ {missing} missing" if missing else "Glossary")

    def _prepare_names(self) -> Work | None:
        if not self.names.isVisible():
            return None
        if self._names is not None:
            self._found_names(self._names)
            return None
        self.offered = ()
        self.names.show_rows((), "Reading the book…")
        desk = self._sitting.desk.snapshot()
        return lambda: recurring_names(desk)

    def _found_names(self, names: Sequence[Name]) -> None:
        known = {term.source for term in self._sitting.desk.terms}
        self._names, self.offered = names, [name for name in names if name.source not in known]
        rows = [
            (
                Cell(f"{name.count:,}", tone="quiet"),
                Cell(name.source),
                Cell(name.target),
                Cell(rendering_title(name.rendering, self._sitting.desk), tone="quiet"),
            )
            for name in self.offered
        ]
        self.names.show_rows(rows, "No other name recurs in the book.", max(self.names.row, 0))

    def _accept(self) -> None:
        if self.names.row >= 0:
            name = self.offered[self.names.row]
            if name.target:
                self.terms.enter(Term(name.source, name.target))
                self._found_names(self._names or ())
            else:
                self.bring()
                self.terms.begin(Term(name.source, ""))

    def _prepare_check(self) -> Work | None:
        if not self.check.isVisible():
            return None
        desk = self._sitting.desk.snapshot()
        if not self.lapses:
            self.check.show_rows((), "Checking…")
        return lambda: {
            lapse: (
                Cell(lapse.term.target, tone="warning"),
                Cell(desk.renderings[SOURCE][lapse.segment].plain, [(lapse.start, lapse.end)]),
                Cell(desk.renderings[DRAFT][lapse.segment].plain),
            )
            for lapse in lapses(desk)
        }

    def _show_check(self, found: Mapping[Lapse, Sequence[Cell]]) -> None:
        self.lapses, rows = list(found), list(found.values())
        self.check.show_rows(rows, "No sentence of your draft lacks a term.", max(self.check.row, 0))

    def _go(self) -> None:
        lapse = self.lapses[self.check.row]
        self._sitting.go_to(lapse.segment, DRAFT)
        self._sitting.point_out([Spot(SOURCE, lapse.segment, lapse.start, lapse.end)])


def _needs_space(before: str, after: str) -> bool:
    """Between two words, or after a stop, in a script that has spaces."""
    left, right = before[-1:], after[:1]
    return (
        bool(left)
        and (left.isalnum() or left in ",.;:!?")
        and right.isalnum()
        and max(left, right) < "\u0e00"
    )


def install(workspace: Workspace) -> None:
    tool, commands = GlossaryTool(workspace), workspace.commands
    workspace.add_tool("Glossary", tool)
    menu = commands.submenu("annotate", "Glossary")
    commands.add(menu, "Show, or add the selected words", tool.summon, "Ctrl+Shift+G")
    commands.add(menu, "Insert the missing term", tool.insert, "Ctrl+Shift+T")
    commands.add(menu, "Names in the book", lambda: tool.bring(_NAMES))
    commands.add(menu, "Check the draft", lambda: tool.bring(_CHECK))
    commands.add(menu, "Apply to the tailored text", tool.apply)
    commands.add(menu, "Export as CSV…", tool.export)
