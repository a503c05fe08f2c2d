import math
import random
from dataclasses import replace
from itertools import pairwise

import pytest

from workbench.book.languages import rules
from workbench.errors import CopiaError
from workbench.formats import read_book
from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words
from workbench.tailoring.calibration import current, using
from workbench.tailoring.target import MEASURES, Pages, estimate, from_mtld, measured, refined

COMMON = rules("words", "en")["common"].split()


def prose(length, vocabulary=4000):
    chance = random.Random(0)
    ranks = (int(vocabulary ** chance.random()) for _ in range(length))
    return [COMMON[rank] if rank < len(COMMON) else str(rank) for rank in ranks]


POOR = prose(3000, 50)


@pytest.mark.parametrize("language", ["de", "fr", "nl", "es"])
def test_a_richer_source_gets_a_higher_target(language):
    plainer, richer = (estimate(prose(3000, size), POOR, "en", language) for size in (1000, 20_000))
    assert richer.calibrated
    for name in MEASURES:
        band = getattr(richer, name)
        assert band.low < band.value < band.high
        assert getattr(plainer, name).value < band.value


def test_a_shorter_text_gets_a_higher_ttr_and_a_wider_band():
    short, long = (estimate(prose(length), POOR, "en", "de") for length in (500, 50_000))
    assert short.ttr.value > 2 * long.ttr.value
    assert short.mtld.high / short.mtld.low > long.mtld.high / long.mtld.low


def test_a_plain_rendering_is_made_poorer_only_as_far_as_the_top_of_the_band():
    source = prose(3000)
    band = estimate(source, POOR, "en", "de").mtld
    renderings = [prose(3000, size) for size in range(4000, 200_000, 4000)]
    inside = next(tokens for tokens in renderings if band.value < diversity(tokens).mtld < band.high)
    assert estimate(source, inside, "en", "de").mtld.value == diversity(inside).mtld
    assert estimate(source, prose(3000, 10**9), "en", "de").mtld.value == band.high


def test_an_uncalibrated_pair_stays_near_the_plain_rendering_and_says_so():
    plain = prose(3000)
    target = estimate(prose(3000, 500), plain, "fr", "ro")
    assert not target.calibrated
    assert "French to Romanian is not calibrated" in target.basis
    assert 1 < target.mtld.value / diversity(plain).mtld < 1.1


@pytest.mark.parametrize("tokens", [[], prose(40)])
def test_a_very_short_text_has_no_estimate(tokens):
    target = estimate(tokens, tokens, "en", "de")
    assert (target.mtld, target.yule_i, target.ttr) == (None, None, None)


def test_a_calibrated_pair_has_an_estimate_before_anything_is_translated():
    assert estimate(prose(3000), [], "en", "nl") == estimate(prose(3000), POOR, "en", "nl")
    assert estimate(prose(3000), [], "fr", "ro").mtld is None


def test_the_plain_rendering_moves_the_estimate_only_for_a_model_that_was_calibrated():
    source = prose(3000)

    def bands(model):
        return [estimate(source, prose(3000, size), "en", "de", model).mtld for size in (200, 1000)]

    poorer, richer = bands("google-t5/t5-small")
    assert poorer.value < 0.9 * richer.value
    poorer, richer = bands("another/model")
    assert poorer == richer == estimate(source, [], "en", "de").mtld


def test_another_calibration_holds_only_within_its_context():
    source = prose(3000)
    with using(replace(current(), pairs={})):
        assert not estimate(source, POOR, "en", "de").calibrated
    assert estimate(source, POOR, "en", "de").calibrated


BOOK, PLAIN_BOOK = prose(20_000), prose(20_000, 1000)


def confirming(count, draft, languages=("en", "de")):
    return refined(BOOK, PLAIN_BOOK, Pages(BOOK[:count], PLAIN_BOOK[:count], draft[:count]), *languages)


@pytest.mark.parametrize("languages", [("en", "de"), ("fr", "ro")])
@pytest.mark.parametrize("vocabulary", [200, 10**6])
def test_more_confirmed_pages_draw_the_target_nearer_to_the_draft_and_narrow_it(languages, vocabulary):
    draft = prose(20_000, vocabulary)
    bands = [confirming(count, draft, languages).mtld for count in (0, 1000, 5000, 15_000)]
    misses = [abs(math.log(band.value / diversity(draft).mtld)) for band in bands]
    assert all(more < fewer for fewer, more in pairwise(misses))
    assert all(more.high / more.low < fewer.high / fewer.low for fewer, more in pairwise(bands))
    assert all(band.low < band.value < band.high for band in bands)


def test_a_wholly_confirmed_draft_is_its_own_target():
    draft = prose(20_000, 300)
    target = confirming(20_000, draft)
    for name in MEASURES:
        assert getattr(target, name).value == pytest.approx(getattr(diversity(draft), name))


def test_a_few_confirmed_lines_leave_the_estimate_and_ask_for_more():
    target = confirming(150, prose(150, 10**6))
    assert target.mtld == estimate(BOOK, PLAIN_BOOK, "en", "de").mtld
    assert "confirm 200 words" in target.basis


def test_a_measured_target_is_the_texts_own_figures():
    assert measured(["a", "b", "c", "a"], "the reference").mtld.value == pytest.approx(4.48)
    assert measured([], "the reference").mtld is None


@pytest.mark.parametrize("value", [0, -3, math.nan, math.inf])
def test_an_impossible_mtld_is_refused(value):
    with pytest.raises(CopiaError, match="positive number"):
        from_mtld(value)


@pytest.mark.slow
@pytest.mark.parametrize("length", [1_500, 15_000, 80_000])
def test_the_shipped_calibration_holds_a_published_translation_at_any_length(shared, length):
    folder = shared / "corpus/pairs/en-de/dorian-gray"
    source, human = (
        words(" ".join(segment.text.plain for segment in read_book(folder / f"{code}.txt", code).segments()))
        for code in ("en", "de")
    )
    spans = [slice(start, start + length) for start in range(0, 50_000, length)]
    results = [(estimate(source[span], POOR, "en", "de"), diversity(human[span])) for span in spans]
    for name in MEASURES:
        bands = [(getattr(target, name), getattr(found, name)) for target, found in results]
        assert sum(band.low < figure < band.high for band, figure in bands) >= 0.7 * len(bands)
