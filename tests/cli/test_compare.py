import csv
import json
import unicodedata

import pytest
from click.testing import CliRunner
from sacrebleu import corpus_chrf

from workbench.cli import main

TEXT = "Der Kahn trieb ab.\nNiemand rief nach ihm.\nDer Fluß schwieg müde.\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "human.txt").write_text(TEXT, encoding="utf-8")
    return lambda *more: CliRunner().invoke(main, ["compare", *more, "-r", "human.txt", "--to", "de"])


def test_unequal_line_counts_are_refused_with_both_unless_the_books_are_whole(run, tmp_path):
    (tmp_path / "short.txt").write_text("Das Boot trieb ab.\nKeiner rief.\n")
    refused = run("short.txt")
    assert refused.exit_code == 1
    assert "short.txt has 2 lines and human.txt has 3" in refused.stderr
    assert "(--whole)" in refused.stderr
    assert json.loads(run("short.txt", "--whole", "-m", "tokens", "--json").stdout)[0]["rows"] == [
        ["reference", 12],
        ["short", 6],
    ]


def test_encoding_line_ends_and_blank_last_lines_change_nothing(run, tmp_path):
    (tmp_path / "same.txt").write_bytes((TEXT + "\n\n").replace("\n", "\r\n").encode("utf-16"))
    assert json.loads(run("same.txt", "-m", "chrf", "--json").stdout)[0]["rows"][1] == ["same", 100]


def test_an_input_is_never_overwritten(run, tmp_path):
    (tmp_path / "system.csv").write_text(TEXT, encoding="utf-8")
    assert "is one of the inputs" in run("system.csv", "-o", "./system.csv").stderr
    assert (tmp_path / "system.csv").read_text(encoding="utf-8") == TEXT


def test_a_users_text_stays_text_everywhere(run, tmp_path):
    (tmp_path / "=1+a_b&c.txt").write_text("[red]Kahn\x9b2J, müde.\n@SUM(1)\n\\input{x} 5%\n", "utf-8")
    shown = run("=1+a_b&c.txt", "-m", "chrf", "--sentences", "3", "-o", "out.csv", "-o", "out.tex").stdout
    assert "[red]Kahn\\x9b2J" in shown
    cells = [
        cell for row in csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()) for cell in row
    ]
    assert {"'=1+a_b&c", "'@SUM(1)", "Provenance", "Signatures"} <= set(cells)
    latex = (tmp_path / "out.tex").read_text("utf-8")
    assert r"=1+a\_b\&c" in latex
    assert r"\textbackslash{}input\{x\} 5\%" in latex


def test_decomposed_accents_count_as_composed_ones_except_where_sacrebleu_differs(run, tmp_path):
    (tmp_path / "en.txt").write_text(
        "The boat drifted off.\nNobody called it.\nThe tired river was silent.\n"
    )
    decomposed = unicodedata.normalize("NFD", TEXT)
    (tmp_path / "composed.txt").write_text(TEXT, encoding="utf-8")
    (tmp_path / "decomposed.txt").write_text(decomposed, encoding="utf-8")
    keys = "chrf,lexical,morphology,synonyms,pos_ter,accuracy,untranslated,misspelt"
    shown = run("composed.txt", "decomposed.txt", "-s", "en.txt", "--from", "en", "-m", keys, "--json")
    scores = json.loads(shown.stdout)[0]
    one, other = (dict(zip(scores["columns"], row, strict=True)) for row in scores["rows"][-2:])
    assert {name for name in one if one[name] != other[name]} == {"Rendering", "chrF"}
    assert None not in (one["PTF"], one["posTER"], one["Lexical density"], one["Misspelt ‰"])
    assert other["chrF"] == pytest.approx(corpus_chrf(decomposed.splitlines(), [TEXT.splitlines()]).score)
    assert [
        note for note in scores["notes"] if note.startswith("decomposed.txt has decomposed accents in 1 of 3")
    ]
