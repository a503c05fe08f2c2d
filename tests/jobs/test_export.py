import json

import pytest

from workbench.errors import CopiaError
from workbench.jobs.demo import SAMPLE
from workbench.jobs.export import export
from workbench.jobs.new import new_project
from workbench.progress import finish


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
