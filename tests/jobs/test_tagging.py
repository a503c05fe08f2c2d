import json
import subprocess
import sys

import pytest

from workbench.errors import CopiaError
from workbench.jobs.tagging import Missing, pipeline_for, tagged
from workbench.progress import finish


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def read(text, language="en"):
    (tokens,) = finish(tagged([text], pipeline_for(language)))
    return [(token.lemma, token.tag) for token in tokens]


def described(folder, **changes):
    """The English pipeline's description, with nothing to load."""
    meta = json.loads((pipeline_for("en").folder / "meta.json").read_bytes())
    (folder / "meta.json").write_text(json.dumps(meta | changes))
    (folder / "config.cfg").write_text("")
    return pipeline_for("en", folder)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The children had seen two houses.", {("child", "NOUN"), ("have", "AUX"), ("see", "VERB")}),
        ("de", "Die Kinder sahen zwei Häuser.", {("Kind", "NOUN"), ("sehen", "VERB")}),
        pytest.param("fr", "Les enfants ont vu deux maisons.", {("voir", "VERB")}, marks=pytest.mark.slow),
        pytest.param("nl", "De kinderen zagen twee huizen.", {("huis", "NOUN")}, marks=pytest.mark.slow),
        pytest.param("es", "Los niños vieron dos casas.", {("ver", "VERB")}, marks=pytest.mark.slow),
    ],
)
def test_words_get_lemmas_and_universal_tags(language, text, expected):
    assert expected <= set(read(text, language))


def test_typography_changes_no_tag():
    assert read("“I don’t row—he\nrows.”") == read('"I don\'t row--he rows."')


def test_an_empty_text_has_no_tokens_and_a_long_one_loses_none():
    assert read(" ") == []
    assert len(read("The boat sank. " * 300)) == 1200


def test_a_second_run_gives_the_same_tags_without_loading_spacy():
    script = (
        "import sys; from workbench.jobs.tagging import *; from workbench.progress import finish;"
        "(tokens,) = finish(tagged(['The boat sank.'], pipeline_for('en')));"
        "print([(t.lemma, t.tag) for t in tokens], 'spacy' in sys.modules)"
    )
    first = read("The boat sank.")
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == f"{first} False"


def test_another_version_of_a_pipeline_does_not_get_the_cached_tags(tmp_path):
    read("The boat sank.")
    with pytest.raises(CopiaError, match="cannot load the pipeline"):
        finish(tagged(["The boat sank."], described(tmp_path, version="3.8.1")))


def test_a_damaged_cache_is_made_again(cache):
    first = read("The boat sank.")
    (file,) = cache.rglob("*.sqlite")
    file.write_bytes(b"no database" * 100)
    assert read("The boat sank.") == first
    assert file.read_bytes().startswith(b"SQLite")


def test_tagging_works_where_no_cache_can_be_written(cache):
    cache.write_text("a file in the folder's place")
    assert ("sink", "VERB") in read("The boat sank.")


def test_a_missing_pipeline_says_how_to_get_it(tmp_path, monkeypatch):
    described(tmp_path)
    with pytest.raises(Missing, match="holds no spaCy pipeline for German"):
        pipeline_for("de", tmp_path)
    monkeypatch.setattr(sys, "path", [])
    with pytest.raises(Missing, match="`copia models fetch de_core_news_sm`"):
        pipeline_for("de")
