import json

import pytest
from click.testing import CliRunner

from workbench.book.study import Answer, Card, Item, Plan, Rater, Role, Study
from workbench.cli import main
from workbench.project.store import open_project


def copia(*arguments):
    return CliRunner().invoke(main, ["study", *map(str, arguments)])


@pytest.fixture
def studied(project):
    item = Item((1,), "Rain.", "", {"plain": "Regen."})
    with open_project(project) as opened, opened.transaction():
        for rating in (2, 6):
            rater = Rater("Rater A", Role.READER, {Card(0, "Regen."): Answer(rating, "=2+2\x1b[2J")})
            opened.studies.store(
                Study(str(rating), "2027-01-02", Plan(("plain",)), 1, (item,), {"Rater A": rater})
            )
    return project


def test_the_latest_study_is_shown_unless_another_is_named(studied):
    assert "6.00" in copia(studied).stdout
    assert json.loads(copia(studied, "--study", 1, "--json").stdout)[0]["rows"] == [
        ["plain", 1, 2, None, 2, 1]
    ]


def test_a_raters_words_stay_text(studied, tmp_path):
    assert "=2+2\\x1b[2J" in copia(studied, "--answers").stdout
    assert copia(studied, "--answers", "-o", tmp_path / "answers.csv").exit_code == 0
    assert ",'=2+2" in (tmp_path / "answers.csv").read_text(encoding="utf-8")


def test_a_project_with_no_study_says_how_to_make_one(project):
    assert "Research > New study" in copia(project).stderr


def test_a_missing_study_and_writing_over_the_project_are_refused(studied):
    for arguments, cause in ((("--study", 3), "its latest is 2"), (("-o", studied), "one of the inputs")):
        refused = copia(studied, *arguments)
        assert (refused.exit_code, cause in refused.stderr) == (1, True)
