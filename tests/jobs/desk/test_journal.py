import random
from contextlib import suppress

import pytest

from workbench.book.glossary import Term
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.demo import SAMPLE
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.edits import SetDraft, SetNote, SetTailored, SetTerms
from workbench.jobs.desk.journal import Change, Journal
from workbench.jobs.desk.scribe import Scribe
from workbench.jobs.desk.segmenting import merge, split
from workbench.jobs.importing import import_file
from workbench.jobs.translate import translate
from workbench.progress import finish
from workbench.project.drafts import TYPED
from workbench.project.store import open_project


@pytest.fixture
def desk(project, tmp_path):
    paragraphs = SAMPLE.with_name("de.txt").read_text(encoding="utf-8").strip().split("\n\n")
    (tmp_path / "de.txt").write_text("\n".join(paragraphs), encoding="utf-8")
    finish(import_file(project, tmp_path / "de.txt", "reference"))
    return finish(open_desk(project))


@pytest.fixture
def scribe(desk):
    scribe = Scribe(desk.path, desk.identity, print)
    yield scribe
    scribe.close()


def state(desk):
    copy = desk.snapshot()
    links = {name: list(alignment.links) for name, alignment in copy.alignments.items()}
    return (
        copy.book,
        copy.renderings,
        dict(copy.candidates),
        copy.pinned,
        copy.confirmed,
        copy.notes,
        copy.terms,
        links,
    )


def random_change(desk, rng):
    segment, word = rng.choice(desk.order[2:14]), f"Wort {rng.random()}"
    match rng.choice(["type", "clear", "pick", "note", "term", "split", "split", "merge", "merge"]):
        case "type":
            return Change(
                "typing", [SetDraft({segment: Text(word)}, TYPED, {segment} if rng.random() < 0.5 else set())]
            )
        case "clear":
            return Change("clearing", [SetDraft({segment: None}, TYPED)])
        case "pick" if segment in desk.candidates:
            return Change(
                "pick", [SetTailored({segment: rng.choice(desk.candidates[segment]).text}, {segment})]
            )
        case "term":
            return Change("term", [SetTerms((*desk.terms, Term(word, word)))])
        case "split":
            return split(desk, segment, rng.randrange(40), rng.choice([None, 4]))
        case "merge":
            return merge(desk, segment)
    return Change("note", [SetNote(segment, word)])


@pytest.mark.parametrize("seed", range(6))
def test_undo_and_redo_retrace_any_changes_and_the_file_always_matches(desk, scribe, seed):
    rng, journal = random.Random(seed), Journal(desk, scribe.save)
    source = [paragraph.text() for paragraph in desk.book.paragraphs()]
    states, at = [state(desk)], 0
    for step in range(60):
        roll = rng.random()
        if roll < 0.3 and journal.undoable:
            journal.undo()
            at -= 1
        elif roll < 0.5 and journal.redoable:
            journal.redo()
            at += 1
        else:
            with suppress(CopiaError):
                journal.do(random_change(desk, rng))
                at += 1
                states[at:] = [state(desk)]
        assert state(desk) == states[at]
        assert [paragraph.text() for paragraph in desk.book.paragraphs()] == source
        if step % 5 == 4:
            assert scribe.flush(), scribe.trouble
            assert state(finish(open_desk(desk.path))) == states[at]


def test_a_run_of_typing_is_one_step_of_undo_and_one_version(desk, scribe):
    journal = Journal(desk, scribe.save)
    for typed in ("E", "Es", "Es regnet heute sehr.", "Nein."):
        journal.do(Change("typing", [SetDraft({3: Text(typed)}, TYPED)], flowing=True), 3)
    journal.undo()
    assert desk.renderings["draft"] == {}
    scribe.flush()
    with open_project(desk.path) as project:
        assert [version.text.plain for version in project.drafts.history(3)] == [
            "Es regnet heute sehr.",
            "Nein.",
        ]


def test_a_split_segment_keeps_its_history_and_only_its_parts_are_translated_again(desk, scribe):
    journal, before = Journal(desk, scribe.save), dict(desk.renderings["plain"])
    journal.do(Change("typing", [SetDraft({4: Text("Die Brücke war fertig.")}, TYPED)]))
    journal.do(change := split(desk, 4, desk.renderings["source"][4].plain.index(" and on")))
    scribe.flush()
    assert finish(translate(desk.path)).untranslated == ()
    with open_project(desk.path) as project:
        plain = project.renderings.get("plain")
        assert project.drafts.history(change.segment + 1)[0].text.plain == "Die Brücke war fertig."
    assert "Oktober" in plain.pop(change.segment).plain
    assert "November" in plain.pop(change.segment + 1).plain
    assert plain == {segment: text for segment, text in before.items() if segment != 4}


def test_backspacing_a_sentence_away_leaves_it_in_the_history(desk, scribe):
    journal, typed = Journal(desk, scribe.save), "Ein schöner Satz"
    for length in range(len(typed), 0, -1):
        journal.do(Change("typing", [SetDraft({3: Text(typed[:length])}, TYPED)]))
    journal.do(Change("taking", [SetDraft({3: Text("Genommen.")}, "taken")]))
    scribe.flush()
    with open_project(desk.path) as project:
        assert [version.text.plain for version in project.drafts.history(3)] == [typed, "E", "Genommen."]


def test_merging_a_drafted_sentence_with_an_unwritten_one_loses_neither(desk, scribe):
    journal, second = Journal(desk, scribe.save), desk.renderings["tailored"][5].plain
    journal.do(Change("typing", [SetDraft({4: Text("Meins.")}, TYPED)]))
    journal.do(change := merge(desk, 4))
    assert desk.renderings["draft"] == {change.segment: Text(f"Meins. {second}")}


def test_splitting_keeps_a_pick_and_says_it_once(desk, scribe):
    journal, picked = Journal(desk, scribe.save), desk.candidates[4][1].text
    journal.do(Change("pick", [SetTailored({4: picked}, {4})]))
    journal.do(change := split(desk, 4, 20))
    assert desk.renderings["draft"] == {change.segment: picked, change.segment + 1: Text()}
