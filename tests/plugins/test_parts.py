import json
import os
import subprocess
import sys

import numpy as np
import pytest

from workbench.book.structure import TAILORED
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.formats import format_of
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.dial import Dial
from workbench.jobs.measuring import Sample, measured
from workbench.jobs.tailor import tailor
from workbench.progress import finish
from workbench.project.store import open_project

HEAD = "from workbench import plugin_api as copia\n@copia.hookimpl\n"
SECRET = "raise KeyError('words of the book')"


def method(body):
    return f"{HEAD}def copia_methods(): return [copia.Method('mine', 'Mine', f)]\ndef f(s): {body}"


def tailored(project):
    with open_project(project) as opened:
        return opened.renderings.get(TAILORED)


def test_a_plugins_format_is_read_exported_and_imported(guide, install, copia, tmp_path):
    install("example", guide.plugin)
    install(
        "pairs",
        f"{HEAD}def copia_formats(): return [copia.Format('pairs', 'Pairs', ('.pairs',), units=f)]\n"
        "def f(data, *rest):\n    for line in copia.decode(data).splitlines():\n"
        "        source, target = map(copia.Text, line.split('='))\n"
        "        yield copia.Unit(source=source, target=target)",
    )
    book, project, back = tmp_path / "Book.PARAS", tmp_path / "book.copia", tmp_path / "back.paras"
    book.write_text(json.dumps(["One door. Two doors.", "Three doors."]))
    assert copia("new", book, "--from", "en", "--to", "de", "-o", project).exit_code == 0
    assert len(finish(open_desk(project)).order) == 3
    (theirs := tmp_path / "theirs.pairs").write_text("One door.=Eins.\nTwo doors.=Zwei.\nThree doors.=Drei.")
    assert copia("import", project, theirs).exit_code == 0
    assert copia("export", project, "--rendering", "theirs", "-o", back).exit_code == 0
    assert json.loads(back.read_bytes()) == ["Eins. Zwei.", "Drei."]


@pytest.mark.parametrize("body", [SECRET, "return 'text'", "return copia.Manuscript(['text'])"])
def test_a_failing_format_is_named_and_writes_nothing(install, copia, project, tmp_path, body):
    offer = "[copia.Format('mine', 'Mine', ('.mine',), f, f)]"
    install("faulty", f"{HEAD}def copia_formats(): return {offer}\ndef f(*given): {body}")
    (file := tmp_path / "file.mine").write_text("Earlier.")
    for result in copia("export", project, "-o", file), copia("import", project, file):
        assert result.exit_code == 1
        assert "The plugin faulty failed (" in result.output
        assert "words of the book" not in result.output
    assert file.read_text() == "Earlier."


@pytest.mark.parametrize("suffixes", ["('.new', '.docx')", "('.copia',)", "'.new'", "('NEW',)"])
def test_a_format_cannot_take_anothers_extension_or_a_malformed_one(install, copia, suffixes):
    install("greedy", f"{HEAD}def copia_formats(): return [copia.Format('mine', 'Mine', {suffixes})]")
    assert (format_of("a.docx").key, format_of("a.new"), format_of("a.copia")) == ("docx", None, None)
    assert "The plugin greedy adds no formats" in copia("plugins").output


def test_a_method_can_neither_undo_a_pin_nor_drop_a_sentence(install, project):
    install(
        "rash", method("return copia.Picks([copia.Text('Ja.' * (i > 0)) for i in range(len(s.choices))])")
    )
    with open_project(project) as opened:
        opened.renderings.choose(3, Text("Meins."), pinned=True)
        first = opened.candidates.all()[1][0].text
    finish(tailor(project, method="mine"))
    assert [tailored(project)[number] for number in (1, 2, 3)] == [first, Text("Ja."), Text("Meins.")]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (SECRET, r"plugin faulty failed \(KeyError at line 4 of outside_faulty.py\)"),
        ("yield copia.Progress('Picking'); raise SystemExit", r"plugin faulty failed \(SystemExit"),
        ("return []", "gave list in place of Picks"),
        ("return copia.Picks([])", "did not give one Text for each"),
        ("return copia.Picks(['Ja.' for _ in s.choices])", "did not give one Text for each"),
    ],
)
def test_a_failing_method_is_named_and_changes_nothing(install, project, body, said):
    install("faulty", method(body))
    before = tailored(project)
    with pytest.raises(CopiaError, match=said):
        finish(tailor(project, method="mine"))
    assert tailored(project) == before


