import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.book.candidate import Candidate, Flag
from workbench.book.glossary import Term
from workbench.book.text import Mark, MarkKind, Text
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


def tokens(texts):
    return [word for text in texts for word in words(text.plain)]


def firsts(choices):
    return [each.candidates[0].text for each in choices]


@pytest.fixture(scope="module")
def plain(book):
    return diversity(tokens(firsts(book)))


def changes(steering):
    return [change for own in steering.changes.values() for change in own]


def richest(choices, language="de"):
    return [text.plain for text in steer(choices, from_mtld(5000), "en", language).texts]


@pytest.mark.parametrize("share", [0.8, 0.9, 0.96, 1.05, 1.15, 1.3])
def test_it_lands_within_two_percent_up_or_down(helm, plain, share):
    steering = helm.steer(from_mtld(plain.mtld * share))
    assert steering.reached == diversity(tokens(steering.texts))
    assert steering.reached.mtld == pytest.approx(plain.mtld * share, rel=0.02)
    assert steering.on_target


def test_a_target_out_of_reach_is_approached_and_reported(helm, plain):
    steering = helm.steer(from_mtld(plain.mtld * 10))
    assert not steering.on_target
    assert steering.reached.mtld > plain.mtld * 1.3


def test_a_nearer_target_changes_less_and_one_already_met_changes_nothing(book, helm, plain):
    assert not helm.steer(measured(tokens(firsts(book)), "itself")).changes
    near, far = (len(changes(helm.steer(from_mtld(plain.mtld * share)))) for share in (1.05, 1.3))
    assert 0 < near < far / 2


@pytest.mark.parametrize(("mtld", "yule"), [(0.95, 0.95), (1.1, 1.1), (1, 1.08), (1.02, 0.95)])
def test_yules_i_is_steered_while_mtld_holds(helm, plain, mtld, yule):
    goal = plain.yule_i * yule
    steering = helm.steer(replace(from_mtld(plain.mtld * mtld), yule_i=Band(goal, goal, goal)))
    assert steering.on_target
    assert steering.reached.yule_i == pytest.approx(goal, rel=0.02)


def test_the_likelier_of_two_equal_gains_is_bought(book, plain):
    def dear(each):
        first, *others = each.candidates
        return replace(each, candidates=[first, *(replace(other, score=-0.49) for other in others)])

    choices = [dear(each) if number % 2 else each for number, each in enumerate(book)]
    odd = [c.segment % 2 for c in changes(steer(choices, from_mtld(plain.mtld * 1.06), *LANGUAGES))]
    assert odd.count(0) > 5 * odd.count(1)


def test_a_classifier_that_the_user_gives_pulls_toward_its_words(book, plain):
    class Voice:
        def logits(self, texts):
            return [sum(word.startswith(("b", "d", "f")) for word in text.split()) for text in texts]

    def liked(classifier):
        made = changes(steer(book, from_mtld(plain.mtld * 1.1), *LANGUAGES, classifier))
        return sum(Voice().logits([each.new for each in made])) / len(made)

    assert liked(Voice()) > 1.5 * liked(None)


