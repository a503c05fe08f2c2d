import pytest

from workbench.book.candidate import Candidate, Flag
from workbench.book.glossary import Term
from workbench.book.structure import Segment
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.choices import choices_for
from workbench.jobs.tailor import tailor
from workbench.jobs.translate import translate
from workbench.progress import finish
from workbench.project.store import open_project
from workbench.tailoring.steered import Helm
from workbench.tailoring.target import from_mtld


def test_tailoring_moves_toward_the_figure_asked_for_without_a_model(project, tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "no models"))
    plain = finish(tailor(project, method="plain"))
    assert plain.changed == 0
    start = plain.gauges["plain"].mtld
    richer, poorer = (finish(tailor(project, target=start * factor)) for factor in (1.05, 0.95))
    assert poorer.gauges["tailored"].mtld < start < richer.gauges["tailored"].mtld
    with open_project(project) as opened:
        assert opened.renderings.get("tailored") == poorer.tailored


def test_a_users_pick_outlives_every_method(project):
    with open_project(project) as opened, opened.transaction():
        segment, found = next(item for item in opened.candidates.all().items() if len(item[1]) > 2)
        opened.renderings.choose(segment, found[2].text, pinned=True)
    for method in ("plain", "steered", "ranked"):
        assert finish(tailor(project, method=method)).tailored[segment] == found[2].text


def test_translating_a_finished_project_again_keeps_the_users_target(project):
    chosen = finish(tailor(project, target=110))
    assert finish(translate(project)).tailored == chosen.tailored


def test_a_target_out_of_reach_is_reported(project):
    assert finish(tailor(project, target=900)).on_target is False


@pytest.mark.parametrize("target", ["rich", "-3", "nan", "reference", "draft"])
def test_a_target_that_means_nothing_is_refused(project, target):
    with pytest.raises(CopiaError, match="auto"):
        finish(tailor(project, target=target))


def lamp(pinned):
    offered = [
        Candidate(Text("Die Lampe brannte hell."), -0.1, 8),
        Candidate(Text("Die Laterne Laterne brannte."), -0.2, 8, (Flag.LOOP,)),
        Candidate(Text("Die Laterne brannte hell."), -0.9, 8),
        Candidate(Text("Die Leuchte brannte hell."), -0.9, 8),
        Candidate(Text("Eine Laterne brannte hell."), -1.0, 8),
    ]
    segment = Segment(1, Text("The lamp burned brightly."))
    return choices_for([segment], {1: offered}, pinned, [Term("lamp", "Laterne")], "en", "de")


def test_only_a_sound_candidate_with_the_glossarys_term_may_be_chosen():
    helm = Helm(lamp({}), "en", "de")
    assert helm.steer(from_mtld(50)).texts == (Text("Die Laterne brannte hell."),)
    lacks = "lacks the glossary’s “Laterne” for “lamp”"
    assert [helm.guards.barred(0, index) for index in (0, 2, 3, 4)] == [lacks, None, lacks, None]


def test_a_users_pick_outranks_the_glossary():
    (choice,) = lamp({1: Text("Das Licht brannte.")})
    assert choice.candidates[choice.start].text.plain == "Das Licht brannte."


@pytest.mark.parametrize("method", ["plain", "steered", "ranked"])
def test_every_method_honours_the_projects_glossary(project, method):
    with open_project(project) as opened, opened.transaction():
        segment = next(s for s in opened.book().segments() if len(s.text.plain) > 60)
        offered = [Candidate(Text("Der Kahn sank."), -0.1, 5), Candidate(Text("Das Boot sank."), -3, 5)]
        opened.candidates.replace(opened.runs.current().id, {segment.id: offered})
        opened.termbase.add_terms([Term(segment.text.plain, "Boot")])
    assert finish(tailor(project, method=method)).tailored[segment.id].plain == "Das Boot sank."
