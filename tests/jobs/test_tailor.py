import pytest

from workbench.errors import CopiaError
from workbench.jobs.tailor import tailor
from workbench.jobs.translate import translate
from workbench.progress import finish
from workbench.project.store import open_project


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
    for method in ("plain", "steered"):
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
