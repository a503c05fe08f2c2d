import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from workbench.book.text import Mark, MarkKind, Text
from workbench.jobs.desk.edits import SetDraft
from workbench.jobs.desk.journal import Change
from workbench.project.store import open_project

Key, CTRL, SHIFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
HERE = 5


class Writer:
    def __init__(self, workspace, qtbot):
        self.sitting, self.reader, self.editor = workspace.sitting, workspace.reader, workspace.reader.editor
        self._qtbot = qtbot
        self.sitting.go_to(HERE)
        workspace.setFocus()

    @property
    def draft(self):
        return self.sitting.desk.renderings["draft"]

    def type(self, letters):
        for letter in letters:
            self._qtbot.keyClicks(QApplication.focusWidget(), letter)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier, times=1):
        for _ in range(times):
            self._qtbot.keyClick(QApplication.focusWidget(), key, modifier)

    def compose(self, unfinished, finished=""):
        event = QInputMethodEvent(unfinished, [])
        event.setCommitString(finished)
        QApplication.sendEvent(QApplication.focusWidget(), event)

    def take(self, text, confirmed=()):
        self.sitting.do(Change("take", [SetDraft({HERE: text}, "taken", set(confirmed))]))


@pytest.fixture
def writer(workspace, qtbot):
    return Writer(workspace, qtbot)


def test_typing_from_any_column_is_saved_and_undone_as_one(writer, project):
    writer.sitting.go_to(HERE, "source")
    assert not writer.editor.hasFocus()
    writer.type("Es <b>regnet")
    assert writer.editor.hasFocus()
    assert writer.sitting.save() == ""
    with open_project(project) as saved:
        assert saved.renderings.get("draft") == {HERE: Text("Es <b>regnet")}
    writer.press(Key.Key_Z, CTRL)
    assert (writer.draft, writer.editor.toPlainText()) == ({}, "")


def test_typing_unconfirms_and_an_emptied_sentence_is_unwritten(writer):
    writer.take(Text("Ja"), confirmed=[HERE])
    writer.type("!")
    assert writer.draft[HERE] == Text("Ja!")
    assert HERE not in writer.sitting.desk.confirmed
    writer.press(Key.Key_Backspace, times=3)
    assert HERE not in writer.draft


def test_emphasis_is_put_on_what_is_typed_next_or_on_the_selection(writer):
    writer.type("a ")
    writer.press(Key.Key_I, CTRL)
    writer.type("very")
    writer.press(Key.Key_I, CTRL)
    writer.type(" old")
    writer.press(Key.Key_Left, SHIFT, times=3)
    writer.press(Key.Key_B, CTRL)
    italic, bold = Mark(MarkKind.EMPHASIS, 2, 6), Mark(MarkKind.STRONG, 7, 10)
    assert writer.draft[HERE] == Text("a very old", (italic, bold))
    assert writer.editor.selected_text() == "old"
    writer.press(Key.Key_B, CTRL)
    assert writer.draft[HERE].marks == (italic,)


def test_unseen_marks_follow_their_words_past_wide_characters(writer):
    link, note = Mark(MarkKind.LINK, 2, 5, "#quay"), Mark(MarkKind.NOTE, 5, 5, "n1")
    writer.take(Text("😀\xa0Kai", (link, note)))
    writer.press(Key.Key_Left, times=4)
    assert writer.editor.offset() == 1
    writer.compose("", "𝔄")
    assert writer.draft[HERE] == Text("😀𝔄\xa0Kai", (link.moved(3, 6), note.moved(6, 6)))
    writer.press(Key.Key_A, CTRL)
    writer.press(Key.Key_Delete)
    writer.type("Ufer")
    assert [mark.ref for mark in writer.draft[HERE].marks] == ["n1"]


def test_a_paste_is_plain_text_on_one_line(writer):
    copied = QMimeData()
    copied.setHtml("<i>one</i><p>two</p>")
    copied.setText("one\r\ntwo\n")
    QApplication.clipboard().setMimeData(copied)
    writer.press(Key.Key_V, CTRL)
    QApplication.clipboard().clear()
    writer.press(Key.Key_Return, SHIFT)
    writer.type("x")
    assert writer.draft[HERE] == Text("one two\nx")


def test_what_an_input_method_is_composing_takes_room_but_is_not_saved(writer, qtbot):
    writer.sitting.go_to(HERE, "source")
    height = writer.editor.height()
    writer.compose("neko " * 40)
    qtbot.waitUntil(lambda: writer.editor.height() > height)
    assert writer.draft == {}
    writer.compose("", "猫")
    assert writer.draft == {HERE: Text("猫")}


def test_the_cursor_crosses_to_the_neighbouring_sentence_at_the_edges(writer):
    writer.type("ab")
    writer.press(Key.Key_Right)
    writer.type("cd")
    writer.press(Key.Key_Left, times=3)
    assert (writer.sitting.current, writer.editor.offset()) == (HERE, 2)
    writer.press(Key.Key_Down)
    assert (writer.sitting.current, writer.editor.offset()) == (HERE + 1, 0)
    writer.press(Key.Key_Tab)
    writer.press(Key.Key_Backtab, SHIFT, times=2)
    assert writer.sitting.current == HERE
    assert writer.draft == {HERE: Text("ab"), HERE + 1: Text("cd")}


def test_undo_and_redo_leave_the_cursor_where_the_text_changed(writer):
    writer.take(Text("one three"))
    writer.press(Key.Key_Left, times=5)
    writer.type("two ")
    writer.sitting.undo()
    assert (writer.editor.toPlainText(), writer.editor.offset()) == ("one three", 4)
    writer.sitting.redo()
    assert writer.editor.offset() == 8


def test_the_editor_grows_between_the_other_sentences_of_its_paragraph(writer):
    paragraph = next(p for p in writer.sitting.desk.book.paragraphs() if len(p.segments) > 2)
    before, middle, after = (segment.id for segment in paragraph.segments[:3])
    writer.sitting.do(Change("take", [SetDraft({before: Text("First."), after: Text("Last.")}, "taken")]))
    writer.sitting.go_to(middle)
    height = writer.editor.height()
    writer.type("wide words " * 8)
    place = writer.editor.geometry()
    assert place.height() > height
    assert writer.reader.place_of(before, "draft").y() < place.top()
    assert place.bottom() < writer.reader.place_of(after, "draft").y()


def test_typing_while_scrolled_away_brings_the_sentence_back(writer):
    bar = writer.reader.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert writer.reader.place_of(HERE, "source") is None
    writer.type("x")
    assert writer.draft == {HERE: Text("x")}
    assert writer.reader.viewport().rect().contains(writer.editor.geometry())


def test_a_correction_made_from_the_context_menu_reaches_the_draft(writer, qtbot):
    writer.take(Text("Hous", (Mark(MarkKind.EMPHASIS, 0, 4),)))
    with qtbot.waitSignal(writer.editor.menu_opening) as opening:
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(12, 12), QPoint())
        QApplication.sendEvent(writer.editor.viewport(), event)
    opening.args[0].close()
    cursor = writer.editor.textCursor()
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.insertText("Haus")
    assert writer.draft[HERE] == Text("Haus", (Mark(MarkKind.EMPHASIS, 0, 4),))


def test_a_space_typed_after_the_sentence_changes_nothing(writer):
    writer.take(Text("Ja."), confirmed=[HERE])
    writer.type(" ")
    assert (writer.draft[HERE], writer.sitting.desk.confirmed) == (Text("Ja."), {HERE})
    writer.type("So")
    assert writer.draft[HERE] == Text("Ja. So")
