"""A tailored sentence that is none of the stored candidates, in all that reads the tailored text."""

import json

import pytest

from workbench.book.candidate import Candidate, Flag
from workbench.book.glossary import Term
from workbench.book.structure import DRAFT, SOURCE, TAILORED
from workbench.book.text import Text
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.drafting import take
from workbench.jobs.desk.edits import SetCandidates, SetTailored, SetTerms
from workbench.jobs.desk.journal import Change, Journal
from workbench.jobs.desk.makeup import makeup
from workbench.jobs.desk.picking import pick
from workbench.jobs.desk.segmenting import merge
from workbench.jobs.desk.survey import open_flags
from workbench.jobs.desk.terminology import corrections
from workbench.jobs.export import export
from workbench.jobs.keeping import save_copy
from workbench.progress import finish
from workbench.tailoring.choice import Choice

OFFERED = tuple(
    Candidate(Text(f"Der {who} sah den Gryphon schon am {where}."), -0.2, 12, (Flag.COPIED,))
    for who, where in [("Mann", "Fluss"), ("Herr", "Fluss"), ("Mann", "Strom")]
)
COMBINED = Text("Der Herr sah den Gryphon schon am Strom.")


@pytest.fixture
def desk(project):
    return finish(open_desk(project))


@pytest.fixture
def do(desk):
    return Journal(desk, lambda write: None).do


@pytest.fixture
def segment(desk, do):
    number = next(each.segments[0].id for each in desk.book.paragraphs() if each.segments[1:])
    do(Change("tailoring", [SetCandidates({number: OFFERED}), SetTailored({number: COMBINED})]))
    return number


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (COMBINED.plain, "No. 1 with words from 2, 3"),
        ("Der Herr sah den Gryphon bereits am Fluss.", "No. 1 with words from 2 and a listed synonym"),
        ("Der Mann sah den Gryphon bereits am Fluss.", "No. 1 with a listed synonym"),
        ("Ein Herr stand am Strom.", "Made from earlier candidates"),
    ],
)
def test_what_it_is_made_of_is_read_back_from_its_text(text, said):
    choice = Choice(Text("The man already saw the Gryphon by the river."), OFFERED)
    assert makeup(choice, Text(text), "en", "de") == said


def test_a_candidate_that_is_nearly_the_text_does_not_hide_the_two_that_make_it():
    endings = ("in einem roten Fell", "in rotem Mantel", "im roten Fell", "in einem roten Mantel")
    choice = Choice(Text("He came in a red coat."), [Candidate(Text(f"Er kam {each}.")) for each in endings])
    assert makeup(choice, Text("Er kam im roten Mantel."), "en", "de") == "No. 1 with words from 3, 4"


def test_it_keeps_the_flags_of_its_parts_and_an_unlike_text_does_not(desk, do, segment):
    assert open_flags(desk, segment) == (Flag.COPIED,)
    do(pick(desk, segment, Text("Etwas ganz anderes.")))
    assert open_flags(desk, segment) == ()


def test_a_draft_taken_from_it_follows_a_pick(desk, do, segment):
    do(take(desk, TAILORED, segment, "Tailored"))
    do(pick(desk, segment, OFFERED[1].text))
    assert desk.renderings[DRAFT][segment] == OFFERED[1].text


@pytest.mark.parametrize(("translation", "corrected"), [("Fluss", OFFERED[0].text), ("Strom", None)])
def test_it_is_held_to_the_glossary(desk, do, segment, translation, corrected):
    word = max(filter(str.isalpha, desk.renderings[SOURCE][segment].plain.split()), key=len)
    do(Change("glossary", [SetTerms((Term(word, translation, ""),))]))
    assert corrections(desk).get(segment) == corrected


def test_a_merge_keeps_it_and_each_halfs_changes_and_invents_no_score(desk, do, segment):
    tails = desk.candidates[segment + 1]
    do(change := merge(desk, segment))
    merged = desk.candidates[change.segment]
    assert desk.renderings[TAILORED][change.segment].plain.startswith(COMBINED.plain)
    assert {each.text.plain for each in merged} == {
        *(f"{head.text.plain} {tails[0].text.plain}" for head in OFFERED),
        *(f"{OFFERED[0].text.plain} {tail.text.plain}" for tail in tails),
    }


def test_jsonl_lists_it_last_with_no_score(desk, segment, tmp_path):
    finish(export(finish(save_copy(desk, tmp_path / "copy.copia")), tmp_path / "out.jsonl"))
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines())
    row = next(each for each in rows if each["id"] == segment)
    *stored, last = row["candidates"]
    assert [(each["score"], each["combined"]) for each in stored] == [(-0.2, False)] * 3
    assert (last["text"], last["score"], last["combined"]) == (COMBINED.plain, None, True)
    assert 0 < last["original"] < 1
    assert row["flags"] == last["flags"] == ["copied"]
