from concurrent.futures import ThreadPoolExecutor

import pytest

from workbench.engines.neural.arithmetic import Arithmetic

KINDS = ["t5", "marian", "marian-separate", "m2m100", pytest.param("t5-small", marks=pytest.mark.slow)]
TEXTS = [
    "She read it.",
    "The door was open.",
    "No.",
    "The ferryman grumbled at the drizzle, and nobody heeded him.",
]


def sources(twin):
    return [twin.vocabulary.encode(text) for text in TEXTS]


def anything(*_):
    return True


@pytest.mark.parametrize("kind", KINDS)
def test_exploring_gives_the_greedy_translations(taught, kind):
    twin = taught(kind)
    decoder = twin.decoder(shortlist=twin.vocabulary.target_listing[::2] if kind == "marian" else ())
    explored = decoder.explore(sources(twin)).hypotheses
    greedy = decoder.complete([(source, ()) for source in sources(twin)])
    assert [each.pieces + ("</s>",) * each.finished for [each] in explored] == greedy


@pytest.mark.parametrize("kind", KINDS)
def test_a_forks_loss_is_what_scoring_its_pieces_gives(taught, kind):
    twin = taught(kind)
    decoder, checked = twin.decoder(), 0
    exploration = decoder.explore(sources(twin))
    for source, [greedy], forks in zip(
        sources(twin), exploration.hypotheses, exploration.forks(anything), strict=True
    ):
        assert greedy.finished or not forks
        for fork in forks:
            replaced = greedy.pieces[fork.start : fork.stop]
            rejoined = len(fork.pieces) > 2 and fork.pieces[-2:] == replaced[-2:]
            spans = [(*greedy.pieces[: fork.start], *pieces, "</s>") for pieces in (replaced, fork.pieces)]
            ours, theirs = decoder.score([(source, span) for span in spans])
            losses = [sum(ours[:-1]) - sum(theirs[:-1])] * rejoined
            losses += [sum(ours) - sum(theirs)] * (fork.stop == len(greedy.pieces))
            assert any(fork.loss == pytest.approx(loss, abs=1e-3) for loss in losses)
            assert fork.pieces[0] != replaced[0]
            checked += 1
    assert checked


def test_a_fork_goes_only_as_far_as_it_is_viable(taught):
    twin = taught("t5")
    exploration, asked = twin.decoder().explore(sources(twin)), []
    every = exploration.forks(anything)
    chosen = max(range(len(every)), key=lambda index: len(every[index]))

    def viable(sentence, start, pieces, lag):
        asked.append((sentence, len(pieces)))
        return sentence == chosen

    found = exploration.forks(viable)
    assert [fork.pieces for fork in found[chosen]] == [fork.pieces for fork in every[chosen]]
    assert sum(map(len, found)) == len(every[chosen]) > 0
    assert {sentence for sentence, length in asked if length > 1} == {chosen}
    assert not any(exploration.forks(lambda *_: False))


def test_the_same_call_gives_the_same_forks_from_any_thread(taught):
    twin = taught("t5")
    decoder = twin.decoder("cpu")
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda each: decoder.explore(each).forks(anything), [sources(twin)] * 2)
    assert any(first)
    assert first == second


def test_forks_are_the_same_with_few_seats_and_on_the_path_that_a_gpu_takes(taught, monkeypatch):
    twin = taught("t5")

    def found():
        every = twin.decoder().explore(sources(twin)).forks(anything)
        return [[(fork.start, fork.stop, fork.pieces) for fork in forks] for forks in every]

    expected = found()
    monkeypatch.setattr("workbench.engines.neural.forks._SEATS", 2)
    monkeypatch.setattr(Arithmetic, "on_host", False)
    assert sum(map(len, expected)) > 2
    assert found() == expected


def test_a_loop_is_stopped_and_has_no_forks(twins):
    twin = twins("marian")
    exploration = twin.decoder().explore(sources(twin))
    assert not any(greedy.finished for [greedy] in exploration.hypotheses)
    assert not any(exploration.forks(anything))


def test_a_source_that_cannot_be_explored_spoils_no_other(taught):
    twin = taught("marian")
    exploration = twin.decoder().explore([["<unk>"] * 129, ["<unk>"] * 128, []])
    assert list(map(bool, exploration.hypotheses)) == [False, True, False]
    assert exploration.forks(anything)[::2] == [[], []]
    assert twin.decoder().explore([]).forks(anything) == []


def test_a_given_translation_is_retraced_and_forks_toward_the_likelier_one(taught):
    twin = taught("t5")
    decoder, sentences = twin.decoder(), sources(twin)
    exploration = decoder.explore(sentences)
    index, fork = next((k, own[0]) for k, own in enumerate(exploration.forks(anything)) if own)
    greedy = exploration.hypotheses[index][0].pieces
    other = greedy[: fork.start] + fork.pieces + greedy[fork.stop :]

    retraced = decoder.explore([sentences[index]], [other])
    assert retraced.hypotheses[0][0].pieces == other
    back = [each for each in retraced.forks(anything)[0] if each.start == fork.start]
    assert greedy[fork.start] in [each.pieces[0] for each in back]
