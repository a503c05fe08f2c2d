import pytest
from PySide6.QtCore import Qt

from workbench.book.candidate import Candidate, Flag
from workbench.book.glossary import Term
from workbench.book.structure import DRAFT, TAILORED
from workbench.book.text import Text
from workbench.jobs.desk.echoes import mends
from workbench.jobs.desk.edits import SetCandidates, SetDraft, SetTerms
from workbench.jobs.desk.journal import Change
from workbench.jobs.new import new_project
from workbench.progress import finish
from workbench.ui.echoes.panel import EchoesPanel

MENDED = "Der Garten war seltsam und die Mauer merkwürdig."
RESTORED = "Das Boot sank und ein Boot brannte."
SENTENCES = {
    "The garden was strange and the wall odd.": [
        "Der Garten war seltsam und die Mauer seltsam.",
        MENDED,
        "Der Garten und die Mauer waren seltsam.",
    ],
    "The boat sank and a boat burned.": ["Das Boot sank und ein Kahn brannte.", RESTORED],
    "The horse ran and a horse slept.": ["Das Pferd lief und ein Pferd schlief."],
    "A strange bird sang.": ["Ein seltsamer Vogel sang."],
    "The boat came home.": ["Das Boot kam heim."],
    "Rain fell.": ["Regen fiel."],
    "Snow melted.": ["Schnee schmolz."],
    "The letter seemed strange.": ["Der Brief schien seltsam."],
    "She painted the boat.": ["Sie bemalte das Boot."],
}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "tale.txt").write_text("\n\n".join(SENTENCES), encoding="utf-8")
    return finish(new_project(tmp_path / "tale.txt", tmp_path / "tale.copia", "en", "de"))


@pytest.fixture
def panel(window, workspace, qtbot):
    sitting, panel = workspace.sitting, workspace.findChild(EchoesPanel)
    offers = [[Candidate(Text(text)) for text in texts] for texts in SENTENCES.values()]
    offers[0].append(Candidate(Text("Der Garten war seltsam und die Mauer sonderbar."), flags=(Flag.LOOP,)))
    sitting.do(Change("", [SetCandidates(dict(zip(sitting.desk.order, offers, strict=True)))]))
    qtbot.keyClick(
        window, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    )
    qtbot.waitUntil(lambda: bool(panel.echoes), timeout=20_000)
    return panel


def choose(panel, qtbot, lost):
    item = panel.finds.topLevelItem([echo.lost for echo in panel.echoes].index(lost))
    qtbot.mouseClick(
        panel.finds.viewport(), Qt.MouseButton.LeftButton, pos=panel.finds.visualItemRect(item).center()
    )
    qtbot.waitUntil(lambda: bool(panel.advice.text()))
    return [mend.candidate.text.plain for mend in panel.mends]


def test_added_and_lost_echoes_are_listed_and_a_kept_one_is_not(panel):
    rows = map(panel.finds.topLevelItem, range(panel.finds.topLevelItemCount()))
    assert {tuple(map(row.text, range(3))) for row in rows} == {
        ("Echo added", "strange … odd", "seltsam … seltsam"),
        ("Echo lost", "boat … boat", "Boot … Kahn"),
    }


def test_a_find_is_pointed_out_and_mended_with_one_key(window, workspace, panel, qtbot):
    sitting, desk = workspace.sitting, workspace.sitting.desk
    assert choose(panel, qtbot, lost=True) == [RESTORED]
    assert sitting.current == desk.order[1]
    spots = [desk.renderings[s.rendering][s.segment].plain[s.start : s.end] for s in sitting.spots]
    assert (spots, len(set(sitting.spots))) == (["boat", "boat", "Boot", "Kahn"], 4)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_1)
    assert desk.renderings[TAILORED][sitting.current].plain == RESTORED
    assert desk.pinned == {sitting.current}
    assert [echo.lost for echo in panel.echoes] == [False]
    sitting.undo()
    qtbot.waitUntil(lambda: len(panel.echoes) == 2)


def test_only_a_sound_candidate_that_drops_nothing_is_offered_and_a_click_takes_it(workspace, panel, qtbot):
    assert choose(panel, qtbot, lost=False) == [MENDED]
    at = panel.offers.visualItemRect(panel.offers.item(0)).center()
    qtbot.mouseClick(panel.offers.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert workspace.sitting.desk.renderings[TAILORED][workspace.sitting.current].plain == MENDED


def test_the_draft_is_searched_but_never_offered_a_replacement(workspace, panel, qtbot):
    sitting = workspace.sitting
    own = Text("Jener Garten war seltsam, und die Mauer seltsam!")
    sitting.do(Change("typing", [SetDraft({sitting.desk.order[0]: own}, "typed")]))
    assert len(panel.echoes) == 1
    qtbot.waitUntil(lambda: len(panel.echoes) == 2)
    assert choose(panel, qtbot, lost=False) == []
    assert [own.plain[s.start : s.end] for s in sitting.spots if s.rendering == DRAFT] == ["seltsam"] * 2


@pytest.mark.parametrize(
    "edit",
    [
        lambda segment, text: SetDraft({segment: text}, "taken", {segment}),
        lambda *_: SetTerms((Term("boat", "Kahn"),)),
    ],
    ids=["confirmed", "glossary"],
)
def test_no_mend_is_offered_against_the_users_decision(workspace, panel, edit):
    sitting = workspace.sitting
    echo, segment = next(echo for echo in panel.echoes if echo.lost), sitting.desk.order[1]
    assert mends(sitting.desk, echo)
    sitting.do(Change("deciding", [edit(segment, sitting.desk.renderings[TAILORED][segment])]))
    assert mends(sitting.desk, echo) == []
