import random

from workbench.book.glossary import Term
from workbench.book.text import Text
from workbench.jobs.desk import dial_process
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.dial import Dial
from workbench.jobs.desk.edits import SetCandidates, SetDraft, SetTailored, SetTerms
from workbench.jobs.desk.journal import Change, Journal
from workbench.jobs.desk.segmenting import merge
from workbench.progress import finish


def test_the_dial_in_its_own_process_follows_every_change_and_outlives_a_crash(project, monkeypatch):
    monkeypatch.setattr(dial_process, "_SHORT", 0)
    desk, rng, apart = finish(open_desk(project)), random.Random(1), dial_process.DialProcess()
    journal = Journal(desk, lambda _: None)

    def picking():
        segment = rng.choice(list(desk.candidates))
        return Change("pick", [SetTailored({segment: desk.candidates[segment][-1].text}, {segment})])

    steps = [
        lambda: journal.do(picking()),
        lambda: journal.do(apart.ask(Dial.plan, desk.snapshot(), "120").change()),
        journal.undo,
        lambda: journal.do(Change("", [SetCandidates({9: desk.candidates[9][::-1], 10: ()})])),
        lambda: journal.do(Change("term", [SetTerms((Term("river", "Strom"),))])),
        lambda: journal.do(merge(desk, 4)),
        lambda: journal.do(Change("typing", [SetDraft({1: Text("Eins zwei eins")}, "typed")])),
        lambda: apart._process.close(),
    ]
    try:
        for step in steps:
            step()
            assert apart.ask(Dial.plan, desk.snapshot(), "135") == Dial().plan(desk.snapshot(), "135")
            assert apart.ask(Dial.reasons, desk.snapshot(), 9) == Dial().reasons(desk.snapshot(), 9)
    finally:
        apart.close()
