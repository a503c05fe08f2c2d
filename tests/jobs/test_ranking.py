import json
import random
import shutil
from contextlib import closing

import pytest

from workbench.engines.search import Search
from workbench.errors import CopiaError
from workbench.jobs.aim import Aim
from workbench.jobs.demo import SAMPLE
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.dial import Dial, planned
from workbench.jobs.export import export
from workbench.jobs.tailor import tailor
from workbench.jobs.translate import Options, translate
from workbench.progress import finish
from workbench.project.runs import Recipe, Run
from workbench.tailoring.classifier import SHIPPED, classifier_for

T5 = "google-t5/t5-small"


@pytest.fixture
def own(tmp_path):
    return shutil.copy(SHIPPED / "de.npz", tmp_path / "own.npz")


def shelf_of(folder, vocabularies, length=4000):
    """Books of made-up words, each drawn evenly from a vocabulary of the given size."""
    folder.mkdir()
    rng, syllables = random.Random(0), [a + b for a in "bdfgklmnprst" for b in "aeiou"]
    words = [a + b + c for a in syllables for b in syllables for c in syllables[:20]]
    for size in vocabularies:
        lines = (" ".join(rng.choices(words[:size], k=20)).capitalize() + "." for _ in range(length // 20))
        (folder / f"{size}.txt").write_text("\n\n".join(lines))
    return folder


def exported(project):
    finish(export(project, path := project.with_suffix(".jsonl")))
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(("rank", "extreme"), [(1, max), (2, min)])
def test_a_fixed_rank_follows_the_exported_probabilities_of_the_likeliest(project, rank, extreme):
    assert finish(tailor(project, rank=rank, candidates=2)).changed
    for row in exported(project):
        sound = [each for each in row["candidates"] if set(each["flags"]) <= {"unplaced-mark"}]
        if sound:
            sound.sort(key=lambda each: -each["score"])
            likeliest = {each["text"]: each["original"] for each in sound[:2]}
            assert likeliest[row["tailored"]] == extreme(likeliest.values())


def test_the_user_is_told_the_lexdiv_the_bin_and_where_to_get_the_papers_candidates(project):
    outcome = finish(tailor(project, method="ranked"))
    place, (told, advice) = outcome.aim.place, outcome.remarks
    assert f"LexDiv {place.lexdiv:.2f}" in told
    assert f"bin {outcome.rank.rank} and rank {place.bin(outcome.rank.among)} of" in told
    assert "translate --method ranked" in advice


@pytest.mark.parametrize(("vocabularies", "rank"), [((20, 30, 40), 1), ((20_000, 40_000, 60_000), 2)])
def test_the_users_own_shelf_sets_the_rank_and_is_remembered(project, tmp_path, vocabularies, rank):
    folder = shelf_of(tmp_path / "shelf", vocabularies)
    shutil.copy(SAMPLE, folder)
    (folder / "notes.txt").write_text("To read next.")
    (folder / "broken.epub").write_bytes(b"\0\1")
    notices = " ".join(step.notice for step in tailor(project, shelf=folder))
    assert "notes.txt" in notices
    assert "broken.epub" in notices
    outcome = finish(tailor(project, method="ranked", candidates=2))
    assert (outcome.rank.rank, outcome.aim.place.books) == (rank, 4)
    assert finish(tailor(project, shelf="shipped")).aim.place.books > 20


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rank": 0}, "no rank 0"),
        ({"rank": 3, "candidates": 2}, "no rank 3"),
        ({"candidates": 0}, "not 0"),
        ({"candidates": 40}, "--candidates 40"),
        ({"method": "steered", "rank": 1}, "--method ranked"),
        ({"shelf": "nowhere"}, "no folder"),
        ({"method": "plain", "classifier": "nowhere"}, "no classifier"),
        ({"classifier": SHIPPED / "fr.npz"}, "French"),
    ],
)
def test_settings_that_cannot_be_met_are_refused_and_change_nothing(project, settings, cause):
    before = finish(open_desk(project))
    with pytest.raises(CopiaError, match=cause):
        finish(tailor(project, **settings))
    after = finish(open_desk(project))
    assert (after.aim, after.renderings) == (before.aim, before.renderings)


