from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from workbench.book.candidate import Candidate, Flag
from workbench.book.link import Alignment, Link
from workbench.book.structure import Segment
from workbench.book.text import Mark, MarkKind, Text
from workbench.jobs.desk.edits import SetCandidates, SetDraft, SetNote, SetTailored
from workbench.jobs.desk.journal import Change
from workbench.jobs.desk.segmenting import merge
from workbench.project.store import open_project
from workbench.ui.reader.painting import sign_places
from workbench.ui.reader.view import Reader
from workbench.ui.sitting import Spot
from workbench.ui.theme import ink

Key, Modifier, LEFT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.LeftButton


class Looker:
    def __init__(self, workspace, qtbot):
        self.sitting, self.reader, self._qtbot = workspace.sitting, workspace.reader, qtbot
        paragraph = next(p for p in self.sitting.desk.book.paragraphs() if len(p.segments) > 2)
        self.three = [segment.id for segment in paragraph.segments[:3]]
        self.sitting.go_to(self.three[0])
        workspace.setFocus()

    def cell(self, segment, column):
        galley = self.reader.galley
        return galley.cells(galley.row_of[segment])[galley.columns.index(column)]

    def shown(self, segment, column):
        cell = self.cell(segment, column)
        start, end = cell.extents[segment]
        return cell.layout.text()[start:end]

    def behind(self, segment, column):
        """The colours at a segment's first letters."""
        image, at = self.reader.viewport().grab().toImage(), self.reader.place_of(segment, column).toPoint()
        return {image.pixel(at + QPoint(0, down)) for down in range(-8, 9)}

    def lit(self, segment, column):
        return self.reader.palette().alternateBase().color().rgb() in self.behind(segment, column)

    def click(self, segment, column, modifier=Modifier.NoModifier):
        place = self.reader.place_of(segment, column).toPoint()
        self._qtbot.mouseClick(self.reader.viewport(), LEFT, modifier, place)

    def press(self, key, modifier=Modifier.NoModifier):
        self._qtbot.keyClick(QApplication.focusWidget(), key, modifier)

    def do(self, *edits):
        self.sitting.do(Change("test", edits))

    def rows(self):
        return [row for row, _ in self.reader.in_sight()]


@pytest.fixture
def look(workspace, qtbot):
    return Looker(workspace, qtbot)


@pytest.fixture
def human(look, project, qtbot):
    """A translation that joins two sentences, adds one, is unsure of the third and leaves out the rest."""
    first, second, third = look.three
    order = look.sitting.desk.order
    sentences = {n: Segment(n, Text(t), " ") for n, t in enumerate(["Beides.", "Zugabe.", "Drittes."])}
    links = [Link((s,), ()) for s in order if s < first]
    links += Link((first, second), (0,)), Link((), (1,)), Link((third,), (2,), 0.2)
    links += (Link((s,), ()) for s in order if s > third)
    with open_project(project) as opened, opened.transaction():
        opened.alignments.store("R&D <b>", Alignment(sentences, links))
    look.sitting.reload()
    qtbot.waitUntil(lambda: "R&D <b>" in look.reader.galley.columns)
    return "R&D <b>"


def test_a_click_lights_the_sentence_in_every_column_and_shift_selects(look):
    first, second, third = look.three
    look.click(second, "tailored")
    assert (look.sitting.current, look.sitting.column) == (second, "tailored")
    assert [look.lit(segment, "source") for segment in look.three] == [False, True, False]
    assert look.sitting.desk.renderings["source"][second].plain in look.reader.accessibleDescription()
    look.click(third, "source", Modifier.ShiftModifier)
    assert list(look.sitting.selection()) == [second, third]
    assert look.lit(second, "tailored") and look.lit(third, "tailored")
    look.press(Key.Key_Up, Modifier.ShiftModifier)
    look.press(Key.Key_Up, Modifier.ShiftModifier)
    assert list(look.sitting.selection()) == [first, second]
    look.press(Key.Key_Right, Modifier.AltModifier)
    assert look.sitting.column == "tailored"


def test_presets_columns_and_the_grid_are_remembered(look, window):
    assert look.reader.galley.columns == ("source", "tailored", "draft")
    look.press(Key.Key_F6)
    assert look.reader.galley.columns == ("source", "plain", "tailored", "draft")
    next(a for a in window.findChildren(QAction) if a.text() == "My draft" and a.isChecked()).trigger()
    look.press(Key.Key_F7)
    assert len(look.reader.galley.rows) == len(look.sitting.desk.order)
    again = Reader(look.sitting)
    again.setParent(look.reader)
    assert (again.galley.columns, again.galley.grid) == (("source", "plain", "tailored"), True)


def test_typing_brings_back_a_hidden_draft(look):
    look.reader.arrange(replace(look.reader.arrangement, columns=("source",)))
    assert not look.reader.editor.isVisible()
    look.press("a")
    assert look.shown(look.three[0], "draft") == "a"
    assert look.reader.editor.hasFocus()


def test_joined_added_omitted_and_weak_sentences_are_told_apart(look, human):
    first, second, third = look.three
    look.sitting.go_to(second)
    assert look.lit(first, human) and not look.lit(first, "source")
    cell = look.cell(first, human)
    assert "Beides. [+\xa0Zugabe.] Drittes." in cell.layout.text()
    assert look.shown(look.sitting.desk.order[-1], human) == "[left out]"
    assert [sign for sign, _ in sign_places(cell)] == ["weakly aligned"]
    look.press(Key.Key_F7)
    assert [look.shown(s, human) for s in (second, third)] == ["[joined to the sentence before]", "Drittes."]


