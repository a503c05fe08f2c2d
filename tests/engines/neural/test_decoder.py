import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from workbench.engines.neural.arithmetic import Arithmetic
from workbench.engines.neural.decoder import TorchDecoder
from workbench.engines.neural.tree import likeliest
from workbench.engines.search import BEAM, DIVERSE, TOP_K, TOP_P, Search
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError

KINDS = ["t5", "marian", "marian-separate", "m2m100", pytest.param("t5-small", marks=pytest.mark.slow)]
SEARCHES = [Search(BEAM), Search(DIVERSE, 21), Search(TOP_K, 10), Search(TOP_P, 10)]
TEXTS = ["She read it.", "The door was open.", "No."]


def sources(twin):
    return [twin.vocabulary.encode(text) for text in TEXTS]


def pieces_of(found):
    return [[each.pieces for each in hypotheses] for hypotheses in found]


def slow_beams(twin, source, groups, beams, quota, strength):
    """Diverse beam search with no cache, over every piece. A beam is (merit, log-probability, pieces)."""
    names = twin.vocabulary.target_listing
    limit = int(2.2 * len(source)) + 10 - len(twin.vocabulary.target_start)
    living, ended = [[(0.0, 0.0, ())] for _ in range(groups)], [[] for _ in range(groups)]
    for length in range(1, limit + 1):
        taken = torch.zeros(len(names))
        for group in (group for group in range(groups) if living[group]):
            odds = twin.odds(source, [pieces for _, _, pieces in living[group]])[:, -1]
            merits = torch.tensor([[merit] for merit, _, _ in living[group]]) + odds - strength * taken
            going = []
            for rank, place in enumerate(merits.flatten().topk(2 * beams).indices.tolist()):
                row, piece = divmod(place, len(names))
                _, total, pieces = living[group][row]
                total, pieces = total + float(odds[row, piece]), (*pieces, names[piece])
                if names[piece] == "</s>" or length == limit:
                    ended[group] += [(total / length, pieces)] * (rank < beams)
                elif len(going) < beams:
                    going.append((float(merits[row, piece]), total, pieces))
                    taken[piece] += 1
            living[group] = going if len(ended[group]) < quota else []
    kept = (each for group in ended for each in sorted(group, reverse=True)[:quota])
    return {tuple(piece for piece in pieces if piece != "</s>"): score for score, pieces in kept}


@pytest.mark.parametrize("kind", KINDS)
def test_scores_and_foresight_are_those_of_transformers(twins, kind):
    twin = twins(kind)
    targets = map(
        twin.vocabulary.encode_target, ["Sie las es.", "Die Tür stand den ganzen Tag offen.", "Nein."]
    )
    pairs, decoder = list(zip(sources(twin), targets, strict=True)), twin.decoder()
    for (source, target), scores in zip(pairs, decoder.score(pairs), strict=True):
        [odds] = twin.odds(source, [target])
        numbers = list(map(twin.vocabulary.target_listing.index, target))
        assert scores == pytest.approx(odds[range(len(target)), numbers].tolist(), abs=1e-3)
        assert torch.allclose(torch.tensor(decoder.foresee(source, target, 1)), odds[-2:], atol=2e-3)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("search", "shape"), [(SEARCHES[0], (1, 3, 5, 0)), (SEARCHES[1], (3, 7, 7, 0.5))])
def test_beam_searches_find_what_a_slow_search_on_transformers_finds(twins, kind, search, shape):
    twin = twins(kind)
    found = twin.decoder().decode(sources(twin), search)
    for source, hypotheses in list(zip(sources(twin), found, strict=True))[::2]:
        expected = slow_beams(twin, source, *shape)
        assert {each.pieces: each.score for each in hypotheses} == pytest.approx(expected, abs=1e-3)
        assert list(hypotheses) == sorted(hypotheses, key=lambda each: -each.score)


@pytest.mark.parametrize("kind", KINDS)
def test_beginnings_of_different_lengths_go_on_with_the_likeliest_pieces(twins, kind):
    twin = twins(kind)
    pairs = list(
        zip(sources(twin), map(twin.vocabulary.encode_target, ["Sie", "Die Tür war", ""]), strict=True)
    )
    for (source, begun), rest in zip(pairs, twin.decoder().complete(pairs, most=8), strict=True):
        best = twin.odds(source, [[*begun, *rest]])[0, len(begun) : -1].argmax(1)
        assert rest == tuple(twin.vocabulary.target_listing[number] for number in best)
        assert len(rest) == 8 or rest[-1] == "</s>"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("search", SEARCHES[2:])
def test_samples_keep_to_their_pieces_and_carry_their_true_scores(twins, kind, search):
    twin = twins(kind)
    for source, hypotheses in zip(sources(twin), twin.decoder().decode(sources(twin), search), strict=True):
        assert hypotheses
        for each in hypotheses:
            pieces = [*each.pieces, *["</s>"] * each.finished]
            odds = twin.odds(source, [pieces])[0, :-1]
            drawn = odds[range(len(pieces)), list(map(twin.vocabulary.target_listing.index, pieces))]
            likelier = odds > drawn[:, None] + 1e-4
            assert each.score == pytest.approx(float(drawn.mean()), abs=1e-3)
            assert (
                likelier.sum(1).max() < 10
                if search.kind == TOP_K
                else (odds.exp() * likelier).sum(1).max() < 0.9
            )


