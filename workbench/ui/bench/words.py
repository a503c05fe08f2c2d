"""What a system lost and overuses, and how a source word's translations are spread."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit

from workbench.errors import CopiaError
from workbench.jobs.bench.pages import Keyness, Spread
from workbench.ui.bench.inquiry import Inquiry
from workbench.ui.bench.sheets import SheetView
from workbench.ui.bench.tab import Tab, chooser, refill
from workbench.ui.labels import plain_label

_KINDS = {"lost": "Words lost by", "overused": "Words overused by", "spread": "Translations of"}


class WordsTab(Tab):
    def __init__(self, inquiry: Inquiry) -> None:
        self.kind, self.book = chooser("Kind of list"), chooser("Book")
        self.system, self.against = chooser("System"), chooser("Held against")
        self.word = QLineEdit(placeholderText="a source word, then Enter")
        self.word.setMinimumWidth(200)
        self.word.setStyleSheet("QLineEdit:!focus { border: 1px solid palette(mid); padding: 2px; }")
        self.word.setAccessibleName("Source word")
        self._between = plain_label("against", wrap=False)
        self.rows = SheetView(inquiry, "Words")
        super().__init__(
            [self.kind, self.system, self._between, self.against, self.word, self.book], self.rows
        )
        self._inquiry = inquiry
        self._wanted: Keyness | Spread | None = None
        refill(self.kind, _KINDS)
        for box in (self.kind, self.book, self.system, self.against):
            box.currentIndexChanged.connect(self._ask)
        self.word.returnPressed.connect(self._ask)
        self.rows.sheet.modelReset.connect(lambda: self.note.put(self.rows.sheet.head.note))
        inquiry.compared.connect(self._list)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.rows.sheet.question:
            self._ask()

    def _list(self) -> None:
        outline = self._inquiry.outline
        assert outline
        books: dict[int | None, str] = {None: "in all books", **dict(enumerate(outline.books))}
        refill(self.book, books)
        self.book.setVisible(len(outline.books) > 1)
        names = {name: name for name in outline.translations}
        refill(self.against, names)
        others = (name for name in (*outline.systems, *names) if name != self.against.currentData())
        refill(self.system, names, next(others, None))
        self._ask()

    def _ask(self) -> None:
        spread = self.kind.currentData() == "spread"
        for widget in (self.system, self._between, self.against):
            widget.setVisible(not spread)
        self.word.setVisible(spread)
        self._wanted = None
        self.rows.sheet.put(None)
        if not self.isVisible():
            return
        try:
            self._wanted = question = self._question(spread)
        except CopiaError as error:
            self.note.put(str(error))
            return
        self.note.put("Counting…")
        self._inquiry.prepare(
            lambda: question is self._wanted and self.isVisible(),
            lambda: self.rows.sheet.put(question),
            self.note.put,
            question,
        )

    def _question(self, spread: bool) -> Keyness | Spread:
        book = self.book.currentData()
        if spread:
            if not (word := self.word.text().strip()):
                raise CopiaError("Type a word of the source, to see how each rendering translated it.")
            return Spread(book, word)
        if self.system.count() < 2:
            raise CopiaError("This needs two translations that every book has; add one.")
        lost = self.kind.currentData() == "lost"
        return Keyness(book, self.system.currentData(), self.against.currentData(), lost)
