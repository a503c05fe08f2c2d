import pytest

from workbench.book.address import Address, Addresses
from workbench.jobs.translate import Options, translate
from workbench.progress import finish
from workbench.project.store import open_project
from workbench.ui.words.address import AddressMenu
from workbench.ui.writing.filters import FilterStrip


@pytest.fixture
def project(tmp_path):
    text = "It is late. Can you hear the bells?\n\nWhat are you two doing?\n"
    (book := tmp_path / "bells.txt").write_text(text, encoding="utf-8")
    path, options = tmp_path / "bells.copia", Options("google-t5/t5-small")
    finish(translate(book, path, source="en", target="de", options=options))
    return path


def test_the_text_follows_the_menu_and_undo_and_what_is_left_can_be_found(workspace, project, item, qtbot):
    sitting, items = workspace.sitting, workspace.findChild(AddressMenu).items
    tailored, said = sitting.desk.renderings["tailored"], []
    formal = tailored[2]
    sitting.said.connect(said.append)
    items["The &book", Address.FAMILIAR].trigger()
    qtbot.waitUntil(lambda: any("form of address: 1;" in each for each in said), timeout=60_000)
    assert tailored[2].plain == "Kannst du die Glocken hören?"
    item("In the other form").trigger()
    qtbot.waitUntil(lambda: sitting.only == {3})
    assert "in the other form of address" in workspace.findChild(FilterStrip).standing.text()

    sitting.go_to(1)
    items["This &paragraph, or the selection", Address.FORMAL].trigger()
    qtbot.waitUntil(lambda: tailored[2] == formal)
    sitting.undo()
    qtbot.waitUntil(lambda: tailored[2] != formal)
    sitting.undo()
    qtbot.waitUntil(lambda: tailored[2] == formal and not sitting.runner.busy)
    assert not sitting.save()
    with open_project(project) as opened:
        assert (opened.addresses.get(), opened.renderings.get("tailored")[2]) == (Addresses(), formal)
        assert opened.candidates.all()[2] == sitting.desk.candidates[2]
