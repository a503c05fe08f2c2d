"""Wavy lines under the draft's misspelt words, and a menu that mends them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu, QTextEdit
from shiboken6 import isValid

from workbench.errors import CopiaError
from workbench.jobs.desk.spelling import Speller, dictionaries, how_to_get_one
from workbench.ui.editor.lettering import plain_offset, qt_length
from workbench.ui.editor.marking import altered
from workbench.ui.preferences import recall, remember
from workbench.ui.words.errand import Errand, Work
from workbench.ui.workspace import Workspace

Span = tuple[int, int]

_PAUSE = 250  # milliseconds
_OFF = "off"


class Spelling(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._sitting, self._editor = workspace.sitting, workspace.reader.editor
        self._language = self._sitting.desk.target_language
        self._lane = self._sitting.lane()
        self._errand = Errand(self, self._lane, self._prepare, self._checked)
        self._speller: Speller | None = None
        self._sought = False
        self._text = ""
        self._spans: Sequence[Span] = ()  # in `_text`
        self._typing_at: int | None = None
        self._editor.textChanged.connect(self._follow)
        self._editor.edited.connect(self._typed)
        self._editor.cursorPositionChanged.connect(self._underline)
        self._editor.menu_opening.connect(self._extend)
        self._sitting.changed.connect(lambda touched: self._errand.ask() if touched.terms else None)
        self._sitting.restyled.connect(self._underline)
        self._sitting.closing.connect(lambda: self._use(None))
        self._follow()

    def mend(self) -> None:
        """Offer corrections for the word at the cursor, or else for the sentence's next misspelt one."""
        if work := self._prepare():
            self._lane.submit(work, self._offer)
        elif self._speller:
            self._sitting.said.emit("This sentence has no draft to check yet.")
        elif dictionaries(self._language):
            self._sitting.said.emit(
                "Spelling is not being checked; choose a dictionary under Edit, Spelling."
            )
        else:
            self._sought = False  # the user may be about to fetch one
            self._sitting.said.emit(how_to_get_one(self._language))

    def list_dictionaries(self, menu: QMenu) -> None:
        for group in menu.findChildren(QActionGroup):
            for action in group.actions():
                menu.removeAction(action)
            group.deleteLater()
        group, chosen = QActionGroup(menu), self._chosen()
        for path in (*dictionaries(self._language), None):
            action = QAction(path.stem.replace("&", "&&") if path else "Do not check", group, checkable=True)
            action.setChecked(path == chosen)
            action.triggered.connect(lambda _=False, path=path: self._choose(path))
            menu.addAction(action)

    def _chosen(self) -> Path | None:
        name, found = recall(f"spelling/{self._language}", ""), dictionaries(self._language)
        return min(found, key=lambda path: path.stem != name) if found and name != _OFF else None

    def _choose(self, path: Path | None) -> None:
        remember(f"spelling/{self._language}", path.stem if path else _OFF)
        self._use(path)

    def _use(self, path: Path | None) -> None:
        if self._speller:
            self._speller.hunspell.close()
        self._speller = Speller(path, self._sitting.desk.book, self._language) if path else None
        self._sought, self._spans = True, ()
        self._underline()
        self._errand.ask()

    def _seek(self) -> None:
        self._sought = True
        if path := self._chosen():
            self._speller = Speller(path, self._sitting.desk.book, self._language)
        elif not dictionaries(self._language) and not recall(key := f"spelling/told-{self._language}", False):
            remember(key, True)
            self._sitting.said.emit(how_to_get_one(self._language))

    def _guarded(self, speller: Speller, work: Callable[[], Any]) -> Any:
        """On the lane. A dictionary that fails is put away, so that it is reported once."""
        try:
            return work()
        except (CopiaError, OSError) as error:
            self._lane.post(partial(self._abandon, speller, str(error)))
            return None

    def _abandon(self, speller: Speller, why: str) -> None:
        if speller is self._speller:
            self._use(None)
            self._sitting.said.emit(why)

    def _prepare(self) -> Work | None:
        text, terms = self._editor.text.plain, self._sitting.desk.terms
        if text and not self._sought:
            self._seek()
        if not (text and (speller := self._speller)):
            return None
        return lambda: (text, self._guarded(speller, lambda: speller.misspelt(text, terms)) or ())

    def _checked(self, answer: tuple[str, Sequence[Span]]) -> None:
        if answer[0] == self._editor.text.plain:
            self._text, self._spans = answer
            self._underline()

    def _follow(self) -> None:
        """Until the next check, the lines stay under the words that an edit did not touch."""
        text = self._editor.text.plain
        if text != self._text:
            start, end, stop = altered(self._text, text, self._editor.offset())
            after = [(low + stop - end, high + stop - end) for low, high in self._spans if low > end]
            self._spans = [*(span for span in self._spans if span[1] <= start), *after]
            self._text, self._typing_at = text, None
            self._errand.ask(_PAUSE)
        self._underline()

    def _typed(self) -> None:
        self._follow()
        self._typing_at = self._editor.offset()
        self._underline()

    def _underline(self) -> None:
        if self._text != self._editor.text.plain or not (self._spans or self._editor.extraSelections()):
            return
        typing = self._typing_at if self._typing_at == self._editor.offset() else None
        last, lines = self._editor.document().characterCount() - 1, []
        for start, end in self._spans:
            if typing is None or not start < typing <= end + (self._text[end : end + 1] in ("'", "’")):
                lines.append(line := QTextEdit.ExtraSelection())
                cursor, style = QTextCursor(self._editor.document()), QTextCharFormat()
                cursor.setPosition(min(qt_length(self._text[:start]), last))
                cursor.setPosition(min(qt_length(self._text[:end]), last), QTextCursor.MoveMode.KeepAnchor)
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                style.setUnderlineColor(self._editor.palette().brightText().color())
                line.cursor, line.format = cursor, style
        self._editor.setExtraSelections(lines)

    def _offer(self, answer: tuple[str, Sequence[Span]]) -> None:
        self._checked(answer)
        if answer[0] != self._text or not self._speller:
            return
        if not self._spans:
            self._sitting.said.emit("No word of this sentence is misspelt.")
            return
        offset = self._editor.offset()
        span = next((span for span in self._spans if span[1] >= offset), self._spans[0])
        self._editor.select(span[1], span[1])
        menu = QMenu(self._editor)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._furnish(menu, span, self._speller)
        menu.popup(self._editor.viewport().mapToGlobal(self._editor.cursorRect().bottomLeft()))

    def _extend(self, menu: QMenu, cursor: QTextCursor) -> None:
        offset = plain_offset(self._text, cursor.position())
        span = next((span for span in self._spans if span[0] <= offset <= span[1]), None)
        if span and self._speller:
            self._furnish(menu, span, self._speller)

    def _furnish(self, menu: QMenu, span: Span, speller: Speller) -> None:
        text, word = self._text, self._text[span[0] : span[1]]
        waiting, learn = QAction("Looking for suggestions…", menu), QAction("Add to my dictionary", menu)
        waiting.setEnabled(False)
        learn.triggered.connect(
            lambda: self._lane.submit(lambda: speller.learn(word), lambda _: self._errand.ask())
        )
        others = menu.actions()
        if others:
            menu.insertActions(menu.insertSeparator(others[0]), [waiting, learn])
        else:
            menu.addActions([waiting, learn])

        def correct(suggestion: str) -> None:
            if self._editor.text.plain == text:
                self._editor.select(*span)
                self._editor.insertPlainText(suggestion)

        def fill(suggestions: Sequence[str] | None) -> None:
            if not isValid(menu):
                return
            waiting.setText("No suggestions")
            waiting.setVisible(not suggestions)
            for rank, suggestion in enumerate(suggestions or ()):
                action = QAction(suggestion.replace("&", "&&"), menu)
                action.triggered.connect(lambda _=False, suggestion=suggestion: correct(suggestion))
                menu.insertAction(waiting, action)
                if rank == 0:
                    menu.setActiveAction(action)
            menu.insertSeparator(learn)

        self._lane.submit(lambda: self._guarded(speller, lambda: speller.suggest(word)), fill)


def install(workspace: Workspace) -> None:
    spelling, menu = Spelling(workspace), workspace.commands.submenu("text", "Spelling")
    workspace.commands.add(menu, "Correct the next word", spelling.mend, "Ctrl+;")
    menu.addSeparator()
    menu.aboutToShow.connect(lambda: spelling.list_dictionaries(menu))
