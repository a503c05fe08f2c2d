from concurrent.futures import Future

import pytest

from workbench.book.text import MarkKind
from workbench.engines.process import ModelProcess
from workbench.errors import CopiaError
from workbench.jobs.batches import Translated
from workbench.jobs.demo import SAMPLE
from workbench.jobs.translate import Options, translate
from workbench.progress import finish
from workbench.project.store import open_project

T5 = Options(model="google-t5/t5-small")


def german(book, output, options=T5):
    return translate(book, output, source="en", target="de", options=options)


def contents(path):
    with open_project(path) as project:
        return project.candidates.all(), project.renderings.get("tailored"), len(project.runs.all())


def test_a_cancelled_run_keeps_its_batches_and_ends_as_an_unbroken_one(project, tmp_path):
    path = tmp_path / "stopped.copia"
    job = german(SAMPLE, path)
    first = next(step for step in job if isinstance(step, Translated) and step.candidates)
    job.close()
    assert contents(path)[0].keys() == first.candidates.keys() < contents(project)[0].keys()
    finish(german(SAMPLE, path))
    assert contents(path) == contents(project)


def test_a_project_still_translates_after_its_book_has_gone(story, tmp_path):
    path = tmp_path / "story.copia"
    job = german(story, path)
    next(step for step in job if isinstance(step, Translated))
    job.close()
    story.unlink()
    outcome = finish(translate(path))
    assert outcome.untranslated == ()
    assert "Tür" in outcome.tailored[2].plain
    assert [mark.kind for mark in outcome.tailored[3].marks] == [MarkKind.EMPHASIS]


def test_translating_straight_to_a_file_leaves_only_that_file(story, tmp_path):
    finish(german(story, tmp_path / "Geschichte.txt"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Geschichte.txt", "story.txt"]
    assert len((tmp_path / "Geschichte.txt").read_text(encoding="utf-8").strip().split("\n\n")) == 2


def test_other_settings_start_a_new_run_and_the_old_candidates_stay(story, tmp_path):
    path = tmp_path / "story.copia"
    finish(german(story, path))
    forked = contents(path)[0]
    finish(translate(path, options=Options(candidates=1)))
    assert {len(found) for found in contents(path)[0].values()} == {1}
    steps = list(translate(path, options=Options(search="forks")))
    assert contents(path)[0] == forked
    assert all(step.done == step.total for step in steps)


def test_segments_that_the_engine_failed_on_are_listed_and_retried(story, tmp_path, monkeypatch):
    real = ModelProcess.translate

    def failing_on_the_first_paragraph(process, paragraphs, search):
        first, *rest = real(process, paragraphs, search).result()
        answer = Future()
        answer.set_result([[() for _ in first], *rest])
        return answer

    path = tmp_path / "story.copia"
    with monkeypatch.context() as patch:
        patch.setattr(ModelProcess, "translate", failing_on_the_first_paragraph)
        outcome = finish(german(story, path))
    assert outcome.untranslated == (1, 2)
    assert "(1, 2)" in outcome.incomplete
    assert finish(german(story, path)).untranslated == ()


def test_a_project_is_not_carried_on_with_another_book_or_language(project, story):
    before = project.read_bytes()
    with pytest.raises(CopiaError, match="another book"):
        finish(german(story, project))
    with pytest.raises(CopiaError, match="English to German"):
        finish(translate(SAMPLE, project, source="en", target="fr"))
    assert project.read_bytes() == before


def test_code_in_markdown_is_not_translated(tmp_path):
    book = tmp_path / "notes.md"
    book.write_text("The dog sleeps.\n\n```\nprint the house\n```\n")
    finish(german(book, tmp_path / "de.md"))
    written = (tmp_path / "de.md").read_text(encoding="utf-8")
    assert "Hund" in written
    assert "```\nprint the house\n```" in written
