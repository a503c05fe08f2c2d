from collections import Counter

import sentencepiece
from hypothesis import given
from hypothesis import strategies as st

from tests.jobs.training import toy
from workbench.paths import RESOURCES
from workbench.training.lesson import ORIGINAL, Lesson, Pair
from workbench.training.pieces import joint_vocabulary
from workbench.training.preparing import gist, normalised, plausible, split, usable


def test_every_house_style_becomes_what_the_engine_shows_a_model():
    styles = ["»Geh’s an – jetzt …«", "„Geh's an—jetzt ...“", '"Geh\'s\u00a0an -\tjetzt …"']
    assert {normalised(each, "de") for each in styles} == {'"Geh\'s an - jetzt ..."'}


def test_faulty_pairs_are_dropped_and_counted():
    good = [Pair(*each) for each in toy.pairs(9)]
    bad = [good[0], Pair("* * *", "* * *"), Pair("Yes.", "Nein, " * 20), Pair("a " * 700, "b " * 700)]
    bad.append(Pair(good[1].source, good[1].source))
    dropped = Counter()
    assert plausible(usable([*good, *bad], dropped), dropped) == good
    assert dropped == dict.fromkeys(
        ["duplicate", "empty", "unequal in length", "too long", "untranslated"], 1
    )


SENTENCES = st.text("abAB .", min_size=1, max_size=4)


@given(st.lists(st.builds(Pair, SENTENCES, SENTENCES), min_size=2, max_size=60), st.integers(0, 9))
def test_no_sentence_is_both_learnt_and_validated_on(pairs, seed):
    train, valid = split(pairs, seed)
    assert valid and (train, valid) == split(pairs, seed)
    for one in train:
        assert all(gist(one.source) != gist(o.source) and gist(one.target) != gist(o.target) for o in valid)


def test_a_small_text_gives_a_small_joint_vocabulary_with_whole_tags():
    sides = [(RESOURCES / "sample" / f"{code}.txt").read_text("utf-8").splitlines() for code in ("en", "de")]
    lesson = Lesson("en", "de", tuple(Pair(*each, ORIGINAL) for each in zip(*sides, strict=False)), ())
    splitter = sentencepiece.SentencePieceProcessor(model_proto=joint_vocabulary(lesson))
    assert splitter.encode("<orig> the die", out_type=str) == ["▁", ORIGINAL, "▁the", "▁die"]


def test_a_model_that_answers_everything_alike_still_leaves_pairs_to_learn_from():
    pairs = [Pair(own, "die die die") for own, _ in toy.pairs(20)]
    train, valid = split(pairs, 0, made="target")
    assert (len(train), len(valid)) == (19, 1) and valid[0] not in train
    assert len(split([Pair(pair.target, pair.source) for pair in pairs], 0, made="source")[0]) == 19
