import pytest

from workbench.book.structure import TAILORED
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.dial import NOTCHES, Dial
from workbench.jobs.desk.edits import SetTailored, Touched
from workbench.jobs.tailor import tailor
from workbench.progress import finish


@pytest.fixture
def desk(project):
    return finish(open_desk(project))


@pytest.mark.parametrize(("asked", "method", "target"), [("plain", "plain", "auto"), ("90", "steered", "90")])
def test_the_dial_chooses_as_the_command_does(desk, asked, method, target):
    plan, outcome = Dial().plan(desk, asked), finish(tailor(desk.path, method=method, target=target))
    assert plan.texts
    assert (desk.renderings[TAILORED] | plan.texts, plan.aim) == (outcome.tailored, outcome.aim)


def test_the_ends_of_the_dial_get_all_that_the_candidates_offer(desk):
    dial = Dial()
    reach = dial.reach(desk)
    assert list(reach.stops) == sorted(reach.stops)
    low, high = (dial.plan(desk, reach.asked(notch)).mtld for notch in (0, NOTCHES))
    assert low == pytest.approx(dial.plan(desk, "5").mtld, rel=0.03)
    assert high == pytest.approx(dial.plan(desk, "999").mtld, rel=0.03)
    assert low < high


def test_a_prepared_dial_takes_new_pins_as_a_fresh_one_does(desk):
    dial = Dial()
    pins = {segment: desk.candidates[segment][-1].text for segment in list(dial.plan(desk, "90").texts)[:6]}
    back = SetTailored(pins, pins.keys()).apply(desk, Touched())
    assert dial.plan(desk, "90") == Dial().plan(desk, "90")
    assert not dial.plan(desk, "90").texts.keys() & pins.keys()
    back.apply(desk, Touched())
    assert dial.plan(desk, "90") == Dial().plan(desk, "90")


def test_every_candidate_has_a_reason_that_fits_what_became_of_it(desk):
    dial, ruled_out = Dial(), 0
    for segment, candidates in desk.candidates.items():
        reasons = dial.reasons(desk, segment)
        if not desk.shown_candidate(segment):
            assert reasons.pop().startswith(("No. 1 with ", "No. 1, in the simple past"))
        for index, (candidate, reason) in enumerate(zip(candidates, reasons, strict=True)):
            chosen = candidate.text == desk.renderings[TAILORED][segment]
            assert reason.startswith("Chosen") == (chosen and index > 0)
            ruled_out += reason.startswith("Ruled out")
    assert ruled_out
    segment = desk.order[5]
    SetTailored({segment: desk.candidates[segment][1].text}, {segment}).apply(desk, Touched())
    assert dial.reasons(desk, segment)[1].startswith("Your pick")
