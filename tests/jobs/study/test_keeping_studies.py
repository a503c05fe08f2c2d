from dataclasses import replace

import pytest

from workbench.book.link import Alignment, Link
from workbench.book.structure import ParagraphKind, Segment
from workbench.book.study import Answer, Plan, Role
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.edits import SetTailored
from workbench.jobs.desk.journal import Change, Journal
from workbench.jobs.desk.segmenting import merge
from workbench.jobs.keeping import back_up, backups_of, is_outdated, restore, save_copy
from workbench.jobs.study import study_results
from workbench.jobs.study.answering import begin, enrol, record
from workbench.jobs.study.order import cards
from workbench.jobs.study.sampling import draw
from workbench.progress import finish
from workbench.project.store import open_project

BOTH = ("plain", "tailored")


@pytest.fixture
def desk(project):
    return finish(open_desk(project))


def saving(desk):
    def save(write):
        with open_project(desk.path) as project, project.transaction():
            write(project)

    return Journal(desk, save)


def answered(desk, journal):
    journal.do(begin(study := finish(draw(desk, Plan(BOTH, size=1000)))))
    journal.do(enrol(study, "Rater A", Role.READER))
    study = desk.studies[study.id]
    journal.do(record(study, "Rater A", cards(study, study.raters["Rater A"])[0], Answer(6, "Etwas.")))
    return desk.studies[study.id]


def prose(desk):
    return [s for s, place in desk.places.items() if place.paragraph.kind is ParagraphKind.PROSE]


def test_a_seed_gives_the_same_sentences_and_a_larger_sample_keeps_them(desk):
    def drawn(**how):
        return {item.segments for item in finish(draw(desk, Plan(BOTH, **how))).items}

    assert drawn(size=5) == drawn(size=5) != drawn(size=5, seed=1)
    assert drawn(size=5) < drawn(size=8) < drawn(size=1000) <= {(s,) for s in prose(desk)}


def test_sentences_that_a_rendering_joins_stay_together_and_doubtful_ones_stay_out(desk):
    a, b, c, d, e = prose(desk)[:5]
    links = [Link((a, b), (1,)), Link((c,), (2,), 0.1), Link((d,), ()), Link((e,), (3,))]
    desk.alignments["other"] = Alignment({n: Segment(n, Text(f"Satz {n}.")) for n in (1, 2, 3)}, links)
    desk.renderings["other"] = desk.alignments["other"].rendering()
    items = finish(draw(desk, Plan(("plain",), "other"))).items
    assert [(item.segments, item.reference) for item in items] == [((a, b), "Satz 1."), ((e,), "Satz 3.")]
    assert items[0].source == " ".join(desk.renderings["source"][s].plain for s in (a, b))


def test_typography_tells_no_system_from_another(desk):
    same, other = prose(desk)[:2]
    desk.renderings["x"] = {same: Text("»Geht's? Nun...«"), other: Text("Ja.")}
    desk.renderings["y"] = {same: Text("„Geht’s?  Nun…“"), other: Text("Nein.")}
    versions = finish(draw(desk, Plan(("x", "y")))).items[0].versions
    assert versions["x"] == versions["y"]
    assert [item.segments for item in finish(draw(desk, Plan(("x", "y"), differing=True))).items] == [
        (other,)
    ]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan(()), "at least one"),
        (Plan(("plain", "plain")), "each once"),
        (Plan(("source",)), "no translation called source"),
        (Plan(BOTH, "draft"), "no translation called draft"),
        (Plan(BOTH, size=0), "from 1 to 1,000"),
        (Plan(("plain",), differing=True), "No sentence is translated differently"),
    ],
)
def test_an_impossible_plan_is_refused(desk, plan, cause):
    with pytest.raises(CopiaError, match=cause):
        finish(draw(desk, plan))


@pytest.mark.parametrize(
    ("name", "role", "cause"),
    [
        (" ", Role.READER, "a name"),
        ("rater  a", Role.READER, "already"),
        ("Rater B", Role.JUDGE, "no reference"),
    ],
)
def test_an_impossible_rater_is_refused(desk, name, role, cause):
    with pytest.raises(CopiaError, match=cause):
        enrol(answered(desk, saving(desk)), name, role)


def test_later_work_on_the_book_leaves_a_study_as_it_was(desk):
    study = answered(desk, journal := saving(desk))
    assert not journal.undoable
    journal.do(Change("picking", [SetTailored(dict.fromkeys(desk.order, Text("Anders.")))]))
    journal.do(merge(desk, 4))
    assert [each.study for each in study_results(desk.path)] == [study]
    assert not is_outdated(desk)
    desk.studies = {study.id: replace(study, raters={})}
    assert is_outdated(desk)


@pytest.mark.parametrize("left", ["the project", "a backup", "nothing"])
def test_a_copy_has_answers_that_were_never_saved(desk, tmp_path, left):
    first = answered(desk, saving(desk))
    if left == "a backup":
        back_up(desk.path)
    if left != "the project":
        desk.path.unlink()
    unsaved = Journal(desk, lambda write: None)
    unsaved.do(record(first, "Rater A", next(iter(first.raters["Rater A"].answers)), Answer(2)))
    answered(desk, unsaved)
    copy = finish(save_copy(desk, tmp_path / "copy.copia"))
    assert [each.study for each in study_results(copy)] == list(desk.studies.values())


def test_a_backup_has_the_study(desk, tmp_path):
    study = answered(desk, saving(desk))
    back_up(desk.path)
    restored = finish(restore(backups_of(desk.path)[0], tmp_path / "restored.copia"))
    assert study_results(restored)[0].study == study