def test_a_chapter_that_is_plain_in_the_source_stays_plainer(book, plain):
    def chaptered(plain_one):
        def source(number):
            kinds = 25 if number // 250 == plain_one else 3000
            return Text(
                " ".join(coined(7 * (12 * number + k) % kinds) for k in range(12)) + f" x{coined(number)}"
            )

        return [replace(each, source=source(k), chapter=k // 250) for k, each in enumerate(book)]

    for plain_one in (0, 1):
        made = changes(steer(chaptered(plain_one), from_mtld(plain.mtld * 1.1), *LANGUAGES))
        assert 0 <= sum(each.segment // 250 == plain_one for each in made) < len(made) / 5


def test_pins_are_kept_and_worked_round(book, plain):
    choices = [
        replace(each, pinned=number % 2) if number % 3 == 0 else each for number, each in enumerate(book)
    ]
    steering = steer(choices, from_mtld(plain.mtld * 1.15), *LANGUAGES)
    assert steering.texts[::3] == tuple(each.candidates[each.pinned].text for each in choices[::3])
    assert steering.on_target


def test_an_unsound_candidate_is_never_drawn_on(book, plain):
    def flagged(each):
        first, second, *rest = each.candidates
        return replace(each, candidates=[first, replace(second, flags=(Flag.COPIED,)), *rest])

    made = changes(steer(list(map(flagged, book)), from_mtld(plain.mtld * 10), *LANGUAGES))
    assert {each.candidate for each in made} == {2, 3, 4}


def test_a_prepared_book_gives_the_same_text_whatever_came_before(book, helm, plain):
    helm.steer(from_mtld(5))
    target = from_mtld(plain.mtld * 1.2)
    assert helm.steer(target).texts == steer(book, target, *LANGUAGES).texts


def test_two_candidates_changes_are_combined_and_the_emphasis_keeps_its_words(choice):
    def marked(text):
        return Text(text, (Mark(MarkKind.EMPHASIS, text.index("lelike"), text.index("lelike") + 6),))

    first = choice("One two three.", "groot hond kleine katte slaap")
    second = choice("Four five six.", "groot mooi lelike dorp katte")
    others = "reuse mooi lelike dorp katte", "groot mooi lelike dorp muise"
    texts = [second.candidates[0].text.plain, *others]
    second = replace(second, candidates=[Candidate(marked(text), -0.3, 10) for text in texts])
    third = choice("Seven.", "mooi dorp hond slaap hond slaap")
    steering = steer([first, second, third], from_mtld(5000), *LANGUAGES)
    assert steering.texts[1] == marked("reuse mooi lelike dorp muise")


def test_a_sentence_is_left_alone_for_a_mere_change_of_order(choice):
    choices = [
        choice("Rain fell on the roof.", "Der Regen fiel auf das Dach.", "Auf das Dach fiel der Regen."),
        choice("The cat slept.", "Der Kater schlief."),
    ]
    assert richest(choices) == [text.plain for text in firsts(choices)]


def test_the_machines_echo_is_mended_and_the_authors_is_kept(choice):
    def second(source):
        first = choice("A shop stood there.", "Dort stand ein Laden.")
        choices = [first, choice(source, "Wer kauft ein Laden?", "Wer kauft ein Geschäft?")]
        return richest([*choices, choice("Who knows.", "Wer weiß.")])[1]

    assert second("Who buys a store?") == "Wer kauft ein Geschäft?"
    assert second("Who buys a shop?") == "Wer kauft ein Laden?"


@pytest.fixture
def hasty(choice):
    return [
        choice("He ran quickly to the mill.", "Er lief schnell zur Mühle."),
        choice("The mill was shut.", "Die Mühle war zu."),
        choice("Night came.", "Die Nacht kam."),
        choice("She ate her soup quickly.", "Sie aß schnell ihre Suppe."),
    ]


def test_a_listed_synonym_mends_an_echo_that_no_candidate_does(hasty):
    assert " ".join(richest(hasty)).count("schnell") == 1


def test_a_listed_synonym_never_replaces_a_glossary_term(hasty):
    held = [replace(each, terms=(Term("quickly", "schnell"),)) for each in hasty]
    assert " ".join(richest(held)).count("schnell") == 2


def test_an_address_is_no_place_for_a_synonym(hasty, choice):
    link = choice("See http://a.example/quickly now.", "Siehe http://a.example/schnell hier.")
    assert richest([*hasty, link])[-1] == "Siehe http://a.example/schnell hier."


def test_a_short_text_gets_no_poorer_for_a_higher_target(book):
    helm = Helm(book[:60], *LANGUAGES)
    low, plain, high = helm.reach()
    assert low < plain < high
    for share in (0.3, 0.6, 0.9):
        assert helm.steer(from_mtld(plain + share * (high - plain))).on_target


def test_no_target_changes_nothing(helm):
    steering = helm.steer(Target(None, None, None, "none", calibrated=False))
    assert steering.on_target
    assert not steering.changes


SENTENCE = st.lists(st.sampled_from(["Haus", "Baum", "Wald", "See", "der", "*", "7"]), max_size=6).map(
    " ".join
)


@settings(max_examples=300)
@given(
    st.lists(st.lists(SENTENCE, min_size=1, max_size=4), max_size=6),
    st.floats(1, 40),
    st.sampled_from(["de", "af"]),
)
def test_any_short_or_empty_text_is_steered_without_moving_away(choice, segments, mtld, language):
    choices = [choice(coined(number), *texts) for number, texts in enumerate(segments)]
    helm = Helm(choices, "en", language)
    steering = helm.steer(replace(from_mtld(mtld), yule_i=Band(1, 2, 3)))
    assert steering.reached == diversity(tokens(steering.texts))
    assert all(map(helm.guards.allows, changes(steering)))
    before = diversity(tokens(firsts(choices))).mtld
    if before and not steering.on_target:
        assert abs(steering.reached.mtld - mtld) <= abs(before - mtld)


def test_a_long_books_rough_reach_is_near_its_exact_one_and_then_gives_way_to_it(choice):
    chance = random.Random(3)
    sentences = [[coined(int(5000 ** chance.random())) for _ in range(13)] for _ in range(2200)]
    helm = Helm(
        [
            choice(f"{coined(number)}x", " ".join(each[:12]), " ".join([*each[:11], each[12]]))
            for number, each in enumerate(sentences)
        ],
        *LANGUAGES,
    )
    rough, exact = helm.reach(rough=True), helm.reach()
    assert rough != exact
    assert rough[0] < rough[1] < rough[2]
    assert rough == pytest.approx(exact, rel=0.05)
    assert helm.reach(rough=True) == exact