@pytest.mark.parametrize("kind", [TOP_K, TOP_P])
def test_first_pieces_are_drawn_as_often_as_the_model_says(twins, kind):
    twin = twins("marian")
    source, decoder = ["</s>"], twin.decoder()
    chances, numbers = twin.odds(source, [[]])[0, 0].exp().sort(descending=True)
    count = 10 if kind == TOP_K else int((chances.cumsum(0) < 0.9).sum()) + 1
    found = [each for seed in range(12) for each in decoder.decode([source], Search(kind, 50, seed))[0]]
    drawn = Counter((*each.pieces, "</s>")[0] for each in found)
    shares = torch.tensor([drawn[twin.vocabulary.target_listing[number]] for number in numbers[:count]])
    assert shares.sum() == len(found)
    assert (
        (shares / len(found)).cumsum(0) - chances[:count].cumsum(0) / chances[:count].sum()
    ).abs().max() < 0.07


@pytest.mark.parametrize("search", SEARCHES)
def test_a_result_depends_on_neither_batch_nor_thread_nor_shared_rows(twins, search, monkeypatch):
    twin = twins("t5")
    decoder = twin.decoder(shortlist=twin.vocabulary.target_listing[::2])
    together = pieces_of(decoder.decode(sources(twin), search))
    with ThreadPoolExecutor(2) as pool:
        assert (
            pieces_of(pool.map(lambda source: decoder.decode([source], search)[0], sources(twin))) == together
        )
    monkeypatch.setattr(Arithmetic, "on_host", False)  # the path that a GPU takes
    assert pieces_of(decoder.decode(sources(twin), search)) == together


def test_samples_in_int8_do_not_depend_on_their_batch(t5):
    vocabulary = Vocabulary(t5, "en", "de")
    decoder = TorchDecoder(t5.folder, t5.max_pieces)
    texts = ["The ferryman grumbled at the drizzle all the way over, and nobody heeded him.", *TEXTS]
    sentences, search = list(map(vocabulary.encode, texts)), Search(TOP_K, 10)
    alone = [decoder.decode([sentence], search)[0] for sentence in sentences]
    assert pieces_of(decoder.decode(sentences, search)) == pieces_of(alone)


def test_another_seed_gives_other_samples(twins):
    twin = twins("marian")
    first, second = (twin.decoder().decode(sources(twin), Search(TOP_K, 10, seed)) for seed in (0, 1))
    assert pieces_of(first) != pieces_of(second)


def test_a_shortlist_leaves_each_sentence_its_own_pieces_and_no_others(twins):
    twin = twins("marian")
    listed = ["<pad>"]
    found = twin.decoder(shortlist=listed).decode(sources(twin), Search(TOP_P, 10))
    for source, hypotheses in zip(sources(twin), found, strict=True):
        unlisted = {piece for each in hypotheses for piece in each.pieces} - set(listed)
        assert unlisted
        assert unlisted <= set(source)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("device", ["cpu", Arithmetic(torch.device("cpu"), torch.bfloat16)])
def test_quicker_arithmetic_keeps_a_sample_near_its_true_score(twins, kind, device):
    twin = twins(kind)
    source = sources(twin)[1]
    [[best, *_]] = twin.decoder(device).decode([source], Search(TOP_K))
    [exact] = twin.decoder().score([(source, [*best.pieces, *["</s>"] * best.finished])])
    assert best.score == pytest.approx(sum(exact) / len(exact), abs=0.06)


def test_running_out_of_memory_shrinks_the_batch_and_loses_only_what_cannot_fit(twins, monkeypatch):
    twin = twins("marian")
    decoder, attend = twin.decoder(), torch.nn.functional.scaled_dot_product_attention
    first, longest, last = pieces_of(decoder.decode(sources(twin), Search(BEAM)))

    def cramped(queries, *others, **settings):
        if len(queries) > 1 or queries.shape[2] == len(sources(twin)[1]):
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return attend(queries, *others, **settings)

    monkeypatch.setattr(torch.nn.functional, "scaled_dot_product_attention", cramped)
    assert longest
    assert pieces_of(decoder.decode(sources(twin), Search(BEAM))) == [first, [], last]


def test_a_source_too_long_for_the_model_gets_nothing_and_spoils_no_other(twins):
    twin = twins("marian")
    found = twin.decoder().decode([["<unk>"] * 129, ["<unk>"] * 128, []], Search(BEAM))
    assert list(map(bool, found)) == [False, True, False]


def test_an_unknown_search_is_refused_by_name(twins):
    with pytest.raises(CopiaError, match="no search called 'best'"):
        twins("marian").decoder().decode([], Search("best"))


@pytest.mark.parametrize("count", [1, 22, 200, 5000])
def test_folding_finds_the_same_pieces_as_topk(count):
    odds = torch.randn(9, 4096, generator=torch.Generator().manual_seed(count))
    values, columns = likeliest(odds, count)
    assert torch.equal(values, odds.topk(min(count, 4096)).values)
    assert torch.equal(values, odds.gather(1, columns))


def test_the_package_imports_no_library_but_torch_and_numpy():
    script = (
        "import sys, numpy, torch; before = set(sys.modules); import workbench.engines.neural.decoder;"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["workbench"]
