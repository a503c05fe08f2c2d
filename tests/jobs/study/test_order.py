from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from workbench.book.study import Answer, Card
from workbench.jobs.study.order import asks_paraphrase, cards

SEEDS = st.integers(0, 10**6)


@given(st.sampled_from(["ab", "abc", "abcde"]), st.integers(1, 24), SEEDS)
def test_no_system_is_read_first_more_than_another(made_up, systems, size, seed):
    study = made_up(systems, size, readers=len(systems), seed=seed)
    firsts = [cards(study, rater)[:size] for rater in study.raters.values()]
    for first in firsts:
        assert sorted(card.item for card in first) == list(range(size))
        counts = Counter(card.text[0] for card in first)
        assert max(counts.values()) - min(counts[system] for system in systems) <= 1
    assert len({card for first in firsts for card in first}) == size * len(systems)


@given(st.integers(2, 30), st.integers(0, 30), SEEDS)
def test_each_text_comes_once_and_far_from_its_other_version(made_up, size, alike, seed):
    study = made_up("ab", size, alike=alike, seed=seed)
    dealt = cards(study, study.raters["Rater A"])
    assert len(dealt) == len(set(dealt)) == 2 * size - min(alike, size)
    first = {card.item: place for place, card in enumerate(dealt[:size])}
    assert all(place - first[card.item] >= size // 2 for place, card in enumerate(dealt[size:], size))


def test_each_rater_and_seed_has_its_own_order_which_others_joining_leave_alone(made_up):
    def order(name, **how):
        study = made_up(size=12, **how)
        return tuple(card.item for card in cards(study, study.raters[name]))

    assert order("Rater A") == order("Rater A", readers=3, judges=2)
    assert len({order("Rater A"), order("Rater A", seed=1), order("Rater B", readers=2)}) == 3


def test_a_reader_paraphrases_only_what_they_have_not_met(made_up):
    study = made_up("abc", 5, judges=1)
    reader, judge = study.raters.values()
    assert [asks_paraphrase(study, reader, place) for place in range(15)] == [True] * 5 + [False] * 10
    assert not asks_paraphrase(study, judge, 0)


def test_with_one_version_a_reader_meets_each_sentence_once_but_a_judge_sees_all(made_up):
    study = made_up("abc", 5, judges=1, every_version=False)
    assert [len(cards(study, rater)) for rater in study.raters.values()] == [5, 15]


def test_a_judge_gets_finished_paraphrases_once_each(made_up):
    study = made_up(judges=1)
    reader, judge = study.raters.values()
    reader.answers[Card(0, "a0")] = Answer(5, " my  words ")
    reader.answers[Card(1, "a1")] = Answer(5, "b1")
    reader.answers[Card(2, "a2")] = Answer(None, "half writ")
    dealt = cards(study, judge)
    assert (len(dealt), Card(0, "my words") in dealt) == (9, True)
