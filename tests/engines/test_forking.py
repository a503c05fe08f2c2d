import pytest
from rapidfuzz.distance import Levenshtein

from workbench.book.candidate import Flag
from workbench.book.glosses import glosses
from workbench.book.text import Text
from workbench.engines.decoder import Fork, Hypothesis
from workbench.engines.decoders import Decoders
from workbench.engines.forking import MOST_FORKS, Forking, Guide
from workbench.engines.search import BEAM, FORKS, QUICK, THOROUGH, Search
from workbench.engines.translator import Translator
from workbench.engines.vocabulary import Vocabulary

GREEDY = Hypothesis(("▁Der", "▁kleine", "▁Junge", "▁schrie", "▁nicht", "."), -0.3, finished=True)
BROKEN = "They were merry and cheerful."
SENTENCES = [
    "The old woman looked at the river for a long time.",
    "It was a strange house, and the little boy was afraid of the dark rooms.",
    "He spoke quickly; she answered with a quiet smile.",
]


@pytest.fixture(scope="module")
def guide():
    return Guide(Forking(glosses("en", "de"), "de"), "The little boy did not scream.", GREEDY)


@pytest.fixture(scope="module")
def german(t5):
    return Translator(t5, "en", "de")


def translated(translator, sentences, kind=FORKS):
    return [found for [found] in translator.translate([[Text(each)] for each in sentences], Search(kind))]


def test_a_fork_goes_on_only_toward_a_word_that_may_translate_the_source(guide):
    assert guide.viable(2, ["▁Kna"]) and guide.viable(2, ["▁Kna", "be", "▁schrie"])
    assert not guide.viable(2, ["▁Tisch"])
    assert not guide.viable(2, ["▁Kna", "uf", "▁schrie"])


def test_no_fork_begins_at_a_negation_or_at_punctuation(guide):
    assert not guide.viable(4, ["▁schrie"])
    assert not guide.viable(5, ["!"])


def test_a_fork_becomes_a_whole_translation_that_pays_its_loss(guide):
    [other] = guide.others([Fork(2, 3, ("▁Knabe",), 1.4)] * 2)
    assert "".join(other.pieces) == "▁Der▁kleine▁Knabe▁schrie▁nicht."
    assert other.score == pytest.approx(-0.3 - 1.4 / 7)


@pytest.mark.parametrize(
    "fork",
    [
        Fork(2, 3, ("▁Knabe",), 9.0),
        Fork(1, 2, ("▁kleinen",), 0.1),
        Fork(1, 3, ("▁Junge", "▁kleine"), 0.1),
        Fork(2, 6, ("▁Knabe", "▁schrie", "."), 0.1),
    ],
    ids=["unlikely", "another ending", "another order", "a lost negation"],
)
def test_a_fork_that_gives_no_other_true_word_is_dropped(guide, fork):
    assert guide.others([fork]) == []


def test_forks_are_sound_and_each_makes_one_local_change(german):
    found = translated(german, SENTENCES)
    assert sum(map(len, found)) > 2 * len(SENTENCES)
    for first, *forks in found:
        assert first.sound and all(each.sound for each in forks) and len(forks) <= MOST_FORKS
        for fork in forks:
            ours, theirs = first.text.plain.split(), fork.text.plain.split()
            edits = [step for step in Levenshtein.opcodes(ours, theirs) if step.tag != "equal"]
            assert edits and edits[-1].dest_end - edits[0].dest_start <= 7


def test_the_beam_repairs_a_clause_that_the_greedy_search_gets_wrong(t5, german):
    vocabulary = Vocabulary(t5, "en", "de")
    [[greedy]] = Decoders(t5, vocabulary).explore([vocabulary.encode(BROKEN)]).hypotheses
    assert "lustig und lustig" in vocabulary.decode(greedy.pieces)
    repaired, kept = translated(german, [BROKEN, SENTENCES[0]])
    assert repaired[0].sound and repaired[0].text.plain.count("lustig") == 1
    assert kept[0].text == translated(german, SENTENCES[:1])[0][0].text


@pytest.mark.parametrize("kind", [FORKS, QUICK])
def test_a_copied_word_stays_flagged_rather_than_become_a_look_alike(german, kind):
    [[first, *others]] = translated(german, ["He scowled at the beggar."], kind)
    assert "Beggar" in first.text.plain and first.flags == (Flag.COPIED,)
    assert not any(each.sound for each in others)


@pytest.mark.parametrize("kind", [FORKS, QUICK])
def test_a_copied_word_gives_way_to_its_translation(german, kind):
    [[first, *_]] = translated(german, ["She stood by the Gasoline Pump."], kind)
    assert "Benzinpumpe" in first.text.plain and first.sound


def test_a_word_that_the_text_does_not_repeat_gets_only_cheap_forks():
    forking, source = Forking(glosses("en", "de"), "de"), "The little boy did not scream."
    lone, recurring = (Guide(forking, source, GREEDY, {word}) for word in ("boy", "scream"))
    assert lone.viable(2, ["▁Kna"], 0.3) and not lone.viable(2, ["▁Kna"], 2.0)
    assert recurring.viable(2, ["▁Kna"], 2.0)


def test_a_pair_with_no_glosses_gets_the_beams_candidates(t5):
    romanian = Translator(t5, "en", "ro")
    found = translated(romanian, SENTENCES[:1])
    assert found == translated(romanian, SENTENCES[:1], BEAM) and found[0][1:]


def test_a_batch_gets_the_same_forks_whatever_was_translated_before_it(t5, german):
    translated(german, SENTENCES[:1])
    assert translated(german, SENTENCES[1:]) == translated(Translator(t5, "en", "de"), SENTENCES[1:])


def test_a_fork_that_only_inflects_or_reorders_takes_no_step(guide):
    assert not guide.viable(1, ["▁kleinen"])
    assert not guide.viable(2, ["▁schrie"])


def test_the_quick_effort_repairs_but_does_not_fork_or_load_torch(t5, german):
    sentences = [BROKEN, SENTENCES[0]]
    decoder = Decoders(t5, Vocabulary(t5, "en", "de"))
    repaired, sound = translated(Translator(t5, "en", "de", decoder), sentences, QUICK)
    assert repaired[0].sound and sound[0].sound and len(sound) == 1
    assert sound[0].text == translated(german, sentences)[1][0].text
    assert decoder._torch is None


def test_the_thorough_effort_keeps_the_defaults_candidates_and_adds_a_beams(german):
    usual, thorough = (translated(german, SENTENCES, kind) for kind in (FORKS, THOROUGH))
    for fewer, more in zip(usual, thorough, strict=True):
        assert more[0] == fewer[0] and set(fewer) <= set(more)
    assert sum(map(len, thorough)) > sum(map(len, usual))
