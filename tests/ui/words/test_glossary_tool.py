import pytest
from PySide6.QtWidgets import QFileDialog

from workbench.book.candidate import Candidate
from workbench.book.glossary import Term
from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.book.text import Text
from workbench.formats.glossary import read_glossary
from workbench.jobs.desk.edits import SetCandidates, SetDraft, SetTerms
from workbench.jobs.desk.journal import Change
from workbench.ui.sitting import Spot
from workbench.ui.words.glossary import GlossaryTool

LANTERN, HERON = Term("lantern", "Laterne"), Term("Old Heron", "Reiher")


@pytest.fixture
def tool(workspace):
    return workspace.findChild(GlossaryTool)


def give(workspace, *edits):
    workspace.sitting.do(Change("", edits))


def test_selected_words_become_a_term_that_can_be_undone(workspace, keys):
    sitting = workspace.sitting
    workspace.reader.clicked_at = Spot(SOURCE, sitting.current, 27, 34)
    keys("<Ctrl+Shift+G>", "Laterne", "<Tab>", "of tin", "<Return>")
    assert sitting.desk.terms == (Term("lantern", "Laterne", "of tin"),)
    keys("<Ctrl+Z>")
    assert sitting.desk.terms == (LANTERN,)


def test_terms_are_added_refused_and_removed_by_keyboard(workspace, keys, qtbot):
    sitting = workspace.sitting
    keys("<Ctrl+Shift+G>", "<Ins>", "lantern", "<Return>", "Laterne", "<Return>")
    assert sitting.desk.terms == (LANTERN,)
    keys("<Ins>", "gate", "<Esc>")
    with qtbot.waitSignal(sitting.failed) as refusal:
        keys("<Ins>", " lantern ", "<Return>")
    assert "already has" in refusal.args[0]
    assert sitting.desk.terms == (LANTERN,)
    keys("<Del>", "<Esc>")
    assert sitting.desk.terms == ()
    assert workspace.reader.editor.hasFocus()


def test_a_missing_term_shows_on_the_tab_until_a_key_inserts_it(workspace, tool, keys, qtbot):
    def title():
        return workspace.tools.tabText(workspace.tools.indexOf(tool))

    give(workspace, SetTerms((HERON, LANTERN)))
    keys("Er wartete an der")
    qtbot.waitUntil(lambda: "1 missing" in title())
    keys("<Ctrl+Shift+T>")
    qtbot.waitUntil(lambda: title() == "Glossary")
    assert workspace.reader.editor.text.plain == "Er wartete an der Laterne"
    keys("<Ctrl+Shift+G>")
    assert [row[0].text for row in tool.terms.rows.rows] == ["✓ in draft", ""]
    assert tool.terms.terms == [LANTERN, HERON]


def test_the_check_jumps_to_a_sentence_that_lacks_a_term(workspace, tool, keys, qtbot):
    order = workspace.sitting.desk.order
    drafts = {order[1]: Text("Des Reihers Stunde."), order[2]: Text("Niemand sah den Storch.")}
    give(workspace, SetTerms((HERON,)), SetDraft(drafts, "typed"))
    tool.bring(2)
    qtbot.waitUntil(lambda: len(tool.lapses) == 1)
    keys("<Return>")
    assert workspace.sitting.current == order[2]
    assert workspace.reader.editor.hasFocus()


def test_a_recurring_name_is_offered_with_its_usual_translation(workspace, tool, keys, qtbot):
    order = workspace.sitting.desk.order
    plain = {
        1: "Abends kam der Alte Reiher.",
        2: "Keiner mochte ihn, der Alte Reiher ging.",
        3: "Er wartete.",
    }
    give(workspace, SetCandidates({order[i]: [Candidate(Text(text))] for i, text in plain.items()}))
    tool.bring(1)
    qtbot.waitUntil(lambda: bool(tool.offered))
    assert [(name.source, name.count) for name in tool.offered] == [("Old Heron", 3)]
    keys("<Return>")
    assert workspace.sitting.desk.terms == (Term("Old Heron", "Alte Reiher"),)
    assert not tool.offered


def test_applying_the_glossary_changes_the_tailored_text_and_not_the_draft(workspace, tool, qtbot):
    desk, first = workspace.sitting.desk, workspace.sitting.current
    offered = [Candidate(Text("An der Lampe.")), Candidate(Text("An der Laterne."))]
    give(
        workspace,
        SetTerms((LANTERN,)),
        SetCandidates({first: offered}),
        SetDraft({first: Text("So")}, "typed"),
    )
    tool.apply()
    qtbot.waitUntil(lambda: desk.renderings[TAILORED][first] == offered[1].text)
    assert desk.renderings[DRAFT][first] == Text("So")


def test_an_exported_glossary_reads_back(workspace, tool, tmp_path, qtbot):
    terms = (LANTERN, Term("=sum", "Fähre; groß", "a note"))
    give(workspace, SetTerms(terms))
    tool.export()
    dialog, path = tool.findChild(QFileDialog), tmp_path / "terms.csv"
    dialog.fileSelected.emit(str(path))
    dialog.close()
    qtbot.waitUntil(path.exists)
    assert tuple(read_glossary(path.name, path.read_bytes(), "en", "de")) == terms
