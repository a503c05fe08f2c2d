from workbench.book.structure import DRAFT, PLAIN, SOURCE
from workbench.book.text import Text
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.meter import Meter, Scope
from workbench.jobs.new import new_project
from workbench.progress import finish


def meter_of(desk):
    meter = Meter()
    meter.reset(desk.snapshot())
    return meter


def test_a_long_drafts_figures_come_at_once_and_its_target_when_asked_for(project):
    desk, scope = finish(open_desk(project)), Scope(DRAFT)
    draft, last = desk.renderings[DRAFT], desk.order[-1]
    draft.update(desk.renderings[PLAIN] | {desk.order[0]: Text("ein langer Tag " * 7000)})
    del draft[last]
    meter = meter_of(desk)
    before = meter.read(scope)
    draft[last] = Text("Ende.")
    meter.update(DRAFT, {last: draft[last]})
    quick, afresh = meter.read(scope), meter_of(desk).read(scope)
    assert (quick.current, quick.machine) == (afresh.current, afresh.machine)
    assert quick.provisional
    assert quick.target == before.target != afresh.target
    assert meter.read(scope, thorough=True) == afresh


def test_an_untranslated_book_has_only_its_source_to_measure(story):
    meter = meter_of(finish(open_desk(finish(new_project(story, story.with_suffix(".copia"), "en", "de")))))
    reading = meter.read(Scope())
    assert (reading.current.tokens, reading.machine, reading.human, reading.target.mtld) == (
        0,
        None,
        None,
        None,
    )
    assert meter.read(Scope(SOURCE)).current.tokens == 14
    assert list(meter.curve().lines) == [SOURCE]
