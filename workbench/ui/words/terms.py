"""The glossary as a table that can be edited, with the current sentence's terms first."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from workbench.book.glossary import Term
from workbench.errors import CopiaError
from workbench.jobs.desk.edits import SetTerms
from workbench.jobs.desk.journal import Change
from workbench.jobs.desk.terminology import entered
from workbench.ui.sitting import Sitting
from workbench.ui.words.sheet import Cell, Sheet

PRESENT = Cell("✓ in draft", tone="good")
MISSING = Cell("✗ missing", tone="warning")
AWAITED = Cell("• to come", tone="quiet")
_ELSEWHERE = Cell("", tone="quiet")
_SOURCE, _TARGET = 1, 2
_FIELDS = {_SOURCE: "source", _TARGET: "target", 3: "note"}
_EMPTY = (
    "Names and terms listed here are checked in your draft and kept by tailoring. Select words in the book "
    "and press Ctrl+Shift+G, or look under Names."
)


class TermSheet(Sheet):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting, "Terms", {"Here": 9, "Term": 0, "Translation": 0, "Note": 0})
        self._sitting = sitting
        self.terms: list[Term] = []  # by row
        self._states: Mapping[Term, Cell] = {}
        self._cells: dict[Term, tuple[Cell, ...]] = {}
        self._blank: Term | None = None  # a new row that has no source yet, so is not in the glossary
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.rows.typed.connect(self._typed)
        self.chosen.connect(self._amend)

    def refresh(self, states: Mapping[Term, Cell] | None = None) -> None:
        """`states` has the current sentence's terms, if they have changed."""
        if states == self._states:
            return
        moved = states is not None and states.keys() != self._states.keys()
        self._states = self._states if states is None else states
        if self.editing or not self.isVisible():
            return
        held = self.terms[self.row].source if self.row >= 0 and (self.hasFocus() or not moved) else None
        glossary = {term.source: term for term in self._sitting.desk.terms}
        first = {term.source: state for term, state in self._states.items() if term.source in glossary}
        self.terms = [glossary[source] for source in dict.fromkeys([*first, *glossary])]
        self.terms[:0] = [self._blank] if self._blank else []
        self._cells = {term: self._cells.get(term) or _cells(term) for term in self.terms}
        rows = [(first.get(term.source, _ELSEWHERE), *self._cells[term]) for term in self.terms]
        near = 0 if moved else max(self.row, 0)
        self.show_rows(rows, _EMPTY, next((i for i, t in enumerate(self.terms) if t.source == held), near))

    def begin(self, term: Term) -> None:
        """Add a term unless it is there, and open the cell that wants filling in."""
        known = {each.source for each in self._sitting.desk.terms}
        if not term.source:
            self._blank = term
        elif term.source not in known and not self.enter(term):
            return
        self.refresh()
        self._open(term.source, _TARGET if term.source else _SOURCE)

    def enter(self, term: Term, instead_of: Term | None = None) -> Term | None:
        """Returns the term as the glossary now has it."""
        before = self._sitting.desk.terms
        try:
            terms = entered(before, term, instead_of)
        except CopiaError as error:
            self._sitting.failed.emit(str(error))
            return None
        self._sitting.do(
            Change("changing a term" if instead_of in before else "adding a term", [SetTerms(terms)])
        )
        return terms[before.index(instead_of) if instead_of in before else -1]

    def remove(self) -> None:
        if self.row >= 0:
            kept = tuple(term for term in self._sitting.desk.terms if term != self.terms[self.row])
            self._sitting.do(Change("removing a term", [SetTerms(kept)]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self.remove()
        elif event.key() == Qt.Key.Key_Insert:
            self.begin(Term("", ""))
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        hints, column = QAbstractItemDelegate.EndEditHint, self.currentIndex().column()
        super().closeEditor(editor, hints.NoHint)
        term = self.terms[self.row] if self.row >= 0 else None
        unfinished = hint == hints.SubmitModelCache and column == _SOURCE and term and not term.target
        step = 1 if hint == hints.EditNextItem or unfinished else -1 if hint == hints.EditPreviousItem else 0
        self._blank = None
        self.refresh()
        if term and step and column + step in _FIELDS:
            self._open(term.source, column + step)

    def _amend(self, row: int) -> None:
        self._open(self.terms[row].source, self.currentIndex().column() or _TARGET)

    def _open(self, source: str, column: int) -> None:
        for row, term in enumerate(self.terms):
            if term.source == source:
                self.setFocus()
                self.setCurrentIndex(self.rows.index(row, column))
                self.edit(self.currentIndex())

    def _typed(self, row: int, column: int, text: str) -> None:
        old = self.terms[row]
        self.terms[row] = self.enter(replace(old, **{_FIELDS[column]: text}), old) or old


def _cells(term: Term) -> tuple[Cell, ...]:
    source, target = (Cell(side, editable=True) for side in (term.source, term.target))
    return source, target, Cell(term.note, tone="quiet", editable=True)
