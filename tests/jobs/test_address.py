import shutil
from contextlib import closing

import pytest

from workbench.book.address import Address
from workbench.errors import CopiaError
from workbench.jobs.address import set_address, supply_address
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.journal import Journal
from workbench.jobs.desk.segmenting import merge, split
from workbench.jobs.tailor import tailor
from workbench.jobs.translate import Options, translate
from workbench.progress import finish
from workbench.project.store import open_project

MODEL = "google-t5/t5-small"
BOOK = """\
# One

Can you hear the bells? It is late. What do you want from me?

# Two

Will you open the window? What are you two doing?
"""


def translated(folder, text):
    (book := folder / "book.md").write_text(text, encoding="utf-8")
    finish(translate(book, folder / "book.copia", source="en", target="de", options=Options(MODEL)))
    return folder / "book.copia"


@pytest.fixture(scope="module")
def _talk(tmp_path_factory):
    return translated(tmp_path_factory.mktemp("talk"), BOOK)


@pytest.fixture
def talk(_talk, tmp_path):
    return shutil.copy(_talk, tmp_path / "talk.copia")


def candidates(path):
    with open_project(path) as project:
        return dict(project.candidates.all())


def test_a_book_takes_the_form_set_and_gives_it_up_again(talk):
    before = candidates(talk)
    set_address(talk, "Sie", segments=(4, 4))
    outcome = finish(translate(talk, options=Options(address="du", method="plain")))
    assert outcome.tailored[2].plain == "Kannst du die Glocken hören?"
    assert outcome.tailored[4] == before[4][0].text
    assert outcome.misaddressed == (7,)  # two people, who must not become one
    assert "1 in the other form of address" in outcome.summary
    assert all(found[: len(before[s])] == before[s] for s, found in candidates(talk).items())
    assert not list(supply_address(talk))
    set_address(talk, "none")
    assert finish(tailor(talk, method="plain")).tailored[2] == before[2][0].text


def test_tailoring_adds_no_candidates_and_counts_what_is_left(talk):
    before = candidates(talk)
    set_address(talk, "familiar", chapter=2)
    assert finish(tailor(talk)).misaddressed == (6, 7)
    assert candidates(talk) == before


@pytest.mark.slow
def test_an_interrupted_run_ends_as_an_unbroken_one(tmp_path):
    filler = "It is late.\n\n" * 200
    whole = translated(tmp_path, f"Can you hear the bells?\n\n{filler}Will you open the window?\n")
    set_address(whole, "du")
    broken = shutil.copy(whole, tmp_path / "broken.copia")
    finish(supply_address(whole))
    with closing(supply_address(broken)) as job:
        next(progress for progress in job if progress.done)
    assert candidates(broken) != candidates(whole)
    finish(supply_address(broken))
    assert candidates(broken) == candidates(whole)


def test_a_passage_keeps_its_form_through_a_split_a_merge_and_their_undoing(talk):
    set_address(talk, "du", segments=(3, 3))
    desk, writes = finish(open_desk(talk)), []
    journal = Journal(desk, writes.append)

    def stored():
        with open_project(talk) as project, project.transaction():
            while writes:
                writes.pop(0)(project)
            return project.addresses.get().by_segment(project.book())

    journal.do(split(desk, 3, 5))
    assert stored() == dict.fromkeys([8, 9], Address.FAMILIAR)
    journal.do(merge(desk, 2))
    assert stored() == dict.fromkeys([10, 9], Address.FAMILIAR)
    assert [s.place for s in set_address(talk, "du", segments=(10, 9)).settings] == ["segments 10-9"]
    journal.undo()
    journal.undo()
    assert stored() == {3: Address.FAMILIAR}


@pytest.mark.parametrize(
    ("where", "complaint"),
    [
        ({"chapter": 3}, "from 1 to 2"),
        ({"segments": (2, 99)}, "no segment 99"),
        ({"chapter": 1, "segments": (1, 2)}, "not for both"),
    ],
)
def test_a_place_that_the_book_lacks_is_refused(talk, where, complaint):
    with pytest.raises(CopiaError, match=complaint):
        set_address(talk, "du", **where)