def test_a_project_outlives_the_plugin_that_tailored_it(guide, install, copia, project, tmp_path):
    remove = install("example", guide.plugin)
    texts = finish(tailor(project, method="longest")).tailored
    remove()
    desk = finish(open_desk(project))
    assert desk.renderings[TAILORED] == texts
    assert "Chosen by the method “longest”" in Dial().reasons(desk, 2)
    assert copia("export", project, "-o", tmp_path / "out.jsonl").exit_code == 0
    assert "'longest', which no plugin now provides" in copia("translate", project).output
    assert "choose steered, ranked or plain" in copia("tailor", project, "--method", "longest").output
    assert tailored(project) == texts
    assert copia("tailor", project, "--method", "plain").exit_code == 0
    assert tailored(project) != texts


def test_a_failing_measure_is_missing_and_the_others_are_taken(install, caplog):
    install(
        "faulty",
        f"{HEAD}def copia_measures():\n"
        "    return [copia.Measure(f.__name__, 'M', 'lexical', 1, None, f) for f in (early, late)]\n"
        f"def early(*given): {SECRET}\n"
        "def late(r): return copia.Figure(1, recount=copia.Sums([[1.0]], early), evidence=early)",
    )
    figures = finish(measured(Sample("mine", "en", ["One two."]), ["early", "late", "tokens"]))
    assert figures["early"].missing.startswith("The plugin faulty failed (KeyError")
    assert (figures["late"].value, figures["tokens"].value) == (1, 2)
    assert [figures["late"].recount(np.array([0])) for _ in range(3)] == [None] * 3
    assert not figures["late"].evidence()
    assert caplog.text.count("The plugin faulty failed") == 2


@pytest.mark.slow
def test_a_failing_engine_is_named_and_the_earlier_translation_comes_back(install, copia, project):
    install(
        "faulty",
        f"{HEAD}def copia_engines(): return [copia.Engine('mine', 'Mine', lambda *given: Mine())]\n"
        f"class Mine:\n    def translate(*given): {SECRET}",
    )
    before = tailored(project)
    result = copia("translate", project, "--model", "mine")
    assert result.exit_code == 1
    assert "The plugin faulty failed (KeyError" in result.output
    assert copia("translate", project, "--model", "google-t5/t5-small").exit_code == 0
    assert tailored(project) == before


def test_copias_own_parts_are_listed_through_all_five_hooks(copia):
    own = copia("plugins").output.split("\napertium\n")[0]
    for line in ("engines:  neural", "formats:  plain_text", "measures: tokens", "trainers: fine_tuning"):
        assert line in own
    assert "methods:  steered, ranked, plain" in own


def test_opening_a_project_in_the_window_imports_no_plugin(install, project, tmp_path):
    install("watched", "")
    script = (
        "import sys; from pathlib import Path; from PySide6.QtWidgets import QApplication\n"
        "import workbench.cli; from workbench.ui.window import MainWindow\n"
        "app = QApplication(); window = MainWindow(); window.show(); window.open(Path(sys.argv[1]))\n"
        "while not window.workspace: app.processEvents()\n"
        "window.grab(); print('outside_watched' in sys.modules)\n"
        "window.close(); workbench.formats.format_of('a.new'); print('outside_watched' in sys.modules)"
    )
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", script, project], env=environment, timeout=60)
    assert said.split() == [b"False", b"True"]
