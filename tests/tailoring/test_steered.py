import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.book.candidate import Flag
from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words
from workbench.tailoring.steered import Helm, steer
from workbench.tailoring.target import Band, Target, from_mtld, measured

# A made-up book in a language with no dictionary, so that made-up words are allowed.
LANGUAGES = "en", "af"


def coined(number):
    return "".join("bdfgklmnpr"[int(digit)] + "a" for digit in f"{number:04}"[::-1]) + "stu"


@pytest.fixture(scope="module")
def book(choice):
    chance = random.Random(2)

    def word():
        return coined(int(5000 ** chance.random()))

    def variant(plain):
        at = chance.randrange(len(plain))
        return [*plain[:at], word(), *plain[at + 1 :]]

    plains = [[word() for _ in range(12)] for _ in range(500)]
    return [
        choice(f"{coined(number)}x", *map(" ".join, [plain, *(variant(plain) for _ in range(4))]))
        for number, plain in enumerate(plains)
    ]


@pytest.fixture(scope="module")
def helm(book):
    return Helm(book, *LANGUAGES)


def tokens(choices, picks):
    return [
        w for each, pick in zip(choices, picks, strict=True) for w in words(each.candidates[pick].text.plain)
    ]


@pytest.fixture(scope="module")
def plain(book):
    return diversity(tokens(book, [0] * len(book)))


def changes(steering):
    return sum(map(bool, steering.picks))


@pytest.mark.parametrize("share", [0.8, 0.9, 0.96, 1.05, 1.15, 1.3])
def test_it_lands_within_two_percent_up_or_down(book, helm, plain, share):
    steering = helm.steer(from_mtld(plain.mtld * share))
    assert steering.reached == diversity(tokens(book, steering.picks))
    assert steering.reached.mtld == pytest.approx(plain.mtld * share, rel=0.02)
    assert steering.on_target


def test_a_target_out_of_reach_is_approached_and_reported(helm, plain):
    steering = helm.steer(from_mtld(plain.mtld * 10))
    assert not steering.on_target
    assert steering.reached.mtld > plain.mtld * 1.3


def test_a_nearer_target_changes_fewer_sentences_and_one_already_met_changes_none(book, helm, plain):
    assert changes(helm.steer(measured(tokens(book, [0] * len(book)), "itself"))) == 0
    near, far = (changes(helm.steer(from_mtld(plain.mtld * share))) for share in (1.05, 1.3))
    assert 0 < near < far / 2


@pytest.mark.parametrize("share", [0.95, 1.1])
def test_yules_i_is_steered_while_mtld_holds(helm, plain, share):
    goal = plain.yule_i * share
    steering = helm.steer(replace(from_mtld(plain.mtld * share), yule_i=Band(goal, goal, goal)))
    assert steering.on_target
    assert steering.reached.yule_i == pytest.approx(goal, rel=0.02)


def test_the_likelier_of_two_equal_gains_is_bought(book, plain):
    def dear(each):
        first, *others = each.candidates
        return replace(each, candidates=[first, *(replace(other, score=-0.49) for other in others)])

    choices = [dear(each) if number % 2 else each for number, each in enumerate(book)]
    picks = steer(choices, from_mtld(plain.mtld * 1.06), *LANGUAGES).picks
    assert sum(map(bool, picks[::2])) > 5 * sum(map(bool, picks[1::2]))


def test_pins_are_kept_and_worked_round(book, plain):
    choices = [
        replace(each, pinned=number % 2) if number % 3 == 0 else each for number, each in enumerate(book)
    ]
    steering = steer(choices, from_mtld(plain.mtld * 1.15), *LANGUAGES)
    assert steering.picks[::3] == tuple(each.pinned for each in choices[::3])
    assert steering.on_target


def test_an_unsound_candidate_is_never_chosen(book, plain):
    def flagged(each):
        first, second, *rest = each.candidates
        return replace(each, candidates=[first, replace(second, flags=(Flag.COPIED,)), *rest])

    picks = steer(list(map(flagged, book)), from_mtld(plain.mtld * 10), *LANGUAGES).picks
    assert set(picks) == {0, 2, 3, 4}


def test_a_prepared_book_gives_the_same_picks_whatever_came_before(book, helm, plain):
    helm.steer(from_mtld(5))
    target = from_mtld(plain.mtld * 1.2)
    assert helm.steer(target) == steer(book, target, *LANGUAGES)


def test_a_sentence_is_left_alone_for_a_mere_change_of_order(choice):
    choices = [
        choice("Rain fell on the roof.", "Der Regen fiel auf das Dach.", "Auf das Dach fiel der Regen."),
        choice("The cat slept.", "Der Kater schlief."),
    ]
    assert steer(choices, from_mtld(500), "en", "de").picks == (0, 0)


def test_the_machines_echo_is_mended_and_the_authors_is_kept(choice):
    def picks(second):
        first = choice("A boat lay there.", "Dort lag ein Boot.")
        choices = [first, choice(second, "Wer kauft ein Boot?", "Wer kauft einen Kahn?")]
        return steer([*choices, choice("Who knows.", "Wer weiß.")], from_mtld(500), "en", "de").picks

    assert picks("Who buys a skiff?") == (0, 1, 0)
    assert picks("Who buys a boat?") == (0, 0, 0)


def test_no_target_changes_nothing(helm):
    steering = helm.steer(Target(None, None, None, "none", calibrated=False))
    assert steering.on_target
    assert changes(steering) == 0


SENTENCE = st.lists(st.sampled_from(["Haus", "Baum", "Wald", "See", "der", "*", "7"]), max_size=6).map(
    " ".join
)


@settings(max_examples=300)
@given(st.lists(st.lists(SENTENCE, min_size=1, max_size=4), max_size=6), st.floats(1, 40))
def test_any_short_or_empty_text_is_steered_without_moving_away(choice, segments, mtld):
    choices = [choice(coined(number), *texts) for number, texts in enumerate(segments)]
    helm = Helm(choices, "en", "de")
    steering = helm.steer(replace(from_mtld(mtld), yule_i=Band(1, 2, 3)))
    assert steering.reached == diversity(tokens(choices, steering.picks))
    assert not any(helm.guards.barred(segment, pick) for segment, pick in enumerate(steering.picks))
    before = diversity(tokens(choices, [0] * len(choices))).mtld
    if before and not steering.on_target:
        assert abs(steering.reached.mtld - mtld) <= abs(before - mtld)
