import pytest

from workbench.book.candidate import Candidate
from workbench.book.structure import DRAFT, TAILORED
from workbench.book.text import Mark, MarkKind, Text
from workbench.engines.search import Beginning
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.edits import SetDraft, Touched
from workbench.jobs.desk.live import LiveModel, ModelMissing, Sentence
from workbench.jobs.desk.picking import completed, pick, unseen
from workbench.progress import finish


@pytest.fixture
def desk(project):
    return finish(open_desk(project))


@pytest.mark.parametrize(
    ("draft", "confirmed", "follows"),
    [
        (lambda taken: taken, False, True),
        (lambda taken: taken, True, False),
        (lambda taken: None, False, False),
        (lambda taken: Text(), False, False),
        (lambda taken: taken.spliced(0, 0, "Ja, "), False, False),
        (lambda taken: Text(taken.plain, (Mark(MarkKind.STRONG, 0, 2),)), False, False),
    ],
)
def test_the_draft_follows_a_pick_only_while_it_is_an_untouched_candidate(desk, draft, confirmed, follows):
    segment = next(each for each in desk.order if len(desk.candidates[each]) > 1)
    first, second = (each.text for each in desk.candidates[segment][:2])
    SetDraft({segment: draft(first)}, "typed", {segment} if confirmed else set()).apply(desk, Touched())
    for edit in pick(desk, segment, second).edits:
        edit.apply(desk, Touched())
    assert desk.renderings[TAILORED][segment] == second and segment in desk.pinned
    assert desk.renderings[DRAFT].get(segment) == (second if follows else draft(first))


def test_other_punctuation_does_not_make_a_new_candidate(desk):
    segment = desk.order[3]
    plain = desk.candidates[segment][0].text.plain
    longer = Candidate(Text(plain + " Nun"))
    assert unseen(desk, segment, [desk.candidates[segment][0], longer]) == [longer]
    assert unseen(desk, segment, [Candidate(Text(plain + "!"))]) == []


def test_a_completion_keeps_the_words_on_both_sides_and_each_note_once():
    one, two = Mark(MarkKind.NOTE, 3, 3, "1"), Mark(MarkKind.NOTE, 2, 2, "2")
    draft = Text("Das Hamein", (Mark(MarkKind.STRONG, 0, 3), one))
    whole = Text("Das Haus ist alt.", (two, Mark(MarkKind.EMPHASIS, 13, 16), one.moved(17, 17)))
    text, end = completed(draft, 6, whole)
    assert (text.plain, end) == ("Das Haus ist alt. mein", 17)
    assert set(text.marks) == {*draft.marks, two, Mark(MarkKind.EMPHASIS, 13, 16)}


def test_the_live_model_never_downloads(desk, tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "empty"))
    with pytest.raises(ModelMissing, match="t5-small"):
        LiveModel().carry_on(Sentence.of(desk, desk.order[0]), Beginning(""))
    assert not (tmp_path / "empty").exists()


def test_a_closed_model_does_not_start_for_a_late_question(desk):
    model = LiveModel()
    model.close()
    assert model.translate(Sentence.of(desk, desk.order[0])) == ()
    assert not model.awake
