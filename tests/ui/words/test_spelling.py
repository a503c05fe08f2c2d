from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from workbench.jobs.desk.spelling import own_folder

PATIENCE = 15_000


def underlined(workspace):
    return [line.cursor.selectedText() for line in workspace.reader.editor.extraSelections()]


def offered():
    menu = QApplication.activePopupWidget()
    return {action.text(): action for action in menu.actions()} if menu else {}


def test_a_word_is_underlined_once_typed_and_mended_by_key(dictionary, workspace, keys, qtbot):
    keys("Der Mnan wartete lnge")
    qtbot.waitUntil(lambda: underlined(workspace) == ["Mnan"], timeout=PATIENCE)
    keys(".")
    qtbot.waitUntil(lambda: underlined(workspace) == ["Mnan", "lnge"])
    keys("<Ctrl+;>")
    qtbot.waitUntil(lambda: "Mann" in offered())
    keys("<Return>")
    assert workspace.reader.editor.text.plain == "Der Mann wartete lnge."
    assert underlined(workspace) == ["lnge"]


def test_the_context_menu_adds_a_word_to_the_users_dictionary(dictionary, workspace, keys, qtbot):
    editor = workspace.reader.editor
    keys("Quillons Kahn ", "<Left>", "<Left>")
    qtbot.waitUntil(lambda: underlined(workspace) == ["Kahn"], timeout=PATIENCE)
    place = editor.cursorRect().center()
    QApplication.sendEvent(editor.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
    QApplication.activePopupWidget().setActiveAction(offered()["Add to my dictionary"])
    keys("<Return>")
    qtbot.waitUntil(lambda: not underlined(workspace))
    assert (own_folder() / "my-words-de.txt").read_text(encoding="utf-8") == "Kahn\n"


def test_without_a_dictionary_it_says_once_how_to_get_one(workspace, keys, qtbot):
    said = []
    workspace.sitting.said.connect(said.append)
    keys("Mnan ")
    qtbot.waitUntil(lambda: bool(said))
    keys("<Tab>", "lnge ")
    qtbot.wait(400)
    assert len(said) == 1
    assert str(own_folder()) in said[0]
    assert not underlined(workspace)
