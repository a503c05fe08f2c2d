from statistics import correlation, fmean, linear_regression

import pytest

from workbench.jobs.comparing import Inputs, Plan, compare
from workbench.jobs.reporting import Material, behind, figures
from workbench.jobs.tailor import tailor
from workbench.metrics.tokens import words
from workbench.progress import finish


def material_of(inputs, *measures):
    return Material(finish(compare(inputs, Plan(measures, resamples=0))))


def chart(material, key):
    return finish(figures(material, [key]))[0].chart


def test_every_point_has_the_figure_that_it_says_it_stands_for(shelf):
    material, tabled = material_of(shelf, "types"), material_of(shelf).comparison
    for key, count in ("books", 9), ("spread", 36):
        points = list(chart(material, key).points())
        assert len(points) == count
        for point in points:
            whose = point.subject
            assert point.value == tabled.books[whose.book].value(whose.system, whose.measure)
    for point in chart(material, "quality").points():
        scores = tabled.scores[point.subject.system]
        assert (point.at, point.value) == pytest.approx(
            (scores["bleu"].value, scores[point.subject.measure].value)
        )


def test_the_regression_is_of_the_source_on_the_human_translation(shelf):
    material = material_of(shelf, "mtld")
    human, source = (
        [b.value(name, "mtld") for b in material.comparison.books] for name in ("reference", "source")
    )
    panel = chart(material, "source").panels[2]
    fit = panel.series[0].fit
    assert (fit.slope, fit.intercept) == pytest.approx(linear_regression(human, source))
    assert f"r = {correlation(human, source):.3f}" in panel.title


def test_bands_add_up_to_the_types_and_open_the_words_that_they_count(shelf):
    material = material_of(shelf, "types")
    points = [point for point in chart(material, "bands").points() if point.subject.system == "gen2"]
    types = fmean(book.value("gen2", "types") for book in material.comparison.books)
    assert sum(point.value for point in points) == pytest.approx(types)
    rare = finish(behind(material, points[0].subject))
    assert len({(each.passage.book, w) for each in rare.witnesses for w in each.words}) == round(
        3 * points[0].value
    )


def test_a_figure_that_the_inputs_cannot_give_says_what_it_needs(story):
    material = material_of(Inputs((story,), language="en"))
    needs = {plate.key: plate.needs for plate in finish(figures(material)) if not plate.chart}
    assert needs.keys() == {"spread", "source", "quality", "ranks", "extremes", "pos-tokens", "pos-types"}
    assert (
        "two books" in needs["spread"]
        and "project" in needs["ranks"]
        and "human translation" in needs["quality"]
    )


def test_parts_of_speech_are_shares_of_the_reference_in_the_order_given(tmp_path):
    texts = {"human": "The dog saw the cat.", "b": "The dog saw the dog.", "a": "The dog slept."}
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text)
    inputs = Inputs((tmp_path / "b.txt", tmp_path / "a.txt"), None, (tmp_path / "human.txt",), language="en")
    material = material_of(inputs, "ttr")
    tokens, types = (chart(material, key) for key in ("pos-tokens", "pos-types"))
    assert tokens.categories == ("reference", "b", "a")
    assert [point.value for point in tokens.panels[0].series[0].points] == [1, 1, 0.5]
    assert [point.value for point in types.panels[0].series[0].points] == [1, 0.5, 0.5]
    assert finish(behind(material, tokens.panels[0].series[0].points[0].subject)).witnesses[0].words == (
        "dog",
        "cat",
    )


@pytest.mark.slow
def test_a_rank_in_the_figures_is_what_tailoring_to_that_rank_gives(project):
    material = material_of(Inputs((project,)), "mtld")
    ranks = chart(material, "ranks").panels[2].series[0].points
    highest, lowest, own = (each.points[0] for each in chart(material, "extremes").panels[0].series[:3])
    assert (highest.value, lowest.value) == (ranks[0].value, ranks[-1].value)
    for point, asked in (
        (ranks[0], {"rank": 1}),
        (ranks[-1], {"rank": len(ranks)}),
        (own, {"method": "ranked"}),
    ):
        finish(tailor(project, **asked))
        tailored = material_of(Inputs((project,)), "mtld").comparison.books[0]
        assert point.value == tailored.value("tailored", "mtld")
        texts = finish(material.sample(point.subject)).texts
        assert list(map(words, texts)) == list(map(words, tailored.volume.texts["tailored"]))
