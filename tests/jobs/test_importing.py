from dataclasses import replace

import pytest

from workbench.book.link import Link
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.demo import SAMPLE
from workbench.jobs.export import export
from workbench.jobs.importing import import_file
from workbench.jobs.new import new_project
from workbench.jobs.tailor import tailor
from workbench.progress import finish
from workbench.project.store import open_project

GERMAN = SAMPLE.with_name("de.txt")


def rendering(project, name):
    with open_project(project) as opened:
        return {number: text.plain for number, text in opened.renderings.get(name).items()}


def draft(project, segment, text):
    with open_project(project) as opened, opened.transaction():
        opened.drafts.write(segment, Text(text), "typed")


def test_a_reference_is_aligned_measured_and_can_be_the_target(project):
    finish(import_file(project, GERMAN, "Reference"))
    source, reference = rendering(project, "source"), rendering(project, "reference")
    bread = next(number for number, text in source.items() if text == "Anton sighed and cut the bread.")
    assert "Brot" in reference[bread]
    outcome = finish(tailor(project, target="reference"))
    assert outcome.target.mtld.value == outcome.beside_reference["reference"].mtld


def test_a_corrected_link_is_stored_and_moves_the_text(tmp_path):
    path = finish(new_project(SAMPLE, tmp_path / "a.copia", "en", "de", reference=GERMAN))
    before = rendering(path, "reference")
    with open_project(path) as opened, opened.transaction():
        alignment = opened.alignments.get("reference")
        first, second, *rest = alignment.links
        joined = Link(first.sources + second.sources, first.targets + second.targets)
        opened.alignments.relink("reference", replace(alignment, links=[joined, *rest]))
    assert rendering(path, "reference") == before | {1: f"{before[1]} {before[2]}", 2: ""}


def test_a_line_for_each_segment_is_taken_line_by_line(project, tmp_path):
    lines = (
        finish(export(project, tmp_path / "system.lines", rendering="plain")).path.read_text().splitlines()
    )
    lines[3] = ""
    (tmp_path / "Other system.txt").write_bytes("\r\n".join(lines).encode("utf-16"))
    finish(import_file(project, tmp_path / "Other system.txt"))
    assert rendering(project, "Other system") == rendering(project, "plain") | {4: ""}


def test_a_line_for_each_paragraph_keeps_to_its_paragraph(story, tmp_path):
    path = finish(new_project(story, tmp_path / "a.copia", "en", "de"))
    (tmp_path / "b.txt").write_text("Die Lampe brannte, und niemand kam.\nAm Morgen regnete es.\n")
    finish(import_file(path, tmp_path / "b.txt"))
    assert rendering(path, "b") == {
        1: "Die Lampe brannte, und niemand kam.",
        2: "",
        3: "Am Morgen regnete es.",
    }


def test_lines_that_are_out_of_step_are_refused_with_both_counts(project, tmp_path):
    (tmp_path / "short.lines").write_text("Eins.\nZwei.\n")
    with pytest.raises(CopiaError, match=rf"2 lines .* {len(rendering(project, 'source'))} segments"):
        finish(import_file(project, tmp_path / "short.lines"))


def test_a_rendering_is_replaced_only_when_asked(project, tmp_path):
    for name in ("plain", "tailored"):
        finish(export(project, tmp_path / f"{name}.lines", rendering=name))
    with pytest.raises(CopiaError, match="its own use"):
        finish(import_file(project, tmp_path / "plain.lines"))
    finish(import_file(project, tmp_path / "plain.lines", "x"))
    with pytest.raises(CopiaError, match="--replace"):
        finish(import_file(project, tmp_path / "tailored.lines", "x"))
    finish(import_file(project, tmp_path / "tailored.lines", "x", replace=True))
    assert rendering(project, "x") == rendering(project, "tailored")


@pytest.mark.parametrize("xliff_2", [False, True])
def test_a_reviewers_xliff_updates_the_draft_and_the_older_text_stays(project, tmp_path, xliff_2):
    draft(project, 3, "Mein dritter Satz.")
    draft(project, 4, "Mein vierter Satz.")
    sent = finish(export(project, tmp_path / "review.xlf", xliff_2=xliff_2)).path
    draft(project, 4, "Mein späterer Satz.")
    sent.write_bytes(sent.read_bytes().replace(b"Mein dritter", b"Ihr besserer"))
    assert "changed 1 " in finish(import_file(project, sent))
    assert rendering(project, "draft") == {3: "Ihr besserer Satz.", 4: "Mein späterer Satz."}
    with open_project(project) as opened:
        history = [(version.text.plain, version.cause) for version in opened.drafts.history(3)]
        assert opened.drafts.notes() == {}
    assert history == [("Mein dritter Satz.", "typed"), ("Ihr besserer Satz.", "review.xlf")]


