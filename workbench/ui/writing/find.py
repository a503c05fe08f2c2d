"""Find in any column, and replace in the draft."""

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.book.text import Text
from workbench.jobs.desk.edits import Touched
from workbench.jobs.desk.finding import Hit, Query, replacement
from workbench.ui.labels import plain_label, rendering_title
from workbench.ui.sitting import Spot
from workbench.ui.workspace import Workspace
from workbench.ui.writing.hits import HitList
from workbench.ui.writing.panel import Panel, counted, pause


def _field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setAccessibleName(name)
    return field


def _row(first: QWidget, *others: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(first, 1)
    for widget in others:
        row.addWidget(widget)
    return row


class FindPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._lane, self._round = self._sitting.lane(), 0
        self._spot: Spot | None = None
        self.words, self.column = _field("Find"), QComboBox()
        self.column.setAccessibleName("Column to search")
        self.column.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.column.setMinimumContentsLength(8)
        self.new = _field("Replace with")
        self.one, self.all = QPushButton("Replace"), QPushButton("All")
        self.all.setAccessibleName("Replace all")
        self.all.setFixedWidth(self.fontMetrics().horizontalAdvance("All") + 32)
        self.case, self.whole = QCheckBox("Match case"), QCheckBox("Whole words")
        self.count, self.list = plain_label(quiet=True, wrap=False), HitList()
        form = QVBoxLayout()
        form.addLayout(_row(self.words, self.column))
        form.addLayout(_row(self.new, self.one, self.all))
        form.addLayout(_row(self.case, self.whole))
        form.addWidget(self.count)
        form.addStretch()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 6, 10, 6)
        layout.setSpacing(8)
        layout.addLayout(form, 1)
        layout.addWidget(self.list, 2)
        self.setFocusProxy(self.words)
        self._list_columns()
        self._soon = pause(self, 200, self._search)
        for signal in (self.words.textChanged, self.case.toggled, self.whole.toggled):
            signal.connect(self._ask)
        self.column.currentIndexChanged.connect(self._ask)
        self.words.returnPressed.connect(self.find_next)
        self.new.returnPressed.connect(self._replace)
        self.one.clicked.connect(self._replace)
        self.all.clicked.connect(self._replace_all)
        self.list.selectionModel().currentChanged.connect(self._open)
        self.list.clicked.connect(self._open)
        self.list.activated.connect(lambda: workspace.setFocus())
        self._sitting.changed.connect(self._changed)
        self._sitting.restyled.connect(self.list.restyle)

    def begin(self, *, replacing: bool = False) -> None:
        """Come forward, with the words that are selected in the book."""
        sitting, reader = self._sitting, self._workspace.reader
        rendering, selected, clicked = sitting.column, "", reader.clicked_at
        if rendering == DRAFT:
            selected = reader.editor.selected_text()
        elif clicked and (clicked.rendering, clicked.segment) == (rendering, sitting.current):
            text = sitting.desk.renderings[rendering].get(clicked.segment, Text())
            selected = text.plain[clicked.start : clicked.end]
        if selected.strip():
            self.words.setText(selected)
        if replacing:
            self._search_in(DRAFT)
        elif selected.strip() or not self.words.text():
            filled = (name for name in (rendering, TAILORED, SOURCE) if sitting.desk.renderings.get(name))
            self._search_in(next(filled))
        self._workspace.show_tool(self)
        self.words.selectAll()

    def find_next(self, direction: int = 1) -> None:
        if not self.words.text():
            self.begin()
            return
        spot = self._pointed()
        self._go(self._sitting.current, (spot.end if direction > 0 else spot.start) if spot else 0, direction)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._point(None)

    def _rendering(self) -> str:
        return str(self.column.currentData())

    def _query(self) -> Query:
        return Query(self.words.text(), case=self.case.isChecked(), whole=self.whole.isChecked())

    def _search_in(self, rendering: str) -> None:
        self.column.setCurrentIndex(max(0, self.column.findData(rendering)))

    def _list_columns(self) -> None:
        chosen = self.column.currentData() or DRAFT
        self.column.clear()
        for name in self._sitting.desk.renderings:
            self.column.addItem(rendering_title(name, self._sitting.desk), name)
        self._search_in(chosen)

    def _changed(self, touched: Touched) -> None:
        if touched.structure:
            self._list_columns()
        elif self._rendering() in touched.texts:
            if self._spot and self._spot.segment in touched.texts[self._rendering()]:
                self._point(None)
            self._ask()

    def _ask(self) -> None:
        self._round += 1
        in_draft = self._rendering() == DRAFT
        self.new.setPlaceholderText("Replace with" if in_draft else "Only in My draft")
        self.new.setEnabled(in_draft)
        for button in (self.one, self.all):
            button.setEnabled(in_draft and bool(self.words.text()))
        if self.isVisible():
            self._soon.start()

    def _search(self) -> None:
        desk, query, number, asked = self._sitting.desk, self._query(), self._round, self.words.text()
        texts, order = dict(desk.renderings[self._rendering()]) if asked else {}, desk.order

        def show(counts: dict[int, int]) -> None:
            if number != self._round:
                return
            found = (
                f"{counted(sum(counts.values()), 'match', 'matches')} in {counted(len(counts), 'sentence')}"
            )
            self.count.setText(found if counts else "No matches" if asked else "")
            self.list.hint = (
                f"Not found in {self.column.currentText()}."
                if asked
                else "Type what to look for. Enter or F3 goes to the next match."
            )
            scrolled = self.list.verticalScrollBar().value()
            self.list.hits.show(query, texts, list(counts))
            self.list.verticalScrollBar().setValue(scrolled)
            self._mark_row()

        self._lane.submit(lambda: query.counts(texts, order), show)

    def _pointed(self) -> Spot | None:
        """The match that is pointed out in the current sentence, if it still is one."""
        spot, sitting = self._spot, self._sitting
        if (
            spot
            and spot in sitting.spots
            and (spot.rendering, spot.segment) == (self._rendering(), sitting.current)
        ):
            text = sitting.desk.renderings[spot.rendering].get(spot.segment, Text())
            if (spot.start, spot.end) in self._query().spans(text.plain):
                return spot
        return None

    def _point(self, hit: Hit | None) -> None:
        old, self._spot = self._spot, None
        if hit:
            self._spot = Spot(self._rendering(), hit.segment, hit.start, hit.end)
            self._sitting.point_out([self._spot])
        elif old in self._sitting.spots:
            self._sitting.point_out(())

    def _go(self, segment: int, offset: int, direction: int = 1) -> None:
        sitting = self._sitting
        hit = self._query().next_hit(sitting.desk, self._rendering(), segment, offset, direction)
        if hit:
            sitting.go_to(hit.segment)
        else:
            sitting.said.emit(f"“{self.words.text()}” is not in {self.column.currentText()}.")
        self._point(hit)
        self._mark_row()

    def _mark_row(self) -> None:
        segments = self.list.hits.segments
        if self._spot and self._spot.segment in segments:
            self.list.setCurrentIndex(self.list.hits.index(segments.index(self._spot.segment)))

    def _open(self, index: QModelIndex) -> None:
        segment = self.list.hits.segments[index.row()] if index.isValid() else None
        there = self._spot and self._spot.segment == segment == self._sitting.current
        if (
            segment is not None
            and segment in self._sitting.desk.places
            and self.list.hasFocus()
            and not there
        ):
            self._go(segment, 0)

    def _replace(self) -> None:
        """Replace the match that is pointed out, and point out the next. Nothing is replaced unseen."""
        sitting, spot, new = self._sitting, self._pointed(), self.new.text()
        if spot:
            text = sitting.desk.renderings[DRAFT][spot.segment].spliced(spot.start, spot.end, new)
            sitting.do(replacement(sitting.desk, {spot.segment: text}))
        self._go(sitting.current, spot.start + len(new) if spot else 0)

    def _replace_all(self) -> None:
        query, new, sitting = self._query(), self.new.text(), self._sitting

        def prepare() -> None:
            draft = dict(sitting.desk.renderings[DRAFT])
            self._lane.submit(lambda: query.replaced(draft, new), lambda result: apply(draft, *result))

        def apply(seen: dict[int, Text], texts: dict[int, Text], count: int) -> None:
            draft = sitting.desk.renderings[DRAFT]
            if any(draft.get(segment) is not seen[segment] for segment in texts):  # typed in meanwhile
                prepare()
                return
            if texts:
                sitting.do(replacement(sitting.desk, texts))
            self._ask()
            sitting.said.emit(
                f"Replaced {counted(count, 'match', 'matches')} in {counted(len(texts), 'sentence')}."
            )

        self.all.setEnabled(False)  # a second click would replace within the replacements
        prepare()


def install(workspace: Workspace) -> None:
    panel, add = FindPanel(workspace), workspace.commands.add
    workspace.add_tool("Find", panel)
    add("find", "&Find…", panel.begin, "Ctrl+F")
    add("find", "Find &next", panel.find_next, "F3")
    add("find", "Find previous", lambda: panel.find_next(-1), "Shift+F3")
    add("find", "R&eplace in draft…", lambda: panel.begin(replacing=True), "Ctrl+H")
