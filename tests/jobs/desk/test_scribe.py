from workbench.book.text import Text
from workbench.jobs.desk.scribe import Scribe
from workbench.project.store import open_project


def test_a_write_that_fails_is_reported_kept_and_saved_later(project):
    reports = []
    scribe = Scribe(project, reports.append)
    away = project.rename(project.with_name("away"))
    scribe.save(lambda opened: opened.renderings.pin(1, Text("Meins")))
    assert not scribe.flush()
    away.rename(project)
    assert scribe.flush()
    scribe.close()
    assert "no file" in reports[0]
    assert reports[-1] == ""
    with open_project(project) as opened:
        assert opened.renderings.pinned() == {1: Text("Meins")}
