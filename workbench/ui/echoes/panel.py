"""Lists echoes, shows each in the book, and offers the candidates that would mend it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFont, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QListWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.jobs.desk.echoes import Echo, EchoFinder, Mend, Use, mending, mends, translation_of
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.meter import chapter_span
from workbench.ui.labels import plain_label
from workbench.ui.sitting import Spot
from workbench.ui.theme import book_font
from workbench.ui.workspace import Workspace

_LISTED = 300  # finds; the rest come up as these are mended, or chapter by chapter
_PAUSE = 1500  # milliseconds between a change and the next search
_KEYED = 9  # mends that have a digit
_KINDS = {False: "Echo added", True: "Echo lost"}
_EXPLAINED = "Added: only the translation repeats a word. Lost: only the author does."


class EchoesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._sitting = sitting = workspace.sitting
        self._finder, self._lane = EchoFinder(), sitting.lane()
        self.echoes: list[Echo] = []  # one for each row of `finds`
        self.mends: list[Mend] = []
        self._span: range | None = None  # that the list is of, or is about to be; None once out of date
        self._search: object = None
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE)
        self._soon.timeout.connect(self._look_again)
        self.extent, self.finds, self.offers = QComboBox(), QTreeWidget(), QListWidget()
        self.summary, self.advice = plain_label(quiet=True), plain_label(quiet=True)
        self._lay_out()
        self._restyle()
        self.extent.activated.connect(self._look)
        self.finds.currentItemChanged.connect(self._visit)
        self.finds.itemClicked.connect(self._visit)
        self.finds.itemActivated.connect(self._enter)
        self.offers.itemClicked.connect(lambda item: self._mend(self.offers.row(item)))
        self._key(self, "Escape", workspace.setFocus)
        for key in ("Return", "Enter"):
            self._key(self.offers, key, lambda: self._mend(self.offers.currentRow()))
        for number in range(_KEYED):
            self._key(self, str(number + 1), partial(self._mend, number))
        sitting.changed.connect(self._changed)
        sitting.moved.connect(self._look)
        sitting.restyled.connect(self._restyle)

    def showEvent(self, event: QShowEvent) -> None:
        self._look()

    def _key(self, within: QWidget, key: str, call: Callable[[], object]) -> None:
        shortcut = QShortcut(QKeySequence(key), within)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(call)

    def _lay_out(self) -> None:
        self.extent.addItems(["This chapter", "Whole book"])
        self.extent.setAccessibleName("Where to look for echoes")
        self.finds.setAccessibleName("Echoes")
        self.finds.setHeaderLabels(["Find", "Source", "Translation"])
        self.finds.setRootIsDecorated(False)
        self.finds.setUniformRowHeights(True)
        self.finds.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.finds.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.offers.setAccessibleName("Candidates that would mend it")
        self.offers.setWordWrap(True)
        self.offers.setSpacing(2)
        self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offers.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setFocusProxy(self.finds)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 0)
        halves = (([self.extent, self.summary], self.finds), ([self.advice], self.offers))
        for heads, view in halves:
            view.setFrameShape(QFrame.Shape.NoFrame)
            head, half = QHBoxLayout(), QVBoxLayout()
            for widget in heads:
                head.addWidget(widget, widget is not self.extent)
            head.addStrut(self.extent.sizeHint().height())
            half.setSpacing(4)
            half.addLayout(head)
            half.addWidget(view, 1)
            layout.addLayout(half, 1)

    def _restyle(self) -> None:
        for view in (self.finds, self.offers):
            view.setFont(book_font())
        self.finds.header().setFont(QFont(self.font().family(), self.font().pointSize()))
        self.finds.setColumnWidth(0, self.finds.fontMetrics().horizontalAdvance(_KINDS[False]) + 20)

    def _look(self) -> None:
        if self.isVisible() and self._wanted() != self._span:
            self._look_again()

    def _wanted(self) -> range:
        desk = self._sitting.desk
        return (
            range(len(desk.order))
            if self.extent.currentIndex()
            else chapter_span(desk, self._sitting.current)
        )

    def _look_again(self) -> None:
        self._span = None
        if not self.isVisible():
            return
        self._span = span = self._wanted()
        self._search = search = object()
        snapshot = self._sitting.desk.snapshot()
        self.summary.setText("Looking…")
        self._lane.submit(
            lambda: self._finder.find(snapshot, span) if search is self._search else [],
            lambda found: self._found(found) if search is self._search else None,
        )

    def _changed(self, touched: Touched) -> None:
        reworded = touched.texts.get(DRAFT, set()) | touched.texts.get(TAILORED, set())
        if not (touched.structure or reworded):
            return
        self._search = None
        self._soon.start()
        # A find names characters, so it goes the moment that its sentence changes.
        kept = [each for each in self.echoes if reworded.isdisjoint(use.segment for use in each.translation)]
        if touched.structure or len(kept) < len(self.echoes):
            self._list([] if touched.structure else kept)

    def _found(self, found: Sequence[Echo]) -> None:
        self._list(found[:_LISTED])
        renderings = self._sitting.desk.renderings
        if len(found) > _LISTED:
            self.summary.setText(f"The {_LISTED} most telling of {len(found):,}.")
        elif found:
            self.summary.setText(f"{len(found)} found, the most telling first.")
        else:
            written = renderings[DRAFT] or renderings[TAILORED]
            self.summary.setText("No echoes found." if written else "Nothing is written or translated yet.")

    def _list(self, echoes: Sequence[Echo]) -> None:
        """The chosen find stays chosen. If it has gone, the next takes its place, without a jump."""
        row, chosen = self.finds.currentIndex().row(), self._chosen()
        self.echoes = list(echoes)
        cells = ([_KINDS[each.lost], _pair(each.source), _pair(each.translation)] for each in echoes)
        items = list(map(QTreeWidgetItem, cells))
        with QSignalBlocker(self.finds):
            self.finds.clear()
            self.finds.addTopLevelItems(items)
            if chosen and items:
                same = (index for index, each in enumerate(echoes) if each.source == chosen.source)
                self.finds.setCurrentItem(items[next(same, min(row, len(items) - 1))])
        if not (chosen and (now := self._chosen()) and now.translation == chosen.translation):
            self._offer([], _EXPLAINED if items else "")

    def _chosen(self) -> Echo | None:
        row = self.finds.currentIndex().row()
        return self.echoes[row] if 0 <= row < len(self.echoes) else None

    def _visit(self) -> None:
        if not (echo := self._chosen()):
            return
        self.finds.setCurrentIndex(self.finds.currentIndex())  # focus alone leaves the row unlit
        desk = self._sitting.desk
        spots = [Spot(SOURCE, use.segment, use.start, use.end) for use in echo.source]
        spots += (
            Spot(translation_of(desk, u.segment)[0], u.segment, u.start, u.end) for u in echo.translation
        )
        self._sitting.go_to(echo.translation[1].segment)
        self._sitting.point_out(spots)
        self._offer([], "")
        self._lane.submit(partial(mends, desk.snapshot(), echo), partial(self._mendable, echo))

    def _mendable(self, echo: Echo, found: Sequence[Mend]) -> None:
        if (chosen := self._chosen()) and chosen.translation == echo.translation:
            what = (
                "The author repeats a word here." if echo.lost else "The author has two different words here."
            )
            how = "Click a candidate, or press its number." if found else "It can only be reworded by hand."
            self._offer(found, f"{what} {how}")

    def _offer(self, found: Sequence[Mend], advice: str) -> None:
        self.mends = list(found[:_KEYED])
        self.advice.setText(advice)
        self.offers.clear()
        self.offers.addItems([f"{n}   {mend.candidate.text.plain}" for n, mend in enumerate(self.mends, 1)])

    def _enter(self) -> None:
        if self.mends:
            self.offers.setFocus()
            self.offers.setCurrentRow(0)
        else:
            self._visit()

    def _mend(self, number: int) -> None:
        if 0 <= number < len(self.mends):
            self._sitting.point_out(())
            self._sitting.do(mending(self._sitting.desk, self.mends[number]))
            self._sitting.said.emit("Mended, and pinned as your pick.")
            self.finds.setFocus()


def _pair(uses: tuple[Use, Use]) -> str:
    return " … ".join(use.written for use in uses)
