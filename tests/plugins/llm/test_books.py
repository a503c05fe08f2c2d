"""Whole jobs, through the engine's own process."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt

from workbench.book.glossary import Term
from workbench.book.structure import PLAIN, TAILORED
from workbench.engines.search import Beginning
from workbench.errors import CopiaError
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.live import LiveModel, Sentence
from workbench.jobs.engines import is_allowed, obtain, text_model
from workbench.jobs.new import new_project
from workbench.jobs.translate import Options, translate
from workbench.progress import finish
from workbench.project.runs import Recipe
from workbench.project.store import open_project
from workbench.ui.new_project import NewProjectDialog
from workbench.ui.shell.translating import TranslateDialog
from workbench.ui.window import MainWindow

FAR = "llm:tiny@http://books.invalid:9"  # nothing here connects to it


@pytest.fixture
def begun(story, tmp_path):
    return finish(new_project(story, tmp_path / "story.copia", "en", "de", None))


def give_run(path, model, style=""):
    with open_project(path) as project, project.transaction():
        project.runs.use(project.runs.add(PLAIN, Recipe(model, "", "offers", 3, 0, style=style)))


def test_a_run_outlives_its_server_and_keeps_its_style_but_not_its_key(server, begun, copia, monkeypatch):
    monkeypatch.setenv("COPIA_LLM_KEY", "sesame")
    with open_project(begun) as project, project.transaction():
        project.termbase.add_terms([Term("door", "Pforte"), Term("cat", "Katze")])
    server.answer = lambda text, body: (
        None if "door" in text else f'Translation: "{server.usual(text, body)}"'
    )
    stopped = copia("translate", begun, "--model", server.name, "--style", "Dry.", "--address", "du")
    assert stopped.exit_code == 1
    assert "does not answer" in stopped.output
    assert "leave this machine" not in stopped.output

    server.answer, server.asked = server.usual, []
    assert copia("translate", begun).exit_code == 0
    orders, material = (each["content"] for each in server.asked[0]["messages"])
    assert "Dry." in orders
    assert '"du"' in orders
    assert material.startswith(
        "<preceding>The lamp was lit.</preceding>\n<glossary>door = Pforte</glossary>\n<sentence>Nobody"
    )
    desk = finish(open_desk(begun))
    lamp, door, rain = (desk.renderings[TAILORED][each] for each in desk.order)
    assert (lamp.plain, door.plain) == ("Die Lampe brannte.", "Keiner kam an die Pforte.")
    assert [rain.plain[mark.start : mark.end] for mark in rain.marks] == ["regnete"]
    assert set(server.keys) == {"Bearer sesame"}
    assert not any(b"sesame" in file.read_bytes() for file in begun.parent.glob("story.copia*"))

    server.answer = lambda *_: None
    assert copia("translate", begun, "--style", "Lush.").exit_code == 1
    assert finish(open_desk(begun)).renderings == desk.renderings

    server.answer = lambda *_: "I'm sorry, but I can't help with that."
    assert "stays as it was" in copia("translate", begun, "--style", "Lush.").output
    assert finish(open_desk(begun)).renderings == desk.renderings


def test_the_window_gets_more_candidates_but_no_way_on(server, begun):
    give_run(begun, server.name, "Dry.")
    desk = finish(open_desk(begun))
    sentence = Sentence.of(desk, desk.order[-1])
    with closing(LiveModel()) as model:
        assert len(model.translate(sentence, beyond=1)) == 2
        with pytest.raises(CopiaError, match="Only a neural model"):
            model.carry_on(sentence, Beginning("Am"))
    assert "Dry." in str(server.asked[0])
    assert "<preceding>The lamp was lit. Nobody came to the door.<" in str(server.asked[0])


def test_naming_another_host_is_told_before_anything_starts(server, story, tmp_path):
    options = Options(f"llm:big-cloud@{server.url}")
    job = translate(story, tmp_path / "far.copia", source="en", target="de", options=options)
    with closing(job):
        notice = next(step.notice for step in job if "leave" in step.notice)
    assert notice == "The book will leave this machine: its text goes to ollama.com."
    assert server.keys == []


def test_a_project_alone_cannot_name_a_host(server, begun):
    # A cloud model counts as elsewhere, so the refusal shows on a server of the test's own.
    name = f"llm:big-cloud@{server.url}"
    give_run(begun, name)
    desk = finish(open_desk(begun))
    with pytest.raises(CopiaError, match="never named"):
        finish(translate(begun))
    with closing(LiveModel()) as model, pytest.raises(CopiaError, match="never named"):
        model.translate(Sentence.of(desk, desk.order[0]))
    assert server.keys == []
    finish(obtain(name, "en", "de"))
    assert is_allowed(text_model(name))
    assert not is_allowed(text_model(FAR))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (Options(FAR, search="top-k"), "needs a neural model"),
        (Options("google-t5/t5-small", style="Dry."), "takes no style note"),
        (Options("lmm:tiny"), "no engine lmm"),
    ],
)
def test_what_an_engine_cannot_do_is_refused_in_a_sentence(options, said):
    with pytest.raises(CopiaError, match=said):
        options.search_after(None)


@pytest.mark.slow
def test_the_translate_dialog_warns_of_a_host_and_fills_in_none_that_is_strange(server, begun, qtbot):
    give_run(begun, f"llm:big-cloud@{server.url}", "Dry.")
    qtbot.addWidget(window := MainWindow())
    window.open(begun)
    qtbot.waitUntil(lambda: bool(window.workspace), timeout=20_000)
    dialog, sitting = TranslateDialog(window.workspace), window.workspace.sitting
    dialog.open()
    choice = dialog.model
    assert (choice.chosen(), choice.style_note.text()) == ("llm", "Dry.")
    assert not dialog.search.isVisible()
    qtbot.keyClicks(choice.served, FAR.removeprefix("llm:"))
    assert choice.warning.isVisible()
    assert "books.invalid" in choice.warning.text()
    choice.served.setText(server.name.removeprefix("llm:"))
    assert not choice.warning.isVisible()
    dialog.start.click()
    qtbot.waitUntil(lambda: len(sitting.desk.candidates) == 3 and not sitting.runner.busy, timeout=60_000)
    assert sitting.desk.run.recipe == Recipe(server.name, "", "offers", 3, 0, style="Dry.")


def test_the_new_dialog_passes_on_an_engine_and_its_style(server, story, qtbot):
    dialog = NewProjectDialog(story, None)
    dialog.open()
    dialog.model.setCurrentIndex(dialog.model.findText("A language model", flags=Qt.MatchStartsWith))
    dialog.model.served.setText(server.name.removeprefix("llm:"))
    dialog.model.style_note.setText("Dry.")
    with qtbot.waitSignal(dialog.made, timeout=20_000) as made:
        dialog.start.click()
    assert (made.args[1].model, made.args[1].search, made.args[1].style) == (server.name, None, "Dry.")
