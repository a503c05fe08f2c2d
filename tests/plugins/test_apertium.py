import json
import re

import pytest

from workbench.engines.interface import Request
from workbench.errors import CopiaError
from workbench.plugins.loading import installed


@pytest.fixture
def opened():
    return installed().modules["apertium"].copia_engines()[0].open


def said(engine, texts):
    return [offer.text for [offer] in engine.translate([Request(text) for text in texts], 1, 0)]


def test_a_missing_program_gives_the_way_out(opened, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CopiaError, match="apt install apertium-eng-spa"):
        opened("", "en", "es")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "target", "book", "expected"),
    [
        (
            "en",
            "es",
            "The dog is black. The zorblat eats bread.",
            ["El perro es negro.", "El zorblat come pan."],
        ),
        (
            "es",
            "en",
            "El perro es negro. El zorblat come pan.",
            ["The dog is black.", "The zorblat eats bread."],
        ),
    ],
)
def test_a_book_is_translated_with_no_mark_on_unknown_words(copia, tmp_path, source, target, book, expected):
    (file := tmp_path / "book.txt").write_text(book, "utf-8")
    output = tmp_path / "out.jsonl"
    result = copia("translate", file, "--from", source, "--to", target, "--model", "apertium", "-o", output)
    assert result.exit_code == 0, result.output
    assert [json.loads(line)["plain"] for line in output.read_text("utf-8").splitlines()] == expected


@pytest.mark.slow
def test_apertiums_own_syntax_stays_text(opened, tmp_path):
    trap = tmp_path / "1"
    texts = [f"The dog {sign} sleeps{sign}" for sign in "[]\\^$/@<>{}*#~+"]
    texts += ["[[the dog", "^dog<n>$", "-l", f"$(touch {trap}) `touch {trap}`"]
    signs = re.compile(r"[^\w\s]")
    found = said(opened("", "en", "es"), texts)
    assert list(map(signs.findall, found)) == list(map(signs.findall, texts))
    assert all("perro" in text.lower() for text in found[:16])
    assert not trap.exists()


@pytest.mark.slow
def test_the_spaces_of_dropped_words_go_too(opened):
    assert said(opened("", "en", "es"), ["Yes, it’s a bad story."]) == ["Sí, es una historia mala."]


@pytest.mark.slow
def test_sentences_never_merge_or_shift(opened):
    engine = opened("", "en", "es")
    texts = ["the black", "dog", "one\0 cat", "two\n\ncats", "He gave", "up", "The end."]
    assert said(engine, texts) == [said(engine, [text])[0] for text in texts]
    assert list(map(len, engine.translate([Request(text) for text in ("", "dog", "")], 1, 0))) == [0, 1, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "target", "way_out"),
    [
        ("apertium", "ja", "English to Japanese; install its apertium-* package"),
        ("apertium:spa-eng", "es", "choose eng-spa"),
    ],
)
def test_a_missing_pair_gives_the_way_out(copia, story, tmp_path, model, target, way_out):
    result = copia(
        "translate", story, "--from", "en", "--to", target, "--model", model, "-o", tmp_path / "o.txt"
    )
    assert result.exit_code == 1
    assert way_out in result.output