@pytest.mark.parametrize(
    ("source", "target", "way_out"), [("it", "de", "--shelf FOLDER"), ("en", "ro", "copia train classifier")]
)
def test_a_language_with_no_shelf_or_classifier_is_refused_before_any_work(story, source, target, way_out):
    job = translate(
        story, story.with_suffix(".copia"), source=source, target=target, options=Options(method="ranked")
    )
    with pytest.raises(CopiaError, match=way_out):
        finish(job)
    assert list(story.parent.iterdir()) == [story]


@pytest.mark.parametrize(
    ("options", "last", "expected"),
    [
        ({}, None, (Search().kind, Search().candidates)),
        ({"candidates": 7}, None, ("beam", 7)),
        ({"method": "ranked"}, None, ("wide", 20)),
        ({"rank": 2}, ("beam", 5), ("wide", 20)),
        ({"method": "ranked", "search": "beam", "candidates": 5}, ("top-k", 10), ("wide", 5)),
        ({"method": "ranked"}, ("top-k", 8), ("top-k", 8)),
        ({"search": "diverse"}, ("beam", 5), ("diverse", 21)),
        ({"search": "top-p"}, None, ("top-p", 10)),
        ({"method": "steered"}, ("wide", 20), ("wide", 20)),
    ],
)
def test_the_search_follows_the_method_and_the_project(options, last, expected):
    run = last and Run(1, "plain", "", "", Recipe(T5, "", *last, 0))
    search = Options(**options).search_after(run)
    assert (search.kind, search.candidates) == expected


def test_translating_a_ranked_project_again_keeps_its_candidates_and_its_rank(project):
    chosen = finish(tailor(project, rank=2, candidates=2))
    again = finish(translate(project))
    assert (again.aim, again.tailored) == (chosen.aim, chosen.tailored)


def test_a_ranked_run_that_is_stopped_is_still_ranked_when_taken_up_again(story):
    path = story.with_suffix(".copia")
    with closing(
        translate(story, path, source="en", target="de", options=Options(T5, method="ranked"))
    ) as job:
        next(step for step in job if step.stage == "Translating")
    outcome = finish(translate(path))
    assert (outcome.rank.rank, outcome.rank.among) == (10, 20)
    assert "no LexDiv" in outcome.remarks[-1]
    assert max(len(row["candidates"]) for row in exported(path)) > 10


def test_the_open_book_is_ranked_as_the_command_ranks_it(project):
    desk = finish(open_desk(project))
    plan = finish(planned(desk, Aim("ranked")))
    outcome = finish(tailor(project, method="ranked"))
    assert (desk.renderings["tailored"] | plan.texts, plan.aim) == (outcome.tailored, outcome.aim)


def test_the_classifier_stays_with_the_project_through_the_dial_and_other_methods(project, own):
    finish(tailor(project, method="ranked", classifier=own))
    assert Dial().plan(finish(open_desk(project)), "auto").aim.classifier == str(own)
    assert finish(tailor(project, method="plain")).aim.classifier == str(own)
    assert finish(tailor(project, classifier="shipped")).aim.classifier is None


def test_a_project_whose_classifier_has_gone_opens_and_exports_but_is_not_tailored_without_it(project, own):
    aim = finish(tailor(project, classifier=own)).aim
    first = exported(project)[3]["candidates"][0]
    assert [first["original"]] == pytest.approx(classifier_for("de").probabilities([first["text"]]))
    own.unlink()
    desk = finish(open_desk(project))
    assert desk.aim == aim
    assert Dial().reasons(desk, 4)
    assert exported(project)[3]["candidates"][0] == first | {"original": None}
    for attempt in (lambda: finish(tailor(project)), lambda: Dial().plan(desk, "auto")):
        with pytest.raises(CopiaError, match="--classifier shipped"):
            attempt()
