import random

from workbench.book.structure import TAILORED
from workbench.jobs.desk import drafting
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.edits import SetNote, SetTailored
from workbench.jobs.desk.journal import Change, Journal
from workbench.jobs.desk.survey import State, Survey
from workbench.progress import finish


def test_a_survey_that_follows_changes_equals_a_fresh_one(project):
    desk, chance = finish(open_desk(project)), random.Random(1)
    journal, survey = Journal(desk, lambda write: None), Survey(desk)
    for _ in range(80):
        segment = chance.choice(desk.order[:20])
        changes = [
            drafting.take(desk, TAILORED, segment, "Tailored"),
            drafting.confirm(desk, [segment]),
            drafting.leave_out(segment),
            Change("a note", [SetNote(segment, chance.choice(["", "Ask."]))]),
            Change("a pick", [SetTailored({segment: chance.choice(desk.candidates[segment]).text})]),
        ]
        undoing = journal.undoable and chance.random() < 0.3
        touched = journal.undo()[1] if undoing else journal.do(chance.choice(changes))
        survey.update(desk, touched.segments)
        fresh = Survey(desk)
        assert (survey.segments, survey.counts) == (fresh.segments, fresh.counts)
    assert len(desk.order) - survey.counts[State.UNREVIEWED].total() == len(desk.confirmed) > 0