def test_an_untranslated_stretch_says_so_once(look):
    first, second, _ = look.three
    look.do(SetCandidates({first: (), second: ()}), SetTailored({first: None, second: None}))
    assert look.cell(first, "tailored").layout.text().count("[not translated]") == 1
    assert look.shown(second, "tailored") == "[not translated]"


def test_signs_in_the_margin_explain_themselves(look):
    first = look.three[0]
    look.do(SetDraft({first: Text("Ja.")}, "taken", {first}), SetNote(first, "why?"))
    look.do(SetTailored({first: Text("Nein.")}, {first}))
    galley = look.reader.galley
    top = dict(look.reader.in_sight())[galley.row_of[first]]
    for column, said in enumerate(["Has a note", "Your own pick", "Confirmed"]):
        _, place = next(sign_places(look.cell(first, galley.columns[column])))
        assert look.reader.handling.sign_at(place.center() + QPointF(galley.left(column), top)) == said


def test_a_flag_goes_when_the_sentence_is_confirmed_and_returns_with_typing(look):
    first, doubtful = look.three[0], Candidate(Text("The the"), flags=(Flag.LOOP,))
    look.do(SetCandidates({first: [doubtful]}), SetTailored({first: doubtful.text}))
    look.do(SetDraft({first: Text("Ja.")}, "taken", {first}))
    assert not look.cell(first, "tailored").run_of[first].passage.signs
    look.press("x")
    assert look.cell(first, "tailored").run_of[first].passage.signs == ["flagged by the checks"]


def test_differences_and_spots_are_marked_behind_their_words(look):
    _, second, third = look.three
    tailored = look.sitting.desk.renderings["tailored"]
    look.do(SetDraft({second: Text("Xylophon " + tailored[second].plain), third: tailored[third]}, "taken"))
    look.press(Key.Key_D, Modifier.ControlModifier)
    assert ink("differs").rgb() in look.behind(second, "draft")
    assert ink("differs").rgb() not in look.behind(third, "draft")
    look.sitting.point_out([Spot("source", third, 0, 3)])
    assert ink("spot").rgb() in look.behind(third, "source")


def test_a_filter_shows_its_paragraphs_and_the_current_one(look):
    row_of, last = look.reader.galley.row_of, look.sitting.desk.order[-1]
    look.sitting.show_only(frozenset({last}))
    assert look.rows() == [row_of[look.three[0]], row_of[last]]
    look.press(Key.Key_Tab)
    assert look.rows() == [row_of[last]]
    before = look.reader.viewport().grab().toImage()
    look.sitting.show_only(frozenset())
    assert look.reader.viewport().grab().toImage() != before  # the empty state has appeared
    look.sitting.show_only(None)
    assert look.reader.galley.beside(row_of[last], -1) == row_of[last] - 1


def test_a_double_click_selects_a_word_past_note_signs_and_it_can_be_copied(look, qtbot):
    second = look.three[1]
    look.do(SetTailored({second: Text("😀 Der Kahn sank.", (Mark(MarkKind.NOTE, 5, 5, "n"),))}, {second}))
    cell, galley = look.cell(second, "tailored"), look.reader.galley
    assert "Der* Kahn" in cell.layout.text()
    run, top = cell.run_of[second], dict(look.reader.in_sight())[galley.row_of[second]]
    place = cell.boxes(run.position(7), run.position(8))[0].center() + QPointF(galley.left(1), top)
    qtbot.mouseDClick(look.reader.viewport(), LEFT, pos=place.toPoint())
    assert look.reader.clicked_at == Spot("tailored", second, 6, 10)
    look.press(Key.Key_C, Modifier.ControlModifier)
    assert QApplication.clipboard().text() == "Kahn"
    look.press(Key.Key_Escape)
    look.press(Key.Key_C, Modifier.ControlModifier)
    assert QApplication.clipboard().text() == "😀 Der Kahn sank."


def test_right_to_left_text_starts_at_the_right_even_after_a_latin_name(look):
    first, second, _ = look.three
    look.do(SetDraft(dict.fromkeys((first, second), Text("Tom הלך הביתה")), "taken"))
    galley, editor = look.reader.galley, look.reader.editor
    assert look.reader.place_of(second, "draft").x() > galley.left(2) + galley.width * 0.75
    editor.select(1, 1)
    assert editor.cursorRect().x() > editor.width() * 0.75


def test_every_sentence_is_in_sight_when_it_is_reached(look):
    look.sitting.go_to(look.sitting.desk.order[0], "source")
    for segment in look.sitting.desk.order:
        assert look.reader.viewport().rect().contains(look.reader.place_of(segment, "source").toPoint())
        look.press(Key.Key_Down)


def test_the_view_follows_a_merge_and_its_undoing(look):
    first, second, _ = look.three
    look.do(SetDraft({first: Text("Eins."), second: Text("Zwei.")}, "taken"))
    look.sitting.do(merge(look.sitting.desk, first))
    assert look.reader.editor.toPlainText() == "Eins. Zwei."
    look.sitting.undo()
    assert (look.reader.editor.toPlainText(), look.shown(second, "draft")) == ("Eins.", "Zwei.")


def test_lines_stay_short_on_a_wide_screen(look):
    galley = look.reader.galley
    galley.resize(3800)
    assert galley.width < 700
    assert galley.left(0) == pytest.approx(3800 - galley.left(2) - galley.width, abs=2)


def test_the_editor_stands_beside_its_source_when_sentences_before_it_are_unwritten(look):
    _, second, third = look.three
    look.sitting.do(Change("typing", [SetDraft({second: Text("Ja.")}, "typed")], third))
    draft, source = look.cell(third, "draft"), look.cell(third, "source")
    assert draft.rows_of(third)[0] == source.rows_of(third)[0]
    assert draft.rows_of(third)[0] - draft.rows_of(second)[1] < draft.step
