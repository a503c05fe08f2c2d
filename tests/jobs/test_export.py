import json

import pytest

from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.demo import SAMPLE
from workbench.jobs.export import export
from workbench.jobs.new import new_project
from workbench.progress import finish
from workbench.project.store import open_project


def paragraphs(path):
    return path.read_text(encoding="utf-8").strip().split("\n\n")


def test_text_has_a_paragraph_for_each_of_the_sources(project, tmp_path):
    finish(export(project, tmp_path / "en.txt", rendering="source"))
    finish(export(project, tmp_path / "de.TXT"))
    assert paragraphs(tmp_path / "en.txt") == paragraphs(SAMPLE)
    assert len(paragraphs(tmp_path / "de.TXT")) == len(paragraphs(SAMPLE))
    assert "Brücke" in paragraphs(tmp_path / "de.TXT")[2]


def test_jsonl_has_every_rendering_and_candidate_of_every_segment(project, tmp_path):
    exported = finish(export(project, tmp_path / "all.jsonl"))
    records = [json.loads(line) for line in exported.path.read_text(encoding="utf-8").splitlines()]
    assert len(records) == exported.segments
    for record in records:
        assert record.keys() >= {"id", "paragraph", "source", "flags"}
        offered = [candidate["text"] for candidate in record["candidates"]]
        assert record["plain"] == offered[0]
        assert record["tailored"] in offered


def test_untranslated_segments_are_counted_and_written_in_the_source_language(story, tmp_path):
    path = finish(new_project(story, tmp_path / "story.copia", "English", "DE"))
    assert finish(export(path, tmp_path / "out.md")).untranslated == 3
    assert "Nobody came to the door." in (tmp_path / "out.md").read_text()


def test_an_export_never_replaces_the_book_or_the_project(project, tmp_path):
    book = tmp_path / "book.txt"
    book.write_bytes(SAMPLE.read_bytes())
    for output in (book, project):
        before = output.read_bytes()
        with pytest.raises(CopiaError):
            finish(export(project, output))
        assert output.read_bytes() == before


def test_an_unknown_rendering_is_answered_with_those_there_are(project, tmp_path):
    with pytest.raises(CopiaError, match="source, plain, tailored"):
        finish(export(project, tmp_path / "out.txt", rendering="best"))


def test_an_export_never_replaces_a_book_that_has_been_corrected_since(story, tmp_path_factory):
    path = finish(new_project(story, tmp_path_factory.mktemp("elsewhere") / "a.copia", "en", "de"))
    story.write_text("The lamp was out.")
    with pytest.raises(CopiaError, match="book being translated"):
        finish(export(path, story))


def test_the_draft_is_taken_where_there_is_one_and_keeps_the_sources_notes(tmp_path):
    book = tmp_path / "book.md"
    book.write_text("It rained.[^a] We stayed. They left.\n\n[^a]: All week.\n")
    path = finish(new_project(book, tmp_path / "a.copia", "en", "de"))
    with open_project(path) as opened, opened.transaction():
        opened.drafts.write(1, Text("Es regnete."), "typed", confirmed=True)
        opened.drafts.write(2, Text("Wir blieben."), "typed")
    exported = finish(export(path, tmp_path / "de.md"))
    assert (exported.unreviewed, exported.untranslated) == (1, 2)
    assert exported.path.read_text().startswith("Es regnete.[^1] Wir blieben. They left.")
