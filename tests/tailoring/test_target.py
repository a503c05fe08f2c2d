import math
import random

import pytest

from workbench.errors import CopiaError
from workbench.formats import read_book
from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words
from workbench.tailoring.target import MEASURES, estimate, from_mtld, measured


def prose(length, vocabulary=4000):
    chance = random.Random(0)
    return [str(int(vocabulary ** chance.random())) for _ in range(length)]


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


def test_a_measured_target_is_the_texts_own_figures():
    assert measured(["a", "b", "c", "a"], "the draft").mtld.value == pytest.approx(4.48)
    assert measured([], "the draft").mtld is None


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
