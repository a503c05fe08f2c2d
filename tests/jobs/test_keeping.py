import pytest

from workbench.book.address import Address, Addresses
from workbench.book.glossary import Term
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.formats import all_formats
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.edits import SetAddresses, SetDraft, SetNote, SetTailored, SetTerms
from workbench.jobs.desk.journal import Change, Journal
from workbench.jobs.desk.segmenting import merge
from workbench.jobs.export import export
from workbench.jobs.keeping import back_up, is_outdated, save_copy
from workbench.progress import finish


@pytest.mark.parametrize("left", ["the project", "a backup", "nothing"])
def test_a_copy_has_every_unsaved_change(project, tmp_path, left):
    desk = finish(open_desk(project))
    journal = Journal(desk, lambda write: None)
    edits = [
        SetDraft({1: Text("Titel"), 2: Text()}, "typed", {1}),
        SetNote(2, "Ask"),
        SetAddresses(Addresses(Address.FORMAL, segments={9: Address.FAMILIAR})),
        SetTerms((Term("ferry", "Kahn", ""),)),
        SetTailored({9: Text("Meins")}, {9}),
    ]
    journal.do(Change("work", edits))
    journal.do(merge(desk, 4))
    assert is_outdated(desk)
    if left == "a backup":
        back_up(project)
    if left != "the project":
        project.unlink()

    desk.path = finish(save_copy(desk, tmp_path / "copy.copia"))
    copy = finish(open_desk(desk.path))
    for name in ("order", "renderings", "confirmed", "pinned", "notes", "terms", "candidates", "aim"):
        assert getattr(copy, name) == getattr(desk, name)
    assert copy.addresses == desk.addresses
    assert (copy.identity == desk.identity) == (left != "nothing")
    for known in all_formats():
        assert finish(export(desk.path, tmp_path / f"out{known.suffixes[0]}")).segments == len(desk.order)


def test_a_copy_replaces_no_file(project):
    with pytest.raises(CopiaError, match="already exists"):
        finish(save_copy(finish(open_desk(project)), project))
