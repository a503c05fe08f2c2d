"""The Candidates tool: the current sentence's candidates, or the alternatives from one word on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.book.candidate import Candidate, combination
from workbench.book.difference import differing
from workbench.book.structure import TAILORED
from workbench.book.text import Text
from workbench.engines.search import Beginning
from workbench.errors import CopiaError
from workbench.jobs.desk import picking
from workbench.jobs.desk.assessor import Assessor
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.live import Found
from workbench.metrics.lexical import Diversity
from workbench.ui.candidates.asking import Asker
from workbench.ui.candidates.foreseeing import Foreseer
from workbench.ui.candidates.listing import CandidateList
from workbench.ui.candidates.rows import FIGURES, Row, effects
from workbench.ui.gauges.reckoner import Reckoner
from workbench.ui.labels import plain_label
from workbench.ui.workspace import Workspace

Align = Qt.AlignmentFlag

_MORE_AT_ONCE = 4  # so that after five, each still has a key
_SETTLED = 80  # milliseconds on a sentence before its figures are worked out
_LOOKING = "Looking for alternatives…"
_HINT = "Click a number to pick, or a word for alternatives from there on."
_KEYS = "Enter picks.  ← → reach a word, and Space gives alternatives from there on."


@dataclass(frozen=True, slots=True)
class _Branch:
    origin: Candidate
    word: str
    found: Found


class CandidatesPanel(QWidget):
    def __init__(self, workspace: Workspace, asker: Asker, foreseer: Foreseer) -> None:
        super().__init__()
        self._workspace, self._sitting, self._asker = workspace, workspace.sitting, asker
        self._foreseer, self._reckoner = foreseer, workspace.findChild(Reckoner)
        self._assessor, self._lane = Assessor(), self._sitting.lane()
        self._sitting.closing.connect(lambda: self._assessor.close())
        self._assessed: list[str] = []  # the texts last asked about
        self._complaint = ""  # about the classifier; it is made once
        self._segment = self._sitting.current
        self._branch: _Branch | None = None
        self._combined: Candidate | None = None  # it outlasts a pick, so that no row moves under the pointer
        self.listing, self.notice = CandidateList(self), plain_label(quiet=True)
        self.listing.setAccessibleName("Candidates")
        self.listing.setAccessibleDescription(_KEYS)
        self.notice.setAlignment(Align.AlignCenter)
        self.setAccessibleName("Candidates")
        self.setBackgroundRole(self.listing.viewport().backgroundRole())
        self.setAutoFillBackground(True)
        self.setFocusProxy(self.listing)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, self.fontMetrics().height() + 5, 0, 0)
        layout.addWidget(self.listing)
        layout.addWidget(self.notice)
        self._settled = QTimer(self, singleShot=True, interval=_SETTLED)
        self._settled.timeout.connect(self._reckon)
        self.listing.picked.connect(self._pick_row)
        self.listing.word_chosen.connect(self._branch_off)
        self.listing.verticalScrollBar().rangeChanged.connect(lambda: self.update())
        self._sitting.moved.connect(self._moved)
        self._sitting.changed.connect(self._changed)
        self._sitting.restyled.connect(self.listing.restyle)
        self._sitting.runner.busy_changed.connect(self._explain)
        asker.busy_changed.connect(self._explain)
        foreseer.arrived.connect(self._foreseen)

    def pick(self, index: int) -> None:
        """By its number less one, which a combined row above it does not shift."""
        sitting, shown = self._sitting, self._shown()
        if not 0 <= index < len(shown):
            sitting.said.emit(f"This sentence has no candidate {index + 1}.")
        else:
            self._take(shown[index])

    def pin(self) -> None:
        sitting = self._sitting
        if (text := sitting.desk.renderings[TAILORED].get(sitting.current)) is None:
            sitting.said.emit("This sentence has no tailored text to pin.")
        else:
            self._branch = None
            self._pin(text)

    def unpin(self) -> None:
        sitting = self._sitting
        if sitting.current in sitting.desk.pinned:
            sitting.do(picking.unpin(sitting.desk, sitting.current))
            sitting.said.emit("Unpinned: tailoring may now choose other words here.")
        else:
            sitting.said.emit("This sentence has no pick to unpin.")

    def ask_for_more(self) -> None:
        sitting, segment = self._sitting, self._sitting.current
        held = len(sitting.desk.candidates.get(segment, ()))
        self._come_forward()
        if sitting.runner.busy and not held:
            return

        def store(found: Found) -> None:
            first = len(sitting.desk.candidates.get(segment, ()))
            new = picking.unseen(sitting.desk, segment, found)[: _MORE_AT_ONCE if first else None]
            if not new:
                sitting.said.emit("A wider search found nothing new; try alternatives from a word.")
                return
            sitting.do(picking.append(sitting.desk, segment, new))
            sitting.said.emit(f"Found {len(new)} more.")
            if segment == sitting.current:
                self._leave_branch()
                self._reveal(new[-1].text, new[0].text)

        if foreseen := self._foreseer.of(segment):
            store(tuple(foreseen))
            return
        self._asker.ask(
            "Looking for more…", lambda model, sentence: model.translate(sentence, beyond=held), store
        )

    def choose_word(self) -> None:
        self._workspace.show_tool(self)
        self.listing.step_word(1)
        self.update()

    def heading(self) -> str:
        if self._asker.doing:
            return self._asker.doing
        if self._branch:
            return f"In place of “{self._branch.word}”. Pick one, or press Esc to go back."
        return _KEYS if self.listing.hasFocus() else _HINT

    def showEvent(self, event: QShowEvent) -> None:
        self._foreseer.watch(True)
        self._fill()

    def hideEvent(self, event: QHideEvent) -> None:
        self._foreseer.watch(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif not self._leave_branch():
            self._workspace.setFocus()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.listing.rows:
            return
        (left, _), (middle, width), *figures = self.listing.columns()
        height, palette = self.listing.y(), self.palette()
        with QPainter(self) as painter:
            painter.setFont(self.listing.small_font())
            painter.setPen(palette.placeholderText().color())
            for (x, room), name in zip(figures, FIGURES, strict=False):
                painter.drawText(QRect(x, 0, room, height), Align.AlignRight | Align.AlignVCenter, name)
            if self._branch or self._asker.doing:
                painter.setPen(palette.accent().color())
            area = QRect(left, 0, middle + width - left, height)
            heading = painter.fontMetrics().elidedText(
                self.heading(), Qt.TextElideMode.ElideRight, area.width()
            )
            painter.drawText(area, Align.AlignVCenter, heading)

    def _shown(self) -> Sequence[Candidate]:
        return (
            self._branch.found
            if self._branch
            else self._sitting.desk.candidates.get(self._sitting.current, ())
        )

    def _come_forward(self) -> None:
        """Without taking the keyboard from the draft."""
        self._workspace.tools.show()
        self._workspace.tools.setCurrentWidget(self)

    def _pick_row(self, index: int) -> None:
        if index >= 0:
            row = self.listing.rows[index]
            self._pin(row.candidate.text) if row.combined else self._take(row.candidate)

    def _take(self, candidate: Candidate) -> None:
        desk, segment, self._branch = self._sitting.desk, self._sitting.current, None
        if all(each.text != candidate.text for each in desk.candidates.get(segment, ())):
            self._sitting.do(picking.append(desk, segment, [candidate]))
        self._pin(candidate.text)

    def _pin(self, text: Text) -> None:
        self._sitting.do(picking.pick(self._sitting.desk, self._sitting.current, text))
        self._reveal(text)
        self._workspace.setFocus()

    def _reveal(self, *texts: Text) -> None:
        listed = [row.candidate.text for row in self.listing.rows]
        for text in texts:
            if self.isVisible() and text in listed:
                self.listing.setCurrentRow(listed.index(text))

    def _branch_off(self, index: int, start: int, end: int) -> None:
        origin = self.listing.rows[index].candidate
        word = origin.text.plain[start:end]
        beginning = Beginning(origin.text.plain[:start], word)

        def show(found: Found) -> None:
            if found:
                self._branch = _Branch(origin, word, found)
                self._fill()
            else:
                self._sitting.said.emit(f"The model has nothing to put in place of “{word}”.")

        self._asker.ask(_LOOKING, lambda model, sentence: model.carry_on(sentence, beginning), show)

    def _leave_branch(self) -> bool:
        """Whether there was one, on show or asked for."""
        was = bool(self._branch) or self._asker.doing == _LOOKING
        self._branch = None
        self._asker.withdraw(_LOOKING)
        self._fill()
        return was

    def _moved(self, segment: int) -> None:
        if segment != self._segment:
            self._segment, self._combined = segment, None
            self._leave_branch()

    def _foreseen(self, segment: int) -> None:
        if segment == self._sitting.current:
            self._fill()

    def _changed(self, touched: Touched) -> None:
        if touched.structure or touched.aim:
            self._combined = None
        if touched.structure:
            self._leave_branch()
        elif self._sitting.current in touched.texts.get(TAILORED, ()):
            self._fill()
        elif touched.aim or touched.terms or TAILORED in touched.texts:
            self._settled.start()

    def _fill(self) -> None:
        if not self.isVisible():
            return
        rows = self._rows()
        self.listing.setVisible(bool(rows))
        self.notice.setVisible(not rows)
        self.listing.show_rows(rows)
        self._explain()
        self._settled.start()

    def _rows(self) -> list[Row]:
        desk, segment, shown = self._sitting.desk, self._sitting.current, self._shown()
        tailored = desk.renderings[TAILORED].get(segment)
        rows = [Row(each, number=number) for number, each in enumerate(shown, 1)]
        # The others are set against the chosen text, and that against the likeliest of the others.
        base = self._branch.origin.text if self._branch else tailored
        if not self._branch:
            earlier = self._combined.text if self._combined else None
            self._combined = combination(tailored, shown) or combination(earlier, shown)
            if self._combined:
                rows.insert(0, Row(self._combined, combined=True))
                base = shown[0].text if shown else None  # so that each shows only what it has to give
            listed = [row.candidate.text for row in rows]
            rows += (
                Row(each, foreseen=True) for each in self._foreseer.of(segment) if each.text not in listed
            )
        rival = next((row.candidate.text for row in rows if row.candidate.text != base), None)
        for index, row in enumerate(rows):
            text = row.candidate.text
            other, chosen = rival if text == base else base, text == tailored
            spans = differing(text.plain, other.plain) if other else []
            rows[index] = replace(
                row, differences=spans, chosen=chosen, pinned=chosen and segment in desk.pinned
            )
        return rows

    def _explain(self) -> None:
        if self._asker.doing:
            notice = self._asker.doing
        elif self._sitting.runner.busy:
            notice = "This sentence’s candidates will appear here once it is translated."
        elif not self._sitting.desk.run:
            notice = "The book has not been translated yet. Press Ctrl+T to get candidates to pick from."
        else:
            notice = "This sentence has no candidates yet. Press Ctrl+R to translate it."
        self.notice.setText(notice)
        self.update()

    def _reckon(self) -> None:
        segment, shown = self._sitting.current, [row.candidate for row in self.listing.rows]
        if not (self._reckoner and shown and self.isVisible()):
            return

        def current() -> Sequence[Row]:
            rows = self.listing.rows
            return rows if self._sitting.current == segment and [r.candidate for r in rows] == shown else ()

        def preview(now: Diversity, after: list[Diversity]) -> None:
            if rows := current():
                pairs = zip(rows, after, strict=True)
                self.listing.show_rows([replace(row, effects=effects(now, each)) for row, each in pairs])

        def reason(phrases: list[str]) -> None:
            if rows := current():
                own = dict(enumerate(phrases, 1))  # a combined text's comes after the candidates'
                last = sum(not row.foreseen for row in rows)
                numbers = [last if row.combined else row.number or 0 for row in rows]
                pairs = zip(rows, numbers, strict=True)
                self.listing.show_rows([replace(row, reason=own.get(number, "")) for row, number in pairs])

        def original(probabilities: list[float]) -> None:
            if rows := current():
                pairs = zip_longest(rows, probabilities)
                self.listing.show_rows([replace(row, original=each) for row, each in pairs])

        self._assess([each.text.plain for each in shown], original)
        self._reckoner.preview(segment, [each.text for each in shown], preview)
        if not self._branch:
            self._reckoner.reasons(segment, reason)

    def _assess(self, texts: list[str], then: Callable[[list[float]], None]) -> None:
        self._assessed, aim, language = texts, self._sitting.desk.aim, self._sitting.desk.target_language

        def work() -> list[float] | CopiaError:
            try:
                return self._assessor.probabilities(aim, language, texts) if self._assessed is texts else []
            except CopiaError as error:
                return error

        def tell(answer: list[float] | CopiaError) -> None:
            if isinstance(answer, CopiaError) and str(answer) != self._complaint:
                self._complaint = str(answer)
                self._sitting.failed.emit(self._complaint)
            if self._assessed is texts:
                then([] if isinstance(answer, CopiaError) else answer)

        self._lane.submit(work, tell)
