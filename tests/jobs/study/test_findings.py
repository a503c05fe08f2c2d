import csv
import io
import json

import pytest
from scipy import stats

from workbench.book.study import Answer, Card, Verdict
from workbench.jobs.comparing.table import as_csv, as_json, as_latex
from workbench.jobs.study.findings import results
from workbench.jobs.study.order import cards
from workbench.jobs.study.raw import answers_table, answers_to
from workbench.jobs.study.tables import sheets, tables


def rate(study, name, **ratings):
    for system, given in ratings.items():
        for item, rating in enumerate(given):
            study.raters[name].answers[Card(item, study.items[item].versions[system])] = Answer(rating)


def test_readers_are_averaged_and_sentences_paired(made_up):
    study = made_up(readers=2)
    rate(study, "Rater A", a=[7, 6, 2, 5], b=[3, 6, 5, 1])
    rate(study, "Rater B", a=[5, 6, 4, 7], b=[3, 4, 3, 1])
    found = results(study)
    assert [each.rating.mean for each in found.systems] == [5.25, 3.25]
    assert found.contrasts[0].test.p == pytest.approx(stats.ttest_rel([6, 6, 3, 6], [3, 5, 4, 1]).pvalue)
    over_a, over_b = found.better_of_two
    assert over_a.score.by_item == over_b.score.by_item == {0: 6, 1: 6, 2: 4.5, 3: 6}
    assert [(each.gain.second, each.gain.test.difference) for each in (over_a, over_b)] == [
        ("a", 0.375),
        ("b", 2.375),
    ]
    assert "Every rater has finished: 16 of 16" in found.summary


def test_a_harsh_reader_who_stops_halfway_tilts_no_test(made_up):
    study = made_up(readers=2)
    rate(study, "Rater A", a=[5, 5, 5, 5], b=[5, 5, 5, 5])
    rate(study, "Rater B", a=[1, 1, 1, 1])
    found = results(study)
    assert found.contrasts[0].test.difference == 0
    assert "Unfinished: 12 of 16" in found.summary


def test_a_shared_text_counts_for_both_systems_but_once_for_agreement(made_up):
    study = made_up(size=2, readers=2, alike=1)
    for name in study.raters:
        rate(study, name, a=[7, 2], b=[7, 4])
    found = results(study)
    assert [each.rating.by_item for each in found.systems] == [{0: 7, 1: 2}, {0: 7, 1: 4}]
    assert (found.agreement[0].texts, found.agreement[0].alpha, found.agreement[1].alpha) == (3, 1, None)
    assert len(answers_table(study).rows) == 8


def test_shared_texts_get_no_head_start_in_an_unfinished_study(made_up):
    study = made_up(size=12, alike=9, seed=3)
    reader = study.raters["Rater A"]
    reader.answers.update(dict.fromkeys(cards(study, reader)[:6], Answer(4)))
    found = results(study)
    assert sum(len(each.rating.by_item) for each in found.systems) == 6
    assert found.contrasts[0].test.pairs == 0


def test_with_one_version_each_two_readers_make_the_pairs(made_up):
    study = made_up(readers=2, every_version=False)
    for reader in study.raters.values():
        reader.answers.update(
            {card: Answer(6 if card.text[0] == "a" else 2) for card in cards(study, reader)}
        )
    found = results(study)
    assert (found.contrasts[0].test.pairs, found.contrasts[0].test.difference) == (4, 4)
    assert "better_of_two" not in [each.key for each in tables(found)]


@pytest.fixture
def judged(made_up):
    study = made_up("a", judges=1)
    reader, judge = study.raters.values()
    for item, (verdict, words) in enumerate(zip(Verdict, ["=1+1", "<b>\\x{}", "so", ""], strict=True)):
        reader.answers[Card(item, f"a{item}")] = Answer(7 - item, words)
        judge.answers[Card(item, f"a{item}")] = Answer(verdict=verdict)
        if words:
            judge.answers[Card(item, words)] = Answer(verdict=Verdict.WRONG if item else Verdict.EQUIVALENT)
    return study


def test_verdicts_on_paraphrases_are_kept_apart_and_a_blank_is_wrong(judged):
    (system,) = results(judged).systems
    assert [share.mean for share in system.verdicts.shares.values()] == [0.25] * 4
    assert (system.verdicts.accurate.mean, system.paraphrases.accurate.mean) == (0.75, 0.25)
    assert list(answers_to(judged, Card(2, "a2"))) == [
        "Rater A: 5, read as “so” (Rater B: wrong)",
        "Rater B: ungrammatical",
    ]


def test_a_number_leads_to_its_sentences(judged):
    ratings, verdicts, *_ = sheets(results(judged))
    assert ratings.evidence[0, 2].items() == [3, 2, 1, 0]
    assert verdicts.evidence[0, verdicts.table.columns.index("Ungrammatical %")].items() == [2]


def test_raw_answers_name_their_system_and_stay_text(judged):
    table = answers_table(judged)
    rows = list(csv.DictReader(io.StringIO(as_csv([table]).partition("\n")[2])))
    verdict = next(row for row in rows if row["Text"] == "'=1+1")
    assert (verdict["Rendering"], verdict["Paraphrased by"], verdict["Verdict"]) == (
        "a",
        "Rater A",
        "equivalent",
    )
    assert len(rows) == 11
    assert "\\x{}" not in as_latex([table])
    assert "<b>\\x{}" in [row[9] for row in json.loads(as_json([table]))[0]["rows"]]


def test_with_no_answers_every_figure_is_missing(made_up):
    written = {each["key"]: each["rows"] for each in json.loads(as_json(tables(results(made_up()))))}
    assert written["ratings"][0] == ["a", 0, None, None, None, 0]
    assert written["paired_tests"] == [["a", "b", 0, *[None] * 6]]
    assert written["verdicts"][1] == ["b", 0, *[None] * 5]
