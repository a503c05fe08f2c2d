from dataclasses import replace

import html5lib
import pytest
from click.testing import CliRunner

from workbench.cli import main
from workbench.errors import CopiaError
from workbench.jobs.comparing import Inputs, Plan
from workbench.jobs.reporting import Contents, report
from workbench.jobs.reporting.excerpts import LONGEST, contrasted, counted
from workbench.progress import finish

PLAN, BRIEF = Plan(("mtld", "chrf"), resamples=0), Contents(figures=("books", "ranks"))
TRAP = '=1+1 </td><script>alert("x")</script> <img src=x onerror=y> {{ 7*7 }} &amp; $a_b$'


def parsed(path):
    return html5lib.parse(path.read_bytes(), namespaceHTMLElements=False)


def said(element):
    return "".join(element.itertext())


@pytest.fixture
def files(tmp_path):
    name = "_$x$ & {{y}} 'z'"
    for stem, word in ("source", "house"), ("human", "Haus"), (name, "Heim"):
        (tmp_path / f"{stem}.txt").write_text(f"{word} {word} {TRAP}\nund {word} und \x07 so\n")
    return Inputs((tmp_path / f"{name}.txt",), tmp_path / "source.txt", (tmp_path / "human.txt",), "en", "de")


def test_users_text_stays_text_and_the_page_needs_nothing_else(files, tmp_path):
    (path,) = finish(report(files, tmp_path / "out.html", PLAN, replace(BRIEF, title=TRAP, examples=(1,))))
    page = parsed(path)
    assert said(page.find(".//h1")) == TRAP
    assert f"Heim Heim {TRAP}" in map(said, page.iter("td"))
    assert files.paths[0].stem in map(said, page.findall(".//{http://www.w3.org/2000/svg}text"))
    assert not {"script", "img"} & {each.tag for each in page.iter()}
    assert all(each.get("href", "#").startswith(("#", "data:")) for each in page.iter())
    assert str(tmp_path) not in path.read_text(encoding="utf-8")
    assert "loose files have none" in said(page)


def test_each_number_links_to_sentences_of_its_own_rendering(shelf, tmp_path):
    page = parsed(finish(report(shelf, tmp_path / "out.html", PLAN, BRIEF))[0])
    ids = [each.get("id") for each in page.iter() if each.get("id")]
    assert len(ids) == len(set(ids))
    links = {each.get("href")[1:] for each in page.iter() if each.get("href", "").startswith("#")}
    assert links - set(ids) == {"closed"}
    row = next(row for row in page.iter("tr") if said(row[0]) == "gen2")
    for cell, measure in zip(row[1:], ("MTLD", "chrF"), strict=True):
        aside = page.find(f".//aside[@id='{cell[0].get('href')[1:]}']")
        assert said(aside.find("h3")) == f"{measure}: gen2, mean"
        line = said(aside.findall(".//td")[-1]) + "\n"
        assert any(line in path.read_text() for path in shelf.paths[0].glob("*/gen2.txt"))


def test_a_folder_gets_the_report_and_every_figure_and_table(files, tmp_path):
    written = finish(report(files, tmp_path / "paper", PLAN, BRIEF))
    assert set(written) == set((tmp_path / "paper").iterdir())
    expected = {"report.html", "figure-books.png", "figure-books.svg", "figure-books.pdf", "table-scores.tex"}
    assert expected <= {path.name for path in written}


def test_a_folder_that_cannot_take_one_file_takes_none(files, tmp_path):
    (tmp_path / "paper" / "table-scores.csv").mkdir(parents=True)
    (tmp_path / "paper" / "report.html").write_text("the last one")
    with pytest.raises(CopiaError, match="is a folder"):
        finish(report(files, tmp_path / "paper", PLAN, Contents(figures=())))
    assert len(list((tmp_path / "paper").iterdir())) == 2
    assert (tmp_path / "paper" / "report.html").read_text() == "the last one"


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("human.txt", BRIEF, "one of the inputs"),
        ("out.docx", BRIEF, "end its name in .html"),
        ("out.png", BRIEF, "can hold one figure"),
        ("spread.png", Contents(), "two books or more"),
        ("out.html", Contents(figures=("pie",)), "no figure called"),
        ("out.html", Contents(examples=(3,)), "Line 3 is not among"),
        ("paper", Contents(figures=(), words=("castle",)), "does not have the word"),
        ("nowhere/out.html", BRIEF, "no folder"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(files, tmp_path, name, contents, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(CopiaError, match=message):
        finish(report(files, tmp_path / name, PLAN, contents))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_report_is_not_put_where_it_would_pass_for_a_translation(shelf):
    with pytest.raises(CopiaError, match="put it elsewhere"):
        finish(report(shelf, shelf.paths[0] / "book0" / "out.html", PLAN, BRIEF))


def test_the_command_writes_one_figure(shelf, tmp_path):
    arguments = [str(shelf.paths[0]), "--figure", "source", "--resamples", "0", "-o", str(tmp_path / "r.svg")]
    assert CliRunner().invoke(main, ["report", *arguments]).exit_code == 0
    assert "n = 3" in (tmp_path / "r.svg").read_text(encoding="utf-8")


def test_marks_fall_on_whole_words_and_a_long_text_is_cut_around_them():
    def marked(quote):
        return [text for text, mark in quote.pieces if mark]

    assert marked(counted("a", "de", "Die Straße, die Straßen; geht’s?", ["strasse", "geht's"])) == [
        "Straße",
        "geht’s",
    ]
    assert marked(contrasted("a", "de", "Das kleine Haus.", "das alte Haus")) == ["kleine"]
    long = counted("a", "de", "und " * 5000 + "Haus" + " und" * 5000, ["haus"])
    assert marked(long) == ["Haus"] and sum(len(text) for text, _ in long.pieces) <= LONGEST + 2
