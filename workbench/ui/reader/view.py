"""The scrolling columns of prose, with the draft's editor among them."""

from collections import defaultdict
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent

from workbench.book.structure import DRAFT
from workbench.jobs.desk.edits import Touched
from workbench.ui.editor.draft import DraftEditor
from workbench.ui.editor.field import FIXED_BASELINE, PADDING
from workbench.ui.editor.lettering import BASELINE
from workbench.ui.labels import rendering_title
from workbench.ui.reader.arranging import columns_among, keep, recalled
from workbench.ui.reader.galley import Arrangement, Galley
from workbench.ui.reader.handling import Handling
from workbench.ui.reader.painting import Heads, Lights, Page
from workbench.ui.reader.scroller import Scroller
from workbench.ui.reader.typeset import Opening
from workbench.ui.sitting import Sitting, Spot
from workbench.ui.theme import book_font, ink

_NOTHING_PASSES = "No sentence matches this filter. The Go menu shows the whole book again."


class Reader(Scroller):
    rearranged = Signal()

    def __init__(self, sitting: Sitting) -> None:
        arrangement = recalled(sitting.desk)
        super().__init__(Galley(sitting.desk, arrangement, book_font()))
        self._sitting, self.arrangement = sitting, arrangement
        self._known = set(sitting.desk.renderings)
        self._spots: dict[tuple[str, int], list[Spot]] = {}
        self._selected = range(0)  # of the book's order
        self._top: float | None = 0  # of the current sentence's row, while that is in sight
        self._heads = Heads(self, sitting)
        self.setViewportMargins(0, self._heads.height(), 0, 0)
        self.editor = DraftEditor(sitting, self.viewport())
        self.handling = Handling(self, self.editor, sitting)
        self.handling.draft_wanted.connect(self.write)
        self.editor.cursorPositionChanged.connect(self._keep_cursor, Qt.ConnectionType.QueuedConnection)
        self.editor.document().documentLayout().documentSizeChanged.connect(
            self._regrown, Qt.ConnectionType.QueuedConnection
        )
        sitting.moved.connect(self._moved)
        sitting.changed.connect(self._changed)
        sitting.filtered.connect(self._filtered)
        sitting.spotted.connect(self._spotted)
        sitting.restyled.connect(self._restyled)
        if sitting.column not in arrangement.columns:
            sitting.column = arrangement.columns[-1]
        self._moved()

    @property
    def clicked_at(self) -> Spot | None:
        """The last click or word selection in a column that is only read."""
        return self.handling.clicked_at

    @clicked_at.setter
    def clicked_at(self, spot: Spot | None) -> None:
        self.handling.clicked_at = spot

    def arrange(self, arrangement: Arrangement) -> None:
        """Show other columns, or the same ones another way, and remember that."""
        self._rebuild(arrangement)
        keep(self.arrangement)
        columns, sitting = self.galley.columns, self._sitting
        sitting.go_to(sitting.current, sitting.column if sitting.column in columns else columns[-1])

    def write(self) -> None:
        """Put the cursor in the draft."""
        if self._sitting.column != DRAFT:
            self._sitting.go_to(self._sitting.current, DRAFT)
        self.editor.setFocus()

    def place_of(self, segment: int, rendering: str) -> QPointF | None:
        """A point of the viewport at the start of a segment, if its row is in sight."""
        row, column = self.galley.row_of[segment], self.galley.columns.index(rendering)
        if (top := dict(self.in_sight()).get(row)) is None:
            return None
        cell = self.galley.cells(row)[column]
        start, end = cell.extents[segment]
        boxes = cell.boxes(start, min(end, start + 2))
        inside = boxes[0].center() if boxes else QPointF(2, cell.top_of(start) + cell.step / 2)
        return QPointF(self.galley.left(column), top) + inside

    def paintEvent(self, event: QPaintEvent) -> None:
        lights = Lights(self._is_selected, self._spots, self.clicked_at, self._sitting.only)
        palette = self.palette()
        with QPainter(self.viewport()) as painter:
            end = Page(painter, self, lights).paint(QRectF(event.rect()))
            if self.editor.isVisible():
                painter.setPen(palette.mid().color())
                painter.setBrush(palette.alternateBase())
                painter.drawRoundedRect(QRectF(self.editor.geometry()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            if lights.only is not None and not lights.only:
                painter.setPen(palette.placeholderText().color())
                below = QRectF(0, min(end, self.viewport().height() - 60), self.viewport().width(), 60)
                painter.fillRect(below, palette.base())
                painter.drawText(below, Qt.AlignmentFlag.AlignCenter, _NOTHING_PASSES)

    def resizeEvent(self, event: QResizeEvent) -> None:
        following = self._top is not None
        self._heads.resize(self.viewport().width(), self._heads.height())
        self.galley.resize(self.viewport().width())
        self._fit_editor()
        if following:
            self._reveal()
        else:
            self.scroll_by(0)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_editor()
        self._reveal()

    def _is_selected(self, segment: int, rendering: str) -> bool:
        places = self._sitting.desk.places
        return any(places[s].index in self._selected for s in self.galley.passages.linked(segment, rendering))

    def _rebuild(self, arrangement: Arrangement) -> None:
        desk = self._sitting.desk
        self.arrangement = replace(
            arrangement,
            columns=columns_among(desk, arrangement.columns),
            against=arrangement.against if arrangement.against in desk.renderings else None,
        )
        self.galley = Galley(desk, self.arrangement, book_font())
        self.galley.resize(self.viewport().width())
        self.galley.show_only(self._sitting.only)
        self.galley.admit(self._sitting.current)
        self._fit_editor()
        self.stand_at(
            self.galley.row_of[self._sitting.current], self.height() / 4 if self._top is None else self._top
        )
        self._heads.update()
        self.rearranged.emit()

    def _moved(self) -> None:
        sitting = self._sitting
        if sitting.column not in self.galley.columns and sitting.column in sitting.desk.renderings:
            self._rebuild(replace(self.arrangement, columns=(*self.galley.columns, sitting.column)))
        selection = sitting.selection()
        first = sitting.desk.places[selection[0]].index
        self._selected = range(first, first + len(selection))
        self.galley.admit(sitting.current)
        self._fit_editor()
        self._pass_focus()
        self._describe()
        self._heads.update()
        self._reveal()

    def _changed(self, touched: Touched) -> None:
        desk = self._sitting.desk
        if touched.structure:
            imported, self._known = desk.renderings.keys() - self._known, set(desk.renderings)
            self._spots, self.clicked_at = {}, None
            self._rebuild(replace(self.arrangement, columns=(*self.galley.columns, *imported)))
            return
        if self.clicked_at and self.clicked_at.segment in touched.texts.get(self.clicked_at.rendering, ()):
            self.clicked_at = None
        current = self._sitting.current
        if self.editor.typing and touched.texts == {DRAFT: {current}}:
            self._typed()
        elif touched.segments or touched.texts:
            self.galley.forget()
            self._fit_editor()
            self.scroll_by(0)
            self._describe()

    def _typed(self) -> None:
        galley, editor, segment = self.galley, self.editor, self._sitting.current
        height, contained = editor.height(), galley.retype(segment)
        self._fit_editor()
        if contained and height == editor.height():
            editor.update()  # most keys move nothing else
        else:
            self.scroll_by(0)
        self._keep_cursor()

    def _filtered(self) -> None:
        self.galley.show_only(self._sitting.only)
        self.galley.admit(self._sitting.current)
        self.scroll_by(0)
        self._reveal()

    def _spotted(self) -> None:
        self._spots = defaultdict(list)
        for spot in self._sitting.spots:
            self._spots[spot.rendering, spot.segment].append(spot)
        self._fit_editor()
        self.viewport().update()

    def _restyled(self) -> None:
        self._rebuild(self.arrangement)
        self._reveal()

    def _regrown(self) -> None:
        """An input method's unfinished text takes room, but is no change to the draft."""
        if DRAFT in self.galley.columns and self.editor.height() != self.editor.wanted_height():
            self._fit_editor()
            self.scroll_by(0)

    def _pass_focus(self) -> None:
        focused = self.hasFocus() or self.editor.hasFocus()
        writing = self._sitting.column == DRAFT
        if (self.focusProxy() is self.editor) != writing:
            self.setFocusProxy(self.editor if writing else None)  # type: ignore[arg-type]
            if focused:
                self.setFocus()

    def _describe(self) -> None:
        sitting, passages = self._sitting, self.galley.passages
        number, count = sitting.desk.places[sitting.current].index + 1, len(sitting.desk.order)
        self.setAccessibleName(
            f"The book, sentence {number} of {count}, {rendering_title(sitting.column, sitting.desk)}"
        )
        lines = []
        for name in sorted(self.galley.columns, key=lambda name: name != sitting.column):
            signs = "".join(f" ({sign})" for sign in passages.signs(sitting.current, name))
            text = passages.text(sitting.current, name).plain or "nothing"
            lines.append(f"{rendering_title(name, sitting.desk)}{signs}: {text}")
        self.setAccessibleDescription("\n".join(lines))
        self.editor.setAccessibleDescription("\n".join(lines[1:]))

    def _fit_editor(self) -> None:
        """Give the editor its type and size, and the galley room for it."""
        galley, editor, segment = self.galley, self.editor, self._sitting.current
        if DRAFT not in galley.columns:
            if editor.hasFocus():
                self.setFocusProxy(None)  # type: ignore[arg-type]
                self.setFocus()
            editor.hide()
            return
        editor.show()
        editor.fit(galley.font(galley.row_of[segment]), int(galley.width))
        galley.open(Opening(segment, editor.height() - 2 * PADDING))
        run = galley.cells(galley.row_of[segment])[-1].run_of[segment]
        editor.wash(
            [(start, end, ink("differs")) for start, end in run.passage.differing]
            + [(spot.start, spot.end, ink("spot")) for spot in self._spots.get((DRAFT, segment), ())]
        )

    def _scrolled(self) -> None:
        galley, segment = self.galley, self._sitting.current
        row = galley.row_of[segment]
        self._top = top = dict(self.in_sight()).get(row)
        if DRAFT in galley.columns:
            # Out of sight it stays shown, beyond the viewport's edge, so as to keep the focus.
            y = -2.0 * self.editor.height()
            if top is not None:
                cell = galley.cells(row)[-1]
                y = top + cell.rows_of(segment)[0] - PADDING - (FIXED_BASELINE - BASELINE) * cell.step
            self.editor.move(int(galley.left(len(galley.columns) - 1)) - PADDING, round(y))
        super()._scrolled()

    def _reveal(self) -> None:
        """Show the current sentence in every column, or if they are too far apart, in the active one."""
        galley, segment = self.galley, self._sitting.current
        row = galley.row_of[segment]
        spans = {
            name: cell.rows_of(segment) for name, cell in zip(galley.columns, galley.cells(row), strict=True)
        }
        first, last = min(top for top, _ in spans.values()), max(bottom for _, bottom in spans.values())
        if last - first > self.viewport().height():
            first, last = spans.get(self._sitting.column, (first, last))
        self.bring(row, first - PADDING, last + PADDING)

    def _keep_cursor(self) -> None:
        if self.editor.hasFocus() and DRAFT in self.galley.columns:
            cursor = self.editor.cursorRect()
            if not self.viewport().rect().contains(cursor.translated(self.editor.pos()), proper=False):
                row = self.galley.row_of[self._sitting.current]
                top = self.galley.cells(row)[-1].rows_of(self._sitting.current)[0] - PADDING
                self.bring(row, top + cursor.top(), top + cursor.bottom() + PADDING)
