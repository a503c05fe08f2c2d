"""One text at a time, for a reader or a judge. Nothing here knows which system wrote it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from workbench.book.study import RATINGS, Answer, Card, Rater, Role, Study, Verdict
from workbench.jobs.study.answering import record
from workbench.jobs.study.order import asks_paraphrase, cards
from workbench.ui.editor.lettering import direction, flow
from workbench.ui.labels import plain_label
from workbench.ui.sitting import Sitting
from workbench.ui.theme import book_font

_RATINGS = {1: "not at all", 7: "completely"}
_VERDICTS = {
    Verdict.VERBATIM: "Verbatim\nthe same words",
    Verdict.EQUIVALENT: "Equivalent\nother words, same meaning",
    Verdict.UNGRAMMATICAL: "Ungrammatical\nbut the same meaning",
    Verdict.WRONG: "Wrong\nanother meaning, or none",
}
_ASKED = {
    Role.READER: "How well do you understand it?",
    Role.JUDGE: "How does it stand to the reference?",
}


class Passage(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName(name)
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        font = book_font()
        font.setPointSize(font.pointSize() + 3)
        self.setFont(font)
        self.document().setDocumentMargin(16)

    def put(self, text: str) -> None:
        self.document().setDefaultTextOption(flow(direction(text)))
        self.setPlainText(text)


class Scale(QWidget):
    """A button for each answer, pressed by its number."""

    chosen = Signal(int)  # from 0

    def __init__(self, name: str, labels: list[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.buttons = [QPushButton(label, autoDefault=False) for label in labels]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for index, button in enumerate(self.buttons):
            button.setCheckable(True)
            button.setMinimumHeight(54)
            button.setAccessibleName(" ".join(button.text().split()))
            button.clicked.connect(partial(self._choose, index))
            layout.addWidget(button, 1)

    def mark(self, chosen: int | None) -> None:
        for index, button in enumerate(self.buttons):
            button.setChecked(index == chosen)

    def take(self, event: QKeyEvent) -> bool:
        """A key that is held down answers once."""
        keys = [str(number) for number in range(1, len(self.buttons) + 1)]
        if event.text() in keys and not event.isAutoRepeat():
            self._choose(keys.index(event.text()))
        return event.text() in keys

    def _choose(self, index: int, _checked: bool = False) -> None:
        self.chosen.emit(index)


class Questions(QWidget):
    ended = Signal(str, str)  # a word for the rater, and their name

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting, self._id, self._name = sitting, "", ""
        self._cards: list[Card] = []
        self._position = 0
        self._previous: int | None = None  # only the last answer can be changed, before more has been seen
        self.who, self.count = plain_label(quiet=True, wrap=False), plain_label(quiet=True, wrap=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedHeight(4)
        self.reference, self.text = Passage("Reference"), Passage("Sentence")
        self.paraphrase = QLineEdit(placeholderText="Leave this empty if it means nothing to you")
        self.paraphrase.setFont(book_font())
        self.paraphrase.setAccessibleName("What it means, in your own words")
        self.ratings = Scale("Rating", [f"{rating}\n{_RATINGS.get(rating, '')}" for rating in RATINGS])
        self.verdicts = Scale("Verdict", [f"{n}  {label}" for n, label in enumerate(_VERDICTS.values(), 1)])
        self.asked, self.keys = plain_label(), plain_label(quiet=True)
        self._judging = (plain_label("The reference"), self.reference, plain_label("To be judged"))
        self._writing = (plain_label("What does it mean? Say it in your own words."), self.paraphrase)
        self.back, self.pause = (QPushButton(text, autoDefault=False) for text in ("Back", "Stop for now"))
        self._lay_out()
        self.paraphrase.textEdited.connect(lambda text: self._save(replace(self._answer, paraphrase=text)))
        self.paraphrase.returnPressed.connect(self._to_scale)
        self.ratings.chosen.connect(lambda index: self._give(replace(self._answer, rating=RATINGS[index])))
        self.verdicts.chosen.connect(lambda index: self._give(Answer(verdict=list(_VERDICTS)[index])))
        self.back.clicked.connect(self._go_back)
        self.pause.clicked.connect(self.stop)
        QShortcut(QKeySequence("Alt+Left"), self, self.back.click)

    def seat(self, study: str, rater: str) -> None:
        self._id, self._name, self._previous = study, rater, None
        self._cards = cards(self._study, self._rater)
        self.who.setText(f"{rater}, {self._rater.role}")
        self._advance()

    def stop(self) -> None:
        done = self._position == len(self._cards)
        self.text.clear()
        self.reference.clear()
        self.ended.emit(f"Thank you, {self._name}." if done else "", self._name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scale = next((each for each in (self.ratings, self.verdicts) if each.isVisible()), None)
        if not (scale and scale.take(event)):
            super().keyPressEvent(event)

    @property
    def _study(self) -> Study:
        return self._sitting.desk.studies[self._id]

    @property
    def _rater(self) -> Rater:
        return self._study.raters[self._name]

    @property
    def _answer(self) -> Answer:
        return self._rater.answers.get(self._cards[self._position], Answer())

    def _lay_out(self) -> None:
        top, foot, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self.who, 1)
        top.addWidget(self.count)
        foot.addWidget(self.keys, 1)
        foot.addWidget(self.back)
        foot.addWidget(self.pause)
        layout.setSpacing(10)
        layout.addLayout(top)
        for widget in (self._bar, *self._judging, self.text, *self._writing, self.asked):
            layout.addWidget(widget, isinstance(widget, Passage))
        layout.addWidget(self.ratings)
        layout.addWidget(self.verdicts)
        layout.addLayout(foot)

    def _save(self, answer: Answer) -> None:
        self._sitting.do(record(self._study, self._name, self._cards[self._position], answer))

    def _give(self, answer: Answer) -> None:
        self._save(answer)
        self._previous = self._position
        self._advance()

    def _advance(self) -> None:
        rater = self._rater
        waiting = (place for place, card in enumerate(self._cards) if not rater.has_answered(card))
        self._show(next(waiting, len(self._cards)))

    def _go_back(self) -> None:
        position, self._previous = self._previous, None
        if position is not None:
            self._show(position)

    def _to_scale(self) -> None:
        self.ratings.setFocus()
        self.keys.setText("1 to 7 answers. Alt+Left goes back one. Esc stops.")

    def _show(self, position: int) -> None:
        self._position, study, rater = position, self._study, self._rater
        done, total = position == len(self._cards), len(self._cards)
        judging, reading = (not done and rater.role is role for role in (Role.JUDGE, Role.READER))
        writing = asks_paraphrase(study, rater, position)
        for widgets, wanted in (
            ((*self._judging, self.verdicts), judging),
            (self._writing, writing),
            ((self.ratings,), reading),
        ):
            for widget in widgets:
                widget.setVisible(wanted)
        self._bar.setMaximum(total)
        self._bar.setValue(answered := sum(map(rater.has_answered, self._cards)))
        self.count.setText(f"{answered:,} of {total:,} answered")
        self.back.setEnabled(self._previous is not None)
        self.pause.setText("Finish" if done else "Stop for now")
        self.asked.setText("" if done else _ASKED[rater.role])
        if done:
            self.text.put("That was the last one.")
            self.keys.clear()
            self.pause.setFocus()
            return
        card, answer = self._cards[position], self._answer
        self.text.put(card.text)
        self.reference.put(study.items[card.item].reference if judging else "")
        self.paraphrase.setText(answer.paraphrase)
        self.ratings.mark(RATINGS.index(answer.rating) if answer.rating else None)
        self.verdicts.mark(list(_VERDICTS).index(answer.verdict) if answer.verdict else None)
        if judging:
            self.verdicts.setFocus()
            self.keys.setText("1 to 4 answers. Alt+Left goes back one. Esc stops.")
        elif writing and not answer.given:
            self.paraphrase.setFocus()
            self.keys.setText("Write, press Enter, then 1 to 7. Alt+Left goes back one. Esc stops.")
        else:
            self._to_scale()
