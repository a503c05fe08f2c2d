from workbench.book.text import Text
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.scribe import Scribe
from workbench.jobs.new import new_project
from workbench.progress import finish
from workbench.project.store import open_project


def test_a_write_that_fails_is_reported_kept_and_saved_later(project):
    reports = []
    scribe = Scribe(project, finish(open_desk(project)).identity, reports.append)
    away = project.rename(project.with_name("away"))
    scribe.save(lambda opened: opened.renderings.choose(1, Text("Meins"), pinned=True))
    assert not scribe.flush()
    away.rename(project)
    assert scribe.flush()
    scribe.close()
    assert "no file" in reports[0]
    assert reports[-1] == ""
    with open_project(project) as opened:
        assert opened.renderings.pinned() == {1: Text("Meins")}


def test_nothing_is_written_into_another_project_that_has_taken_the_files_place(project, story):
    scribe = Scribe(project, finish(open_desk(project)).identity, lambda _: None)
    project.unlink()
    before = finish(new_project(story, project, "en", "de")).read_bytes()
    scribe.save(lambda opened: opened.renderings.choose(1, Text("Meins"), pinned=True))
    assert not scribe.flush()
    scribe.close()
    assert project.read_bytes() == before
