import pytest

from workbench.book.address import Address
from workbench.book.candidate import Candidate, Flag
from workbench.book.glossary import Term
from workbench.book.structure import Segment
from workbench.book.text import Text
from workbench.jobs.choices import choices_for


def choice(source, *texts, terms=(), pinned=None):
    candidates = [Candidate(Text(t.strip("*")), flags=(Flag.LOOP,) * t.startswith("*")) for t in texts]
    pins = {1: Text(pinned)} if pinned else {}
    segments, addresses = [Segment(1, Text(source))], {1: Address.FAMILIAR}
    return choices_for(segments, {1: candidates}, pins, terms, "en", "de", addresses=addresses)[0]


@pytest.mark.parametrize(
    ("source", "texts", "usual"),
    [
        ("You are ill.", ["Sie sind krank.", "*Du bist bist krank.", "Man ist krank.", "Du bist krank."], 3),
        ("You are ill.", ["Sie sind krank.", "Man ist krank."], 0),
        ("You are ill.", ["Man ist krank.", "Du bist krank."], 0),
        ("You are ill.", ["Sie sind krank.", "*Du bist bist krank."], 0),
        ("You are ill.", ["*Sie sind sind krank.", "*Du bist bist krank."], 1),
        ("Come here.", ["Kommen Sie her.", "Komm her."], 1),
    ],
)
def test_a_sound_candidate_in_the_wanted_form_replaces_one_in_the_other(source, texts, usual):
    assert choice(source, *texts).start == usual


def test_the_glossary_chooses_only_within_the_wanted_form():
    texts = "Du hast ein Schiff.", "Sie haben einen Kahn.", "Du hast einen Kahn."
    terms = [Term("boat", "Kahn")]
    assert choice("You have a boat.", *texts, terms=terms).usual == 2
    assert choice("You have a boat.", *texts[:2], terms=terms).usual == 0


def test_the_users_pick_stays_whatever_its_form():
    made = choice("You are ill.", "Du bist krank.", pinned="Sie sind krank.")
    assert (made.start, made.astray) == (1, {1})
