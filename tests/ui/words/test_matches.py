import pytest
from PySide6.QtWidgets import QMessageBox

from workbench.book.text import Text
from workbench.book.unit import Unit
from workbench.project.store import open_project
from workbench.ui.words.matches import Matches


@pytest.fixture
def tool(workspace):
    return workspace.findChild(Matches)


def test_the_concordance_finds_selected_or_typed_words_and_jumps_there(workspace, tool, keys, qtbot):
    sitting = workspace.sitting
    keys("Am Tor, ein Torso", "<Tab>", "Das Tor", "<Ctrl+Shift+Left>", "<Ctrl+K>")
    qtbot.waitUntil(lambda: len(tool.hits) == 2)
    assert [hit.target_spans for hit in tool.hits] == [[(3, 6)], [(4, 7)]]
    keys("old  heron")
    qtbot.waitUntil(lambda: len(tool.hits) == 3)
    keys("<Down>", "<Down>", "<Return>")
    assert sitting.current == sitting.desk.order[2]
    assert [(spot.start, spot.end) for spot in sitting.spots] == [(19, 28)]


def test_a_memory_is_searched_once_it_is_imported(workspace, project, tool, keys, qtbot):
    keys("<Ctrl+K>", "barge")
    qtbot.waitUntil(lambda: "Neither" in tool.sheet.hint)
    with open_project(project) as opened, opened.transaction():
        opened.termbase.remember([Unit(Text("A barge."), Text("Ein Kahn."))], "river.tmx")
    workspace.sitting.reload()
    qtbot.waitUntil(
        lambda: [(hit.origin, hit.target.plain) for hit in tool.hits] == [("river.tmx", "Ein Kahn.")]
    )


def test_a_match_is_taken_by_key_and_asks_before_replacing_words(workspace, tool, keys, qtbot):
    editor = workspace.reader.editor
    keys("Er wartete.", "<Tab>", "<Tab>", "<Tab>", "<Ctrl+Shift+K>")
    qtbot.waitUntil(lambda: bool(tool.hits))
    assert (tool.hits[0].likeness, tool.hits[0].source_spans) == (83, [(27, 34)])
    keys("<Return>", " Lange.", "<Ctrl+Shift+K>", "<Return>")
    assert editor.text.plain == "Er wartete. Lange."
    next(each for each in tool.findChild(QMessageBox).buttons() if each.text() == "Replace").click()
    assert editor.text.plain == "Er wartete."
