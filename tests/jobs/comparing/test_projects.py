from dataclasses import replace

import pytest

from workbench.book.structure import DRAFT, PLAIN, TAILORED
from workbench.book.text import Text
from workbench.jobs.aim import RANKED, Aim
from workbench.jobs.comparing import desk_volume
from workbench.jobs.comparing.tabulating import provenance_table
from workbench.jobs.desk.desk import open_desk
from workbench.progress import finish
from workbench.project.runs import Recipe, Run


@pytest.fixture
def desk(project):
    return finish(open_desk(project))


def test_tailored_is_a_system_only_once_something_has_been_chosen(desk):
    desk.renderings[TAILORED] = dict(desk.renderings[PLAIN])
    assert desk_volume(desk).systems == (
        PLAIN,
        TAILORED,
    )  # on a shelf, a book that kept its text still counts
    for aim in replace(desk.aim, method=PLAIN), Aim():
        desk.aim = aim
        assert desk_volume(desk).systems == (PLAIN,)
    desk.renderings[TAILORED][desk.order[3]] = Text("Meine Wahl.")
    assert desk_volume(desk).systems == (PLAIN, TAILORED)


@pytest.mark.parametrize("folder", ["/home/private/", "C:\\Users\\private\\"])
def test_provenance_names_no_folder(desk, folder):
    desk.aim = replace(
        desk.aim, method=RANKED, classifier=f"{folder}mine.npz", shelf=f"{folder}novels", rank=2
    )
    run = Run(9, TAILORED, "", "1.0", Recipe(f"{folder}tuned", "", "wide", 20, 0, RANKED, "{}"))
    row = provenance_table([desk_volume(desk, [TAILORED], [run])]).rows[-1]
    assert [cell.value for cell in row[2:]] == [
        desk.path.name,
        "model:tuned|search:wide|candidates:20|seed:0|method:ranked|classifier:mine.npz|shelf:novels|rank:2|copia:1.0",
    ]


def test_sentences_that_a_draft_runs_together_are_one_unit(desk):
    first, second = desk.order[3:5]
    desk.renderings[DRAFT] |= {first: Text("Beide in einem."), second: Text()}
    assert desk_volume(desk, [PLAIN, DRAFT]).segments == ((first, second),)
