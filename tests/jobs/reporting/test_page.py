import os
import shutil
import subprocess
from dataclasses import replace

import html5lib
import pytest

from workbench.book import study
from workbench.jobs.comparing import Inputs, Plan
from workbench.jobs.measuring import Settings
from workbench.jobs.reporting import Contents, report
from workbench.jobs.study.order import cards
from workbench.progress import finish
from workbench.project.store import open_project

PLAN = Plan(("mtld",), resamples=0)


@pytest.mark.slow
def test_a_projects_report_has_its_runs_and_its_study_but_no_raters_name(project, tmp_path):
    items = tuple(study.Item((n,), f"source {n}", "", {"plain": f"<i>Satz {n}"}) for n in (1, 2))
    made = study.Study("1", "2027-01-02", study.Plan(("plain",), size=2), 9, items)
    rater = study.Rater("Initials XQ", study.Role.READER)
    dealt = cards(replace(made, raters={rater.name: rater}), rater)
    rater = replace(rater, answers={card: study.Answer(rating=3 + 3 * card.item) for card in dealt})
    with open_project(project) as opened, opened.transaction():
        opened.studies.store(replace(made, raters={rater.name: rater}))
        recipe = opened.runs.current().recipe
    (path,) = finish(report(Inputs((project,)), tmp_path / "out.html", PLAN, Contents(figures=())))
    page = html5lib.parse(path.read_bytes(), namespaceHTMLElements=False)
    text = "".join(page.itertext())
    assert all(fact in text for fact in (recipe.model, recipe.revision, f"search:{recipe.search}", "seed:0"))
    assert rater.name not in text
    mean = next(link for link in page.iter("a") if link.text == "4.50")
    assert "<i>Satz 1" in "".join(page.find(f".//aside[@id='{mean.get('href')[1:]}']").itertext())


@pytest.mark.slow
def test_the_traps_stay_text_in_a_browser(shared, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    traps = shared / "cases" / "traps.txt"
    lines = traps.read_text(encoding="utf-8").splitlines()
    system = shutil.copy(traps, tmp_path / "<b>$x_1$.txt")
    inputs = Inputs((system,), references=(traps,), language="en")
    contents = Contents(("books",), examples=(len(lines),))
    (path,) = finish(report(inputs, tmp_path / "out.html", PLAN, contents))
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [chromium, *flags, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", path.as_uri()]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    page = html5lib.parse(dom, namespaceHTMLElements=False)
    assert lines[-1] in ["".join(cell.itertext()) for cell in page.iter("td")]
    assert "<b>$x_1$" in [each.text for each in page.iter("{http://www.w3.org/2000/svg}text")]


def test_a_report_names_none_of_the_users_folders(shelf, tmp_path):
    (private := tmp_path / "private" / "mine").mkdir(parents=True)
    settings = Settings(pipelines=private, language_models=private)
    plan = Plan(("lexical_density", "word_perplexity"), resamples=0, settings=settings)
    (path,) = finish(report(shelf, tmp_path / "out.html", plan, Contents(("pos-tokens",))))
    page = path.read_text("utf-8")
    assert "mine holds no spaCy pipeline" in page
    assert tmp_path.name not in page
