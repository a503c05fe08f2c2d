import random

import numpy as np
import pytest
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.significance import PairedTest
from scipy.stats import chi2_contingency, pearsonr

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing import (
    Inputs,
    Plan,
    Units,
    Volume,
    compare,
    compare_volumes,
    keywords,
    tables,
    word_spread,
)
from workbench.jobs.comparing.inference import Estimate, half_samples, over_books
from workbench.jobs.comparing.words import log_likelihood
from workbench.metrics.figure import Sums, ratio
from workbench.progress import finish


def volume(title="Book", **texts):
    return Volume(title, "en", "de", texts, Units.LINES, (REFERENCE,) * (REFERENCE in texts))


def lines(seed, words, count=40):
    draw = random.Random(seed)
    return [" ".join("w" + "abcdefghij"[draw.randrange(words)] for _ in range(8)) for _ in range(count)]


def test_intervals_and_p_are_sacrebleus_own():
    human, one, other = lines(0, 3), lines(1, 3), lines(2, 3)
    found = finish(
        compare_volumes([volume(reference=human, one=one, other=other)], Plan(("bleu", "chrf", "ter")))
    )
    metrics = {"bleu": BLEU(), "chrf": CHRF(), "ter": TER()}
    _, theirs = PairedTest([("one", one), ("other", other)], metrics, [human], test_type="bs")()
    for key, name in ("bleu", "BLEU"), ("chrf", "chrF2"), ("ter", "TER"):
        score, expected = found.scores["other"][key], theirs[name][1]
        assert score.value == pytest.approx(expected.score)
        assert score.p == pytest.approx(expected.p_value)
        assert (score.interval[1] - score.interval[0]) / 2 == pytest.approx(expected.ci, abs=1e-3)


def test_a_system_is_no_different_from_its_copy():
    book = volume(reference=lines(0, 5), one=lines(1, 5), copy=lines(1, 5))
    scores = finish(compare_volumes([book], Plan(("bleu", "mtld"), resamples=100))).scores["copy"]
    assert [(score.p, score.closest) for score in scores.values()] == [(1, False), (1, False)]


def test_the_gap_starts_at_plain_and_the_closest_is_not_the_richest():
    book = volume(reference=["a b c d e a"], rich=["a b c d e f g h"], plain=["a a a"], near=["a b c d"])
    found = finish(compare_volumes([book], Plan(("types",))))
    assert found.systems == ["rich", "plain", "near"]
    assert [found.scores[name]["types"].gap_closed for name in found.systems] == [1.75, 0, 0.75]
    assert [name for name in found.systems if found.scores[name]["types"].closest] == ["near"]


def test_half_samples_give_students_interval_for_a_mean():
    values = np.random.default_rng(0).normal(10, 1, 32)
    mean = Sums(np.column_stack([values, np.ones(32)]), ratio)
    low, high = finish(half_samples({"one": Estimate(values.mean(), mean, 32)}, ""))["one"].interval
    assert (high - low) / 2 == pytest.approx(2.0395 * values.std(ddof=1) / 32**0.5, rel=1e-4)


def test_the_test_over_books_is_exact():
    doubts = over_books({"one": [1, 5, 2, 8, 3, 4], "other": [2, 7, 3, 9, 5, 5]}, "one", 1000, 0)
    assert doubts["other"].p == 2 / 2**6


def test_a_shelf_of_folders_gives_pearsons_r_and_keeps_generations_in_order(tmp_path):
    for number in range(4):
        folder = tmp_path / "en-nl" / f"book{number}"
        folder.mkdir(parents=True)
        for name, words in {"en": 2 + number, "nl": 2 + number**2 // 2, "gen10": 2, "gen2": 3}.items():
            (folder / f"{name}.txt").write_text("\n".join(lines(number, words)))
    found = finish(compare(Inputs((tmp_path / "en-nl",)), Plan(("types",))))
    assert found.renderings == [SOURCE, REFERENCE, "gen2", "gen10"]
    assert found.correlations[0].r == pytest.approx(pearsonr([2, 3, 4, 5], [2, 2, 4, 6])[0])


def test_a_draft_that_is_begun_shrinks_the_comparison_only_when_named(project):
    from workbench.book.text import Text
    from workbench.jobs.comparing import desk_volume
    from workbench.jobs.desk.desk import open_desk

    desk = finish(open_desk(project))
    desk.renderings[DRAFT][desk.order[3]] = Text("Mein Satz.")
    assert DRAFT not in desk_volume(desk).texts
    named = desk_volume(desk, [DRAFT, PLAIN])
    assert (named.systems, named.segments) == ((DRAFT, PLAIN), ((desk.order[3],),))
    assert named.texts[PLAIN] == (desk.renderings[PLAIN][desk.order[3]].plain,)


def test_keyness_is_the_g_test():
    expected = chi2_contingency([[30, 970], [10, 1990]], correction=False, lambda_="log-likelihood")[0]
    assert log_likelihood(30, 1000, 10, 2000) == pytest.approx(expected)


def test_the_words_view_leads_to_its_sentences():
    book = volume(
        source=["The house burns."] * 12 + ["The dog sleeps."] * 12,
        reference=["Das Haus brennt.", "Das Gebäude brennt."] * 6 + ["Der Hund schläft."] * 12,
        plain=["Das Haus brennt."] * 12 + ["Der Hund schläft."] * 12,
    )
    (lost,) = finish(keywords([book], PLAIN)).lost
    assert (lost.word, [place.unit for place in lost.places]) == ("Gebäude", [1, 3, 5, 7, 9, 11])
    choices = finish(word_spread([book], "Houses")).choices
    counts = {each.word: [len(places) for places in each.places.values()] for each in choices}
    assert counts["Haus"] == [6, 12]
    with pytest.raises(CopiaError, match="does not have"):
        finish(word_spread([book], "cat"))


def test_a_baseline_that_is_level_with_the_human_has_no_share_of_a_gap():
    words = [f"w{'a' * n}" for n in range(400)]
    book = volume(reference=[" ".join(words[:200])], plain=[" ".join(words[:199])], rich=[" ".join(words)])
    (gap,) = (
        each
        for each in tables(finish(compare_volumes([book], Plan(("types",), resamples=0))))
        if each.key == "gap"
    )
    assert [(cell.value, cell.shown) for cell in gap.rows[0]] == [("rich", "rich"), (None, "undefined")]
    assert "plain is within 1% of the human" in gap.notes[1]