def test_an_xliff_of_another_book_is_refused(project, story, tmp_path):
    sent = finish(export(project, tmp_path / "review.xlf")).path
    other = finish(new_project(story, tmp_path / "a.copia", "en", "de"))
    with pytest.raises(CopiaError, match="none of this book's sentences"):
        finish(import_file(other, sent))


@pytest.mark.parametrize(("suffix", "name"), [(".xlf", "draft"), (".tmx", "reference")])
def test_an_exchange_file_can_be_the_book_and_brings_its_translation(project, tmp_path, suffix, name):
    sent = finish(export(project, tmp_path / f"book{suffix}")).path
    path = finish(new_project(sent, tmp_path / "again.copia", "en", "de"))
    assert rendering(path, name) == rendering(project, "tailored")


def test_a_memory_and_a_glossary_are_added_once(project, tmp_path):
    memory = finish(export(project, tmp_path / "past.tmx")).path
    (tmp_path / "names.csv").write_text("English;German\nferry;Fähre\n", encoding="utf-8")
    for file in (memory, tmp_path / "names.csv"):
        assert not finish(import_file(project, file)).startswith("Added 0")
        assert finish(import_file(project, file)).startswith("Added 0")
    with open_project(project) as opened:
        assert [(term.source, term.target) for term in opened.termbase.terms()] == [("ferry", "Fähre")]
        assert opened.termbase.memory()[0].source.plain == "The Last Ferry"


@pytest.mark.parametrize("suffix", [".tmx", ".xlf", ".lines"])
def test_sentences_translated_together_come_back_together(story, tmp_path, suffix):
    (tmp_path / "de.txt").write_text("Die Lampe brannte, und niemand kam.\nAm Morgen _regnete_ es.\n")
    path = finish(new_project(story, tmp_path / "a.copia", "en", "de", reference=tmp_path / "de.txt"))
    sent = finish(export(path, tmp_path / f"sent{suffix}", rendering="reference")).path
    finish(import_file(path, sent, "again"))
    assert rendering(path, "again") == rendering(path, "reference")
    assert rendering(path, "again")[3] == "Am Morgen regnete es."


def test_a_memory_translates_every_repeat_of_a_sentence(tmp_path):
    (tmp_path / "en.txt").write_text("Yes.\n\nIt rained.\n\nYes.\n")
    (tmp_path / "old.tmx").write_text(
        '<tmx version="1.4"><header srclang="en"/><body><tu><tuv xml:lang="en"><seg>Yes.</seg></tuv>'
        '<tuv xml:lang="de"><seg>Ja.</seg></tuv></tu></body></tmx>'
    )
    path = finish(new_project(tmp_path / "en.txt", tmp_path / "a.copia", "en", "de", tmp_path / "old.tmx"))
    assert rendering(path, "reference") == {1: "Ja.", 3: "Ja."}
    with pytest.raises(CopiaError, match="imported"):
        finish(export(path, tmp_path / "old.tmx"))


def test_a_review_brought_in_twice_does_not_undo_later_edits(project, tmp_path):
    sent = finish(export(project, tmp_path / "review.xlf")).path
    sent.write_bytes(sent.read_bytes().replace(b"Die letzte", b"Die allerletzte"))
    finish(import_file(project, sent))
    draft(project, 1, "Mein Titel")
    finish(import_file(project, sent))
    assert rendering(project, "draft") == {1: "Mein Titel"}


def test_the_books_own_lines_are_not_taken_for_a_translation(project, tmp_path):
    lines = finish(export(project, tmp_path / "en.lines", rendering="source")).path
    with pytest.raises(CopiaError, match="no translation"):
        finish(import_file(project, lines, "draft"))


def test_where_the_reviewer_and_the_user_both_changed_a_sentence_it_is_noted(project, tmp_path):
    draft(project, 3, "Alte Fassung.")
    sent = finish(export(project, tmp_path / "review.xlf")).path
    sent.write_bytes(sent.read_bytes().replace(b"Alte Fassung.", b"Alte Fassung!"))
    draft(project, 3, "Ganz neu.")
    finish(import_file(project, sent))
    assert rendering(project, "draft") == {3: "Alte Fassung!"}
    with open_project(project) as opened:
        assert opened.drafts.notes() == {3: "The review replaced a later text: Ganz neu."}
